import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { Desk } from './harness.ts';

const desk = new Desk();
beforeAll(() => desk.open());
afterAll(() => desk.close());

const DATE = '2026-06-15';
const deals = Array.from({ length: 12 }, (_, n) => ({
  day: n + 1,
  firm: n % 2 ? 'ALDER' : 'BIRCH',
  mw: 10 + 7 * n,
  price: `3${n}.25`,
}));
const book = desk.file('book.csv', [
  'Day,Who,MW,Price',
  ...deals.map(({ day, firm, mw, price }) => `2026-06-${day},${firm},${mw},${price}`),
]);
const BROKER_HEADER = 'Datum,Wer,Menge,Preis';
const broker = desk.file('broker.csv', [
  BROKER_HEADER,
  ...deals.map(
    ({ day, firm, mw, price }) => `${day}/06/2026,${firm},${day === 3 ? mw : -mw},${day === 5 ? '34.5' : price}`,
  ),
]);

const finds = () => desk.page.getByRole('group', { name: 'What it finds' }).innerText();
const screen = () => desk.page.locator('body').innerText();
const runs = () => JSON.parse(desk.cli('runs', '--json'));

async function give(...paths: string[]) {
  await desk.go('New run');
  await desk.page.getByRole('heading', { name: 'New run', level: 1 }).waitFor();
  if (await desk.button(/^Clear$/).count()) await desk.button(/^Clear$/).click();
  await desk.drop(desk.button(/Files to reconcile/), ...paths);
  await desk.page.getByLabel('Business date').first().fill(DATE);
}

test('a looser reading and the counterparty are questions, whose answers change the model', async () => {
  await give(book, broker);
  await expect.poll(screen).toContain('Answer 2 questions about the proposed model.');
  expect(await desk.button('Save model and run').isDisabled()).toBe(true);
  await desk.page.getByText(/^Yes forgives 11 of 12 rows/).click();
  await expect
    .poll(() => desk.page.getByRole('group', { name: 'Rows that Yes forgives' }).getByRole('row').count())
    .toBe(12);
  await desk.page.getByRole('radio', { name: /^Yes/ }).click();
  await expect.poll(finds).toMatch(/Reconciled 10/);
  await desk.page.getByRole('radio', { name: /^No/ }).click();
  await expect.poll(finds).toMatch(/Reconciled 1\b/);
  await desk.page.getByRole('radio', { name: /^Yes/ }).click();
  await desk.page.getByLabel('Which column names the counterparty?').selectOption('Our "Who"');
  await expect.poll(finds).toMatch(/Reconciled 10/);
});

test("a file's date order changes the proposal", async () => {
  await desk.page.getByRole('cell', { name: 'broker.csv' }).first().click();
  await expect.poll(screen).toContain('"Datum" is read day first');
  await desk.page.getByLabel('Dates').selectOption('mdy');
  await expect.poll(finds).not.toMatch(/Reconciled 10/);
  await desk.page.getByLabel('Dates').selectOption('dmy');
  await expect.poll(finds).toMatch(/Reconciled 10/);
});

test('edits to a proposal survive going back and a second Adjust, and are what is saved and run', async () => {
  const tolerance = desk.page.getByLabel(/^Tolerance/).last();
  await desk.button('Adjust in the editor').click();
  await tolerance.fill('0.5');
  await desk.go('New run');
  await expect.poll(finds).toMatch(/Reconciled 11/);
  await desk.button('Adjust in the editor').click();
  await expect.poll(() => tolerance.inputValue()).toBe('0.5');
  await desk.go('New run');
  await desk.button('Save model and run').click();
  await desk.button('Reconciled 11').waitFor();
  const [matcher] = JSON.parse(desk.cli('models', 'show', 'book-broker')).matchers;
  expect(matcher).toMatchObject({ counterparty: 'who', compare: [{ tolerance: '0' }, { tolerance: '0.5' }] });
});

test('after a model is saved, New run has the files of its last run', async () => {
  await desk.go('Models');
  await desk.page.getByLabel('Model', { exact: true }).selectOption('book-broker');
  await desk.page
    .getByLabel(/^Tolerance/)
    .last()
    .fill('0.1');
  await desk.page.keyboard.press('Control+s');
  await desk.answer('Tighter');
  await desk
    .button(/^New run$/)
    .last()
    .click();
  await expect.poll(screen).toContain(`This run reads the stored files of ${DATE}: book.csv, broker.csv.`);
  await desk.button(/^Run$/).click();
  await desk.button('Reconciled 10').waitFor();
  expect(runs()[0]).toMatchObject({ date: DATE, replaces: 1 });
});

test('a file with no rows, and one file as both sides, are warned of before the run', async () => {
  await give(book, desk.file('broker 2.csv', [BROKER_HEADER]));
  await expect.poll(screen).toContain('broker 2.csv has a header and no rows. With it, this run replaces run 2.');
  await desk.button('Run anyway').waitFor();
  const lines = ['Item,Total', 'A,1.5', 'B,2.5'];
  await give(desk.file('mine.csv', lines), desk.file('yours.csv', lines));
  await expect.poll(screen).toContain('mine.csv and yours.csv are the same file');
});

test('files for a signed-off date are a what-if, until it is reopened from there', async () => {
  await desk.go('Today');
  await desk.button(/^Sign off$/).click();
  await desk.answer('Checked');
  await give(book, broker);
  await expect.poll(screen).toContain('Signed off: this will be a what-if.');
  await desk.button('Run as a what-if').waitFor();
  await desk.button('Reopen').click();
  await desk.answer('Corrected files');
  await desk.button(/^Run$/).click();
  await desk.button('Reconciled 10').waitFor();
  expect(runs()[0]).toMatchObject({ whatIf: false, replaces: 2 });
});

test('a version that awaits approval is said to give a what-if', async () => {
  for (const name of ['TIEOUT_PASSPHRASE', 'TIEOUT_NEW_PASSPHRASE']) vi.stubEnv(name, 'one long passphrase');
  onTestFinished(() => void vi.unstubAllEnvs());
  desk.cli('user', 'add', 'admin1', '--role', 'admin', '--user', 'admin1');
  const model = { ...JSON.parse(desk.cli('models', 'show', 'book-broker')), description: 'Changed' };
  desk.cli('models', 'save', desk.file('changed.json', [JSON.stringify(model)]), '--user', 'admin1');
  await give(book, broker);
  await desk.page.getByLabel('Version').selectOption('3');
  await expect.poll(screen).toMatch(/this will be a what-if, because version 3 .* awaits/);
  await desk.button('Run as a what-if').waitFor();
  expect(desk.errors).toEqual([]);
});
