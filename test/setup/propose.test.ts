import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';

const times = (count: number, make: (n: number) => string | string[]) =>
  Array.from({ length: count }, (_, n) => make(n)).flat();
const day = (n: number) => new Date(Date.UTC(2026, 5, 1 + n)).toISOString().slice(0, 10);
/** Cents that no two rows share. */
const cents = (n: number) => 10_007 + ((n * n * 7919 + n * 104_729) % 899_981);
const amount = (n: number) => (cents(n) / 100).toFixed(2);

function pair(ours: string[], theirs: string[]) {
  const { call, file, path } = bureau();
  const files = { ours: { path: file('ours.csv', ours) }, theirs: { path: file('theirs.csv', theirs) } };
  return {
    call,
    path,
    files,
    best: () => call('setup.proposeFile', { ...files, out: path('model.json') }),
    asked: (answers: [string, string][] = []) => call('setup.propose', { ...files, answers }),
  };
}

const book = (count: number, row = (n: number) => `${day(n)},${amount(n)}`) => ['Date,Amount', ...times(count, row)];

test('the written model runs the two files as ours and theirs', async () => {
  const { best, call, path, files } = pair(book(10), book(9));
  const { model } = await best();
  expect(JSON.parse(readFileSync(path('model.json'), 'utf8'))).toEqual(model);
  const sources = Object.entries(files).map(([source, file]) => ({ source, ...file }));
  const run = await call('runs.reconcile', { model: path('model.json'), files: sources });
  expect(run.matchers[0].counts).toEqual({ reconciled: 9, unmatched_internal: 1 });
});

test.each([
  ['their sign is the opposite of ours', (n) => `${day(n)},-${amount(n)}`],
  ['theirs × 0.01 is ours', (n) => `${day(n)},${cents(n)}`],
  ['their date is 2 days after ours', (n) => `${day(n + 2)},${amount(n)}`],
  ['a gap of up to 0.005 is rounding', (n) => `${day(n)},${amount(n)}3`],
])('that %s is a question when most rows show it, and no rule when few do', async (reading, row) => {
  const rows = (showing: number) => book(20, (n) => (n < showing ? row(n) : `${day(n)},${amount(n)}`));
  const most = pair(book(20), rows(20));
  const { questions, outcome } = await most.asked();
  expect(questions).toMatchObject([{ text: expect.stringContaining(reading), isOpen: true, forgiven: { count: 20 } }]);
  expect(questions[0].forgiven.rows[0]).toMatchObject({ ours: { line: 2 }, theirs: { line: 2 } });
  expect(outcome.counts.reconciled).toBeUndefined();
  expect((await most.asked([[questions[0].text, 'yes']])).outcome.counts).toEqual({ reconciled: 20 });
  expect(await most.best()).toMatchObject({
    outcome: { counts: { reconciled: 20 } },
    warnings: [expect.stringContaining(reading)],
  });
  expect(await pair(book(20), rows(9)).best()).toMatchObject({
    questions: [],
    outcome: { counts: { reconciled: 11 } },
  });
});

test('an alias that few rows need is offered, and not taken unasked', async () => {
  const file = (west: string) => ['Hub,Amount', ...times(20, (n) => `${['A', 'B', 'C', west][n % 4]},${amount(n)}`)];
  const { best, asked } = pair(file('WEST'), file('WH'));
  const { outcome, questions } = await best();
  expect(outcome.counts.reconciled).toBe(15);
  expect((await asked([[questions[0].text, 'yes']])).outcome.counts).toEqual({ reconciled: 20 });
  const apart = await asked([[questions[0].text, 'unrelated']]);
  expect(apart.spare).toEqual({ ours: ['Hub'], theirs: ['Hub'] });
});

test('their Buy may be our Sell, and a trade that both call Buy is then an exception', async () => {
  const file = (isSell) => ['Side,Amount', ...times(12, (n) => `${isSell(n) ? 'Sell' : 'Buy'},${amount(n)}`)];
  const theirs = file((n) => n % 2 === 0 && n !== 4);
  expect(
    (
      await pair(
        file((n) => n % 2),
        theirs,
      ).best()
    ).outcome.counts.reconciled,
  ).toBe(11);
});

