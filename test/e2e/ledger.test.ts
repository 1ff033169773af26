import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { HEADER, late, line } from '../ledger/desk.ts';
import { Desk } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

const PASSPHRASE = 'a long enough phrase';
const tab = (name: string) => desk.page.getByRole('tab', { name }).click();

async function addAccount(opener: string, name: string, role?: string) {
  const { page } = desk;
  await desk.button(opener).click();
  await page.getByLabel('Name').fill(name);
  if (role) await page.getByLabel('Role').selectOption(role);
  await page.getByLabel('New passphrase').fill(PASSPHRASE);
  await page.getByLabel('The same again').focus();
  await desk.answer(PASSPHRASE);
}

async function signIn(name: string) {
  const dialog = desk.page.getByRole('dialog', { name: 'Sign in' });
  await dialog.getByLabel('Name').fill(name);
  await dialog.getByLabel('Passphrase').fill(PASSPHRASE);
  await desk.page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
}

test('whoever imports a late revision cannot approve it, and a second person can', async () => {
  let page = await desk.open();
  await desk.go('Audit');
  await tab('Accounts');
  await addAccount('Turn accounts on', 'importer');
  await addAccount('Add an account', 'checker', 'approver');

  await desk.go('Ledger');
  await tab('Import');
  const statement = desk.file('pjm.csv', [
    HEADER,
    'DA,2026-03-02,2026-03-04,WEST,1000.00,0',
    'DA,2026-03-02,2026-05-04,WEST,1100.00,1',
    'DA,2026-03-02,2026-06-04,WEST,1050.00,2',
  ]);
  await desk.drop(desk.button(/Import PJM statements/), statement);
  await desk.button('Post +$1,000.00').click();
  await desk.button('Held 2').click();
  await page.getByRole('list', { name: 'The chain' }).waitFor();
  await page.keyboard.press('a');
  await page.getByRole('dialog').getByText('importer imported line').waitFor();
  expect(await page.getByRole('dialog').getByRole('textbox').count()).toBe(0);

  page = await desk.open();
  await desk.go('Approvals');
  await desk.button('Approve all').click();
  await signIn('checker');
  await desk.button('Post +$50.00').waitFor();
  await desk.answer('Checked against the meter data');
  await page.getByText('Nothing is waiting').waitFor();

  await desk.go('Ledger');
  await tab('Lines');
  const posted = () => page.locator('.ag-row:not(.ag-row-pinned) [col-id=delta]').allInnerTexts();
  await expect.poll(posted).toEqual(['1,000.00', '100.00', '-50.00']);
});

test('a journal is written once, a period is closed, and the workspace verifies', async () => {
  const { page } = desk;
  await tab('Journals');
  await desk.choose(desk.path('journal.csv'));
  await desk.button('Write 3 lines, net $1,050.00').click();
  await page.getByText('Every posting is in a journal already.').waitFor();
  expect(readFileSync(desk.path('journal.csv'), 'utf8')).toContain('1,2026-06,5010,,0.00,50.00,1,');

  await tab('Balance');
  await desk.button('Close 2026-05').click();
  await desk.answer('Month-end');
  await page.getByText('Closed through 2026-05 at $1,100.00').waitFor();

  await tab('Controls');
  await desk.button('Change DA').click();
  await page.getByLabel('Revision window').fill('70');
  await page.getByText('1 would have come inside the window').waitFor();
  await page.getByRole('textbox', { name: 'Reason' }).focus();
  await desk.answer('New tariff');
  await page.getByText('Proposed by checker').waitFor();

  await desk.go('Audit');
  await tab('Verify');
  await desk.button('Verify the workspace').click();
  await page.getByText('Verified', { exact: true }).waitFor();
  expect(desk.errors).toEqual([]);
});

test('when the ledger moves under a capped batch, nothing is decided and the cap stays', async () => {
  await using other = new Desk();
  const load = (...lines) => other.cli('ledger', 'import', other.file('pjm.csv', [HEADER, ...lines]));
  load(line(0, 100), late(1, 110), line(0, 100, undefined, 'EAST'), late(1, 9000, 'EAST'));
  const page = await other.open();
  await other.go('Approvals');
  await other.button('Approve all').click();
  await page.getByLabel('Leave out').fill('$1,000');
  await page.getByRole('textbox', { name: 'Reason' }).fill('Small ones');
  await other.button('Post +$10.00').waitFor();
  load(late(2, 125));
  await other.button('Post +$10.00').click();
  await page.getByText('so nothing was done').waitFor();
  await other.button('Post +$25.00').click();
  await page.getByText('Approved 2 lines').waitFor();
  expect(JSON.parse(other.cli('ledger', 'balance', '--json'))).toMatchObject({ posted: '225.00', pending: '8900.00' });
});
