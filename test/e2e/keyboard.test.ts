import { afterAll, beforeAll, expect, test } from 'vitest';
import { HEADER, trade } from '../breaks/desk.ts';
import { Desk } from './harness.ts';

// Three causes, by falling dollars: an alias of 6 breaks, an hour shift of 4, and 3 prices with no cause.
const aliased = (point: string) => [1, 2, 3].map((n) => trade(n, { party: 'CORVUS', point, price: `9${n}` }));
const shifted = (by: number) => [4, 5].map((n) => trade(n, { hour: 3 * n + by, price: `4${n}` }));
const priced = (prices: string[]) => prices.map((price, n) => trade(6, { id: 6 + n, party: `FIRM${n}`, price }));

const desk = new Desk();
const press = async (...keys: string[]) => {
  for (const key of keys) await desk.page.keyboard.press(key);
};
const shown = (text: string | RegExp) => desk.page.getByText(text).first().waitFor();
const rowCount = () => desk.page.locator('.grid-count').innerText();
const all = () => JSON.parse(desk.cli('breaks', 'list', '--state', 'all', '--json'));
const statesOf = (cause: string | null) => all().flatMap((one) => (one.cause === cause ? one.state : []));

function run(prices: string[]) {
  const ours = desk.file('ours.csv', [HEADER, ...aliased('WEST'), ...shifted(0), ...priced(['30', '30', '30'])]);
  const theirs = desk.file('theirs.csv', [HEADER, ...aliased('WSTRN'), ...shifted(1), ...priced(prices)]);
  desk.cli('reconcile', 'trades', `internal=${ours}`, `external=${theirs}`, '--date', '2026-06-02');
}

beforeAll(async () => {
  run(['37.70', '35.30', '33.10']);
  await desk.open();
  await shown('Work the breaks');
});

afterAll(() => desk.close());

test('a whole cause is noted, assigned and accepted by keyboard alone, without waiting for the screen', async () => {
  await press('b', ']', ']', 'Control+a', 'n');
  await desk.page.keyboard.type('their clock is off');
  await desk.answer('');
  await shown('Added the note to 4 breaks');
  await shown('In the chosen group');
  await press('o', 'Control+a');
  await desk.answer('analyst2');
  await shown('Assigned 4 breaks');
  await desk.page.getByRole('gridcell', { name: 'their clock is off' }).first().click({ trial: true });
  await press('a');
  await desk.answer('Same trades');
  await shown('This group is done');
  const worked = all().filter(({ notes }) => notes.length > 0);
  const each = {
    cause: 'hour_shift',
    state: 'accepted',
    assignee: 'analyst2',
    notes: [{ text: 'their clock is off' }],
  };
  expect(worked).toMatchObject([each, each, each, each]);
});

test('a key straight after a change of group acts on the new group, wherever the focus was', async () => {
  await press(']', 'j', 'j', ']', 'n');
  await desk.answer('First of the prices');
  expect(all().filter(({ notes }) => notes[0]?.text === 'First of the prices')).toMatchObject([{ impact: '770.00' }]);
});

test('accepting the last row under the focus leaves a calm grid that takes the next key', async () => {
  await press('/');
  await desk.page.keyboard.type('FIRM2');
  await press('Enter', 'a');
  await shown('1 break, $310.00 gross');
  await desk.answer('Small');
  await shown('No row matches the filter');
  await press('Control+z');
  await shown('Undid the change to 1 break');
  await press('/', 'Backspace', 'Enter');
  await expect.poll(rowCount).toBe('3 of 13 rows');
  expect(await desk.page.getByRole('alert').count()).toBe(0);
});