const hours = ['Day,HE,MWh', ...times(48, (n) => `${day(Math.floor(n / 24))},${(n % 24) + 1},${amount(n)}`)];
const instant = (hour: number) => new Date(Date.UTC(2026, 5, 1, 4 + hour)).toISOString();

test.each([
  ['Start', (n) => instant(n), 48],
  ['Stamp', (n) => instant(n + 1), 48],
  ['Local time', (n) => instant(n - 4).slice(0, 16), 48],
  ['Interval start', (n) => instant(n + 1), undefined],
])('instants under "%s" are held against a day and an hour', async (header, spell, reconciled) => {
  const { outcome } = await pair(hours, [`${header},MW`, ...times(48, (n) => `${spell(n)},${amount(n)}`)]).best();
  expect(outcome.counts.reconciled).toBe(reconciled);
});

test('daily totals are held against hours, under codes of their own', async () => {
  const total = (n: number) => times(24, (hour) => `${cents(n * 24 + hour)}`).reduce((sum, one) => sum + +one, 0);
  const ours = [
    'op_day,kind,usd',
    ...times(12, (n) => `${day(n >> 1)},${1200 + (n % 2)},${(total(n) + +(n === 5)) / 100}`),
  ];
  const lines = (n: number) => times(24, (at) => `${day(n >> 1)},${at + 1},${'EC'[n % 2]},${amount(n * 24 + at)}`);
  const { outcome, warnings } = await pair(ours, ['Date,HE,Item,Charge', ...times(12, lines)]).best();
  expect(outcome.counts).toEqual({ reconciled: 11, usd_break: 1 });
  expect(warnings.join('\n')).toMatch(/add rows up[^]*"HE" varies and is left out/);
});

test('the other file proves the order of day and month, and the user has the last word', async () => {
  const { best, call, files } = pair(
    book(10),
    book(10, (n) => `${n + 1}/06/2026,${amount(n)}`),
  );
  expect(await best()).toMatchObject({
    model: { sources: { theirs: { dateOrder: 'dmy' } } },
    outcome: { counts: { reconciled: 10 } },
  });
  const told = await call('setup.propose', { ...files, theirs: { ...files.theirs, options: { dateOrder: 'mdy' } } });
  expect(told.outcome.counts.reconciled).toBe(1);
});

test('a key that both sides leave blank still matches', async () => {
  const file = ['Date,HE,Amount', ...times(12, (n) => `${day(n)},${n % 3 ? n : ''},${amount(n)}`)];
  expect((await pair(file, file).best()).outcome.counts).toEqual({ reconciled: 12 });
});

test('each column that varies and is left out is named, and a constant one is not', async () => {
  const unsigned = book(12, (n) => `${day(n)},${amount(n)}`);
  const sides = ['Date,Side,Amount,,Currency', ...times(12, (n) => `${day(n)},${'BS'[n % 2]},${amount(n)},x${n},USD`)];
  const sided = await pair(unsigned, sides).best();
  expect(sided.outcome.counts).toEqual({ reconciled: 12 });
  expect(sided.warnings.filter((warning) => warning.includes('left out'))).toEqual([
    expect.stringMatching(/^theirs.csv: "Side" .* wrong way round/),
    expect.stringMatching(/^theirs.csv: Column 4 /),
  ]);
});

test('a side gives a sign, and a row that is the wrong way round, or does not say, is an exception', async () => {
  const signed = book(30, (n) => `${day(n)},${n % 2 ? '-' : ''}${amount(n)}`);
  const cells = (n: number) => ({ 2: 'S,', 4: 'X,', 6: 'S,-' })[n] ?? `${'BS'[n % 2]},`;
  const sided = await pair(signed, [
    'Date,Side,Amount',
    ...times(30, (n) => `${day(n)},${cells(n)}${amount(n)}`),
  ]).best();
  expect(sided.outcome.counts).toMatchObject({ reconciled: 27, amount_break: 1, invalid: 2 });
  expect(sided.warnings).toContain('theirs.csv: "Amount" is read as negative where "Side" is "S".');
  const buys = book(12, (n) => `${day(n)},${amount(n)}`);
  const oneSale = ['Date,Side,Amount', ...times(12, (n) => `${day(n)},${n === 5 ? 'Sell' : 'Buy'},${amount(n)}`)];
  expect((await pair(buys, oneSale).best()).outcome.counts).toEqual({ reconciled: 11, amount_break: 1 });
});

