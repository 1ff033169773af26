import { existsSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { HEADER, late, line } from '../ledger/desk.ts';
import { Desk } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

const passphrase = 'a long enough phrase';
const load = (...lines) => desk.cli('ledger', 'import', desk.file('other.csv', [HEADER, ...lines]));
const balance = async () => (await desk.call('ledger.balance')).output;
const tab = (name: string) => desk.page.getByRole('tab', { name }).click();
const dialog = () => desk.page.getByRole('dialog');
const says = (text: string | RegExp) => dialog().getByText(text).waitFor();
const reason = () => dialog().getByRole('textbox', { name: 'Reason' });
const cancel = () => dialog().getByRole('button', { name: 'Cancel' }).click();
const row = (amount: string) => desk.page.locator('.ag-row').filter({ hasText: amount }).locator('[col-id=node]');

async function decide(key: string, amount: string) {
  await row(amount).click();
  await desk.page.keyboard.press(key);
}

async function signIn(name: string) {
  const form = desk.page.getByRole('dialog', { name: 'Sign in' });
  await form.getByLabel('Name').fill(name);
  await form.getByLabel('Passphrase').fill(passphrase);
  await desk.page.keyboard.press('Enter');
  return form;
}

async function switchTo(name: string) {
  await desk.page.getByTitle('Who is working').click();
  await desk.page.getByRole('menuitem', { name: 'Switch user' }).click();
  return signIn(name);
}

async function expectRefusal(text: string) {
  await says(text);
  expect(await dialog().getByRole('textbox').count()).toBe(0);
}

test('Import, Journal and Close ask again when their figures have moved', async () => {
  const page = await desk.open();
  await desk.go('Ledger');
  await tab('Import');
  const statement = desk.file('pjm.csv', [HEADER, line(1, 30_000), line(0, 5, '2026-04-01', 'EAST')]);
  await desk.drop(desk.button(/Import PJM statements/), statement);
  await desk.button('Post +$5.00').waitFor();
  load(line(0, 1000));
  await desk.button('Post +$5.00').dblclick();
  await says('so nothing was done');
  await desk.button('Post +$29,005.00').waitFor();
  expect(await balance()).toMatchObject({ posted: '1000.00' });
  await desk.button('Post +$29,005.00').click();
  await desk.button(/^Posted 2/).waitFor();

  await tab('Journals');
  await page.getByLabel('GL period').selectOption('2026-03');
  await desk.button('Write 2 lines, net $30,000.00').waitFor();
  // The save dialog stays open until the ledger has moved.
  await desk.app.evaluate(({ dialog: system }) => {
    system.showSaveDialog = () => new Promise((resolve) => (globalThis.answerSave = resolve));
  });
  await desk.button('Write 2 lines').click();
  await expect.poll(() => desk.app.evaluate(() => 'answerSave' in globalThis)).toBe(true);
  load(line(2, 30_010));
  const filePath = desk.path('journal.csv');
  await desk.app.evaluate((_, path) => globalThis.answerSave({ canceled: false, filePath: path }), filePath);
  await page.getByText('so nothing was done').waitFor();
  expect(existsSync(filePath)).toBe(false);
  await desk.choose(filePath);
  await desk.button('Write 3 lines, net $30,010.00').click();
  await page.getByText('2026-03 has no posting left to journal. 1 posting waits in 2026-04.').waitFor();

  await tab('Balance');
  await desk.button('Close 2026-03').click();
  await says('stays at $30,010.00');
  await reason().fill('Month-end');
  load(line(0, 9999, undefined, 'NORTH'), late(1, 10_099, 'NORTH'), late(2, 15_099, 'NORTH'));
  await desk.button('Close through 2026-03').click();
  await says('stays at $40,009.00');
  await says('2 held lines (+$5,100.00 net)');
  await says('1 posting (+$9,999.00 net)');
  expect(await balance()).toMatchObject({ closedThrough: null });
  await desk.button('Close through 2026-03').click();
  await page.getByText('Closed through 2026-03 at $40,009.00').waitFor();
});

test('a rejection offers to decide the lines below it, and an approval above it warns', async () => {
  await desk.go('Approvals');
  await decide('r', '15,099.00');
  await says('The undecided +$100.00');
  await says('+$5,100.00');
  await desk.button('Approve it first').click();
  await reason().fill('Agreed');
  await desk.button('Post +$100.00').click();
  await says('Reject revisions');
  await desk.answer('Not ours');
  expect(await balance()).toMatchObject({ disputed: '5000.00', pending: '0.00' });

  const [{ id }] = (await desk.call('review.list', { list: 'rejected' })).output;
  desk.cli('review', 'package', String(id), '--out', 'claim.zip');
  load(late(3, 15_109, 'NORTH'));
  await desk.go('Disputes');
  await desk.page.getByRole('cell', { name: 'Changed $5,000.00' }).waitFor();
  await desk.go('Approvals');
  await decide('a', '15,109.00');
  await says(/posts the rejected \+\$5,000\.00 .* ends the dispute/);
  await cancel();
});

test('Approve all shows its largest lines in a small window, and Reject the dollars of many', async () => {
  const chains = ['DA', 'RT', 'CAP'].flatMap((cycle) =>
    ['07', '08', '09', '10'].flatMap((month) => [
      `${cycle},2026-03-02,2026-03-04,HUB ${month},1,0`,
      `${cycle},2026-03-02,2026-${month}-04,HUB ${month},${month}00001,1`,
    ]),
  );
  load(...chains);
  await desk.page.getByText('12 late lines').waitFor();
  await desk.button('Approve all').click();
  await dialog().getByRole('table', { name: 'Largest lines' }).getByRole('row').nth(5).waitFor();
  await desk.settled();
  const last = await dialog().getByRole('table', { name: 'Largest lines' }).getByRole('row').last().boundingBox();
  expect(last.y + last.height).toBeLessThanOrEqual((await dialog().locator('.dialog-pinned').boundingBox()).y);
  await cancel();

  await row('15,109.00').click();
  await desk.page.keyboard.press('Control+a');
  await desk.page.keyboard.press('r');
  await says('+$10,205,010.00');
  await cancel();
});

test('what would be refused is said in place of the form, and a reason stays with its author', async () => {
  load(line(2, 30_020));
  await desk.go('Ledger');
  await desk.button('Close 2026-04').click();
  await expectRefusal('1 conflict is undecided');
  await cancel();

  for (const [name, role] of Object.entries({ first: 'admin', second: 'approver', clerk: 'analyst', gone: 'analyst' }))
    await desk.call('accounts.add', { name, role, passphrase });
  await desk.call('accounts.disable', { name: 'gone' });
  await desk.call('controls.propose', { change: { control: 'materiality', materiality: '5' }, reason: 'Policy' });
  await desk.page.getByTitle('Who is working').getByText('first').waitFor();
  await tab('Controls');
  await desk.button('Change DA').click();
  await reason().fill('Half a thought');
  await cancel();
  await desk.button(/^Approve$/).click();
  await expectRefusal('first proposed this change');
  await cancel();
  await desk.go('Approvals');
  await decide('a', '15,109.00');
  await expectRefusal('who is also first, imported line');
  await desk.button('Switch user').click();
  await signIn('clerk');
  await expectRefusal('This needs an approver, and clerk is an analyst.');
  await desk.button('Switch user').click();
  await signIn('second');
  await desk.button('Post +$5,010.00').waitFor();
  await cancel();

  await desk.go('Ledger');
  await tab('Controls');
  await desk.button('Change DA').click();
  expect(await reason().inputValue()).toBe('');
  await cancel();
  await (await switchTo('gone')).getByText('The account "gone" is disabled.').waitFor();
  await cancel();
});

test("one's own passphrase changes only with the old one", async () => {
  await desk.go('Audit');
  await tab('Accounts');
  await desk.button('Manage second').click();
  await desk.page.getByRole('menuitem', { name: 'Set a new passphrase' }).click();
  for (const label of ['Old passphrase', 'New passphrase', 'The same again'])
    await dialog()
      .getByLabel(new RegExp(`^${label}`))
      .fill('quite another phrase');
  await desk.page.keyboard.press('Enter');
  await says('not the old passphrase');
  await dialog().getByLabel('Old passphrase').clear();
  await desk.answer(passphrase);
  const again = await desk.call('accounts.signIn', { name: 'second', passphrase: 'quite another phrase' });
  expect(again.output).toMatchObject({ name: 'second' });
});

test('a form waits for a sign-in, and is dropped if that is declined', async () => {
  await desk.page.getByTitle('Who is working').click();
  await desk.page.getByRole('menuitem', { name: 'Sign out' }).click();
  await desk.page.getByText('Not signed in').waitFor();
  await desk.button('Add an account').click();
  await desk.page.getByRole('dialog', { name: 'Sign in' }).waitFor();
  await cancel();
  await dialog().waitFor({ state: 'detached' });
  await desk.button('Add an account').click();
  await signIn('first');
  await desk.page.getByRole('dialog', { name: 'Add the account' }).getByLabel('Role').waitFor();
  await cancel();
  expect(desk.errors).toEqual([]);
});