test("a selection outlives other people's changes, less the rows that leave", async () => {
  await press('x', 'j', 'x');
  await shown('2 selected');
  const [first, , third] = all().filter(({ cause }) => cause === null);
  desk.cli('breaks', 'set', third.id, '--state', 'disputed');
  await desk.page.getByRole('gridcell', { name: 'Disputed' }).waitFor();
  await shown('2 selected');
  desk.cli('breaks', 'set', first.id, '--state', 'accepted', '--reason', 'Agreed');
  await shown('1 selected');
  await expect.poll(() => desk.page.locator('.grid-check:checked').count()).toBe(1);
});

test('a bulk change says what it overwrites, and one key undoes it', async () => {
  await press('Control+a', 'i');
  await shown('This replaces “Open” on 1 break, “Disputed” on 1 break.');
  await desk.answer('');
  expect(statesOf(null)).toEqual(['accepted', 'investigating', 'investigating']);
  await press('Control+z');
  await shown('Undid the change to 2 breaks');
  expect(statesOf(null)).toEqual(['accepted', 'open', 'disputed']);
});

test('an acceptance whose figures a run has moved shows the new ones, and can be undone', async () => {
  await press('a');
  await shown('2 breaks, $840.00 gross');
  run(['37.70', '95.30', '33.10']);
  await desk.page.keyboard.type('Small');
  await press('Control+Enter');
  await shown('nothing was done');
  await shown('2 breaks, $6,840.00 gross');
  expect(statesOf(null)).toEqual(['open', 'accepted', 'disputed']);
  await desk.answer('');
  await desk.page.locator('.toast', { hasText: 'Accepted 2 breaks' }).getByRole('button', { name: 'Undo' }).click();
  await desk.page.getByRole('gridcell', { name: 'Disputed' }).waitFor();
});

test('"Largest first" keeps the filter that was just typed', async () => {
  await press('f');
  await desk.page.getByLabel('Column', { exact: true }).selectOption('impact');
  await desk.page.getByLabel('Test of Impact').selectOption('above');
  await desk.page.getByLabel('Value', { exact: true }).fill('1000');
  await desk.button('Largest first').click();
  await shown('Impact is above 1000');
  await expect.poll(rowCount).toBe('1 of 13 rows');
});

test('the palette signs off, with what is outstanding, and searches for what is typed', async () => {
  await press('Control+k');
  await desk.page.keyboard.type('sign off');
  await press('Enter');
  await shown('Still outstanding from this date or before: 8 breaks');
  await desk.answer('Reviewed');
  await shown('Signed off by');
  await press('Control+k');
  await desk.page.keyboard.type('TRD-00000007');
  await press('Enter');
  await expect.poll(() => desk.page.getByRole('table', { name: 'Breaks' }).innerText()).toContain('$6,530.00');
});

test('a saved view on a field that the model has lost applies without that filter', async () => {
  const filters = [
    { column: 'master.broker', test: 'is', values: ['X'] },
    { column: 'status', test: 'is', values: ['price_break'] },
  ];
  await desk.call('results.saveView', { model: 'trades', matcher: 'external', name: 'Mine', view: { filters } });
  await desk.go('Results');
  await desk.button('Saved views').click();
  await desk.page.getByRole('menuitem', { name: 'Mine' }).click();
  await shown('This table has no "broker"');
  await expect.poll(rowCount).toBe('3 of 13 rows');
});

test('an analyst is told that a break needs an approver in place of the form', async () => {
  await desk.call('breaks.signOff', { model: 'trades', date: '2026-06-02', reason: 'A late file', reopen: true });
  run(['37.70', '995.30', '33.10']);
  const passphrase = 'a long enough phrase';
  await desk.call('accounts.add', { name: 'admin1', role: 'admin', passphrase });
  await desk.call('accounts.add', { name: 'analyst1', role: 'analyst', passphrase });
  await desk.call('accounts.signIn', { name: 'analyst1', passphrase });
  await desk.go('Breaks');
  await desk.go('Breaks');
  await shown('analyst1');
  await press('a');
  await shown('so it needs an approver');
  expect(await desk.page.getByRole('dialog').getByRole('textbox').count()).toBe(0);
  expect(desk.errors).toEqual([]);
});
