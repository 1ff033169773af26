import { afterAll, expect, test } from 'vitest';
import { Desk } from './harness.ts';

const desk = new Desk();
afterAll(() => desk.close());

test('a rival set is matched by hand, and the editor tries the pass with smaller sets', async () => {
  const fields = { party: { type: 'code' }, amount: { type: 'decimal' } };
  const passes = [{ whenSeveral: 'subset', sum: 'amount', rules: [{ function: 'exact_match', master: ['party'] }] }];
  const matchers = [{ source: 'bank', passes, compare: [{ name: 'amount', master: 'amount' }], impact: ['amount'] }];
  desk.file('cash.json', [
    JSON.stringify({ name: 'cash', master: 'book', sources: { book: { fields }, bank: { fields } }, matchers }),
  ]);
  desk.file('book.csv', ['party,amount', 'X,10', 'X,90', 'X,21', 'X,32', 'X,47']);
  desk.file('bank.csv', ['party,amount', 'X,100']);
  desk.cli('reconcile', 'cash.json', 'book=book.csv', 'bank=bank.csv');
  const page = await desk.open();

  await desk.go('Breaks');
  await page.getByRole('group', { name: 'Set 2' }).getByRole('button', { name: 'Match this set' }).click();
  await desk.answer('As the remittance says');
  expect(JSON.parse(desk.cli('breaks', 'list', '--json')).map(({ impact }) => impact)).toEqual(['-90.00', '-10.00']);

  await desk.go('Models');
  await page.locator('select:has(option[value=cash])').first().selectOption('cash');
  await page.getByLabel('When several fit').selectOption('pair');
  await page.getByLabel('When several fit').selectOption('subset');
  await page.getByLabel('A set has at most').selectOption('2');
  await page.getByRole('row', { name: /^Reconciled 0 1/ }).waitFor();
  expect(desk.errors).toEqual([]);
});
