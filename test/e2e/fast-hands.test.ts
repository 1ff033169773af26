import { afterAll, beforeAll, expect, test } from 'vitest';
import { HEADER, trade } from '../breaks/desk.ts';
import { Desk } from './harness.ts';

const desk = new Desk();
const ours = desk.file('ours.csv', [HEADER, trade(1, { price: 30 })]);
const dialog = () => desk.page.getByRole('dialog');

function run(price: number) {
  const theirs = desk.file('theirs.csv', [HEADER, trade(1, { price })]);
  desk.cli('reconcile', 'trades', `internal=${ours}`, `external=${theirs}`, '--date', '2026-06-02');
  return theirs;
}

/** Types a date and presses Enter in one task, so that no answer can come between them. */
const enterDue = (due: string) =>
  dialog()
    .getByLabel('Reply due')
    .evaluate(async (box: HTMLInputElement, text) => {
      box.focus();
      box.select();
      document.execCommand('insertText', false, text);
      await Promise.resolve();
      box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true }));
    }, due);

beforeAll(async () => {
  run(31);
  await desk.open();
  await desk.page.getByText('Work the breaks').waitFor();
});
afterAll(() => desk.close());

test('a note typed ahead of the screen keeps its accents in their places', async () => {
  await desk.page.keyboard.type('bn');
  await desk.page.keyboard.type('a long note that is typed ahead ');
  await dialog().waitFor();
  await desk.answer('by Zoë and André');
  const [{ notes }] = JSON.parse(desk.cli('breaks', 'list', '--json'));
  expect(notes).toMatchObject([{ text: 'a long note that is typed ahead by Zoë and André' }]);
});

test('Ctrl Enter works after a click that was refused', async () => {
  await desk.page.keyboard.press('a');
  await dialog().getByText('$100.00 gross').waitFor();
  await desk.page.keyboard.type('Small');
  run(32);
  await dialog().locator('[type=submit]').click();
  await dialog().getByText('$200.00 gross').waitFor();
  await desk.answer('');
  expect(JSON.parse(desk.cli('breaks', 'list', '--state', 'accepted', '--json'))).toMatchObject([{ impact: '200.00' }]);
});

test('a key straight after Undo waits for the break to come back into the empty list', async () => {
  await desk.page.getByText('No break is outstanding').waitFor();
  await desk.delayReplies(300);
  await desk.page.keyboard.press('Control+z');
  await desk.page.keyboard.press('p');
  await expect.poll(() => dialog().innerText()).toContain('$200.00, on 1 item');
  await desk.delayReplies(0);
});

test('Enter straight after a due date saves the package, unless the claim comes back different', async () => {
  await desk.choose(desk.path('claim.zip'));
  run(33);
  await enterDue('2098-01-05');
  await dialog().getByText('$300.00, on 1 item').waitFor();
  expect(JSON.parse(desk.cli('breaks', 'list', '--json'))).toMatchObject([{ state: 'open' }]);
  await enterDue('2098-01-06');
  await desk.page.getByText('Saved claim.zip').waitFor();
});

test('Undo straight after a change takes back that change', async () => {
  await desk.page.getByRole('gridcell', { name: 'Disputed' }).waitFor();
  await desk.delayReplies(300);
  await desk.page.keyboard.press('r');
  await desk.page.keyboard.press('Control+z');
  await desk.page.getByText('Reopened 1 break').waitFor();
  await desk.delayReplies(0);
  await expect.poll(async () => (await desk.call('breaks.list')).output.items).toMatchObject([{ state: 'disputed' }]);
});

test('a default that comes late does not replace a wrong date', async () => {
  await desk.go('New run');
  const date = desk.page.getByLabel('Business date').first();
  await date.fill('06010026');
  await date.blur();
  await desk.drop(desk.button(/Files to reconcile/), ours, desk.path('theirs.csv'));
  await desk.page.getByText('Finish the business date.').waitFor();
  await desk.page.getByText('Today, unless you choose another.').waitFor({ state: 'detached' });
  expect(await date.inputValue()).toBe('06010026');
  expect(desk.errors).toEqual([]);
});