test('debits and credits are one amount, and the opposite sign is a question', async () => {
  const signed = book(12, (n) => `${day(n)},${n % 2 ? '-' : ''}${amount(n)}`);
  const ledger = ['Date,Debit,Credit', ...times(12, (n) => `${day(n)},${n % 2 ? `${amount(n)},` : `,${amount(n)}`}`)];
  const { asked, best } = pair(signed, ledger);
  expect((await asked()).outcome.counts).toEqual({ amount_break: 12 });
  const { outcome, questions, links } = await best();
  expect([outcome.counts, links[1].theirs]).toEqual([{ reconciled: 12 }, 'Debit, Credit']);
  expect(questions[0].text).toContain('their sign is the opposite of ours');
});

test('the counterparty is asked for: a header may suggest it, and otherwise the question stays open', async () => {
  const file = (header: string) => [
    `${header},Amount`,
    ...times(10, (n) => `${n % 2 ? 'ALDER' : 'BIRCH'},${amount(n)}`),
  ];
  const named = await pair(file('Company'), file('Company')).asked();
  expect(named).toMatchObject({ model: { matchers: [{ counterparty: 'company' }] }, questions: [{ isOpen: false }] });
  const { asked } = pair(['Amount', ...times(10, amount)], file('Who'));
  const [{ text, isOpen }] = (await asked()).questions;
  expect(isOpen).toBe(true);
  const answered = await asked([[text, 'theirs:Who']]);
  expect(answered).toMatchObject({ model: { matchers: [{ counterparty: 'who' }] }, problem: undefined });
});

test('files with no rows, or with nothing in common, are refused and no model is written', async () => {
  const empty = pair(book(5), book(0));
  expect(await refusalOf(empty.best())).toMatchObject({ code: 'setup.noRows', file: 'theirs.csv' });
  expect(existsSync(empty.path('model.json'))).toBe(false);
  const unrelated = pair(book(5), ['Animal,Colour', 'cat,red', 'dog,blue']);
  expect(await refusalOf(unrelated.best())).toMatchObject({ code: 'setup.unrelated' });
});

test.each([
  ['Hub', (n) => 'ABC'[n % 3], (n) => 'BCA'[n % 3]],
  ['Currency', () => 'USD', () => 'CAD'],
])('a %s that is wrong on every row is asked about, and not taken for an alias', async (header, ours, theirs) => {
  const file = (code) => [`${header},Amount`, ...times(12, (n) => `${code(n)},${amount(n)}`)];
  const { outcome, questions } = await pair(file(ours), file(theirs)).best();
  expect(outcome.counts.reconciled).toBeUndefined();
  expect(questions[0]).toMatchObject({ answer: 'no', forgiven: { count: 12 } });
});

test('sales that one file signs are no opposite sign, and may go unsigned only where both files name the side', async () => {
  const isSale = (n: number) => n % 5 > 1;
  const signed = (n: number) => `${isSale(n) ? '-' : ''}${amount(n)}`;
  const theirs = ['Side,Amount', ...times(20, (n) => `${isSale(n) && n !== 2 ? 'S' : 'B'},${amount(n)}`)];
  expect((await pair(['Amount', ...times(20, signed)], theirs).best()).links).toMatchObject([{ allowance: '' }]);
  const sided = ['Side,Amount', ...times(20, (n) => `${isSale(n) ? 'S' : 'B'},${signed(n)}`)];
  expect((await pair(sided, theirs).best()).outcome.counts.reconciled).toBe(19);
});

test('fills are added up to their trade, and a wrong price among them is a break', async () => {
  const ours = ['Ticket,MW,Price', ...times(10, (n) => `T${n},${50 + n},${amount(n)}`)];
  const fills = (n: number) => [`T${n},10,${amount(n)}`, `T${n},${40 + n},${amount(n === 3 ? 99 : n)}`];
  const { outcome } = await pair(ours, ['Ref,Qty,Px', ...times(10, fills)]).best();
  expect(outcome.counts).toEqual({ reconciled: 9, price_break: 1 });
});

test('one file as both sides is warned of', async () => {
  expect((await pair(book(5), book(5)).best()).warnings).toEqual([expect.stringContaining('have the same bytes')]);
});
