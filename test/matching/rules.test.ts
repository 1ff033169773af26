import { describe, expect, it } from 'vitest';
import { fieldsOf, rule, run } from './harness.ts';

const TYPES = { product: 'text', contract: 'contract', price: 'decimal', lots: 'decimal', start: 'date', end: 'date' };
const TERMS = [
  rule('exact_match', 'contract'),
  rule('exact_match', 'price'),
  rule('abs_number', 'lots'),
  rule('string_map', 'product', { mapping: 'products' }),
];

const modelOf = (matcher = {}, more = {}) => ({
  name: 'exchange',
  master: 'ours',
  mappings: { products: { TFM: 'TTF Gas' } },
  sources: { ours: fieldsOf(TYPES, { optional: true }), theirs: { like: 'ours' } },
  matchers: [{ source: 'theirs', passes: [{ name: 'terms', rules: TERMS }], ...matcher }],
  ...more,
});
const paired = (...rules) => modelOf({ passes: [{ whenSeveral: 'pair', rules }] });

const row = (changes = {}) => ({ product: 'TTF Gas', contract: 'Jan-27', price: 30, lots: 10, ...changes });
const contracts = (text, changes = {}) => text.split(' ').map((contract) => row({ contract, ...changes }));

describe('a rule', () => {
  it.each([
    [rule('exact_match', 'price'), { price: '10' }, { price: '10.00' }, true],
    [rule('exact_match', 'product'), { product: '007' }, { product: '7' }, false],
    [rule('exact_match', 'product price'), { price: 1 }, { price: 1 }, true],
    [rule('exact_match', 'product price'), {}, {}, false],
    [rule('abs_number', 'lots'), { lots: -5 }, { lots: 5 }, true],
    [rule('string_map', 'product', { mapping: 'products' }), { product: 'ttf gas' }, { product: 'tfm' }, true],
    [rule('within', 'price', { value: '0.1' }), { price: 0.2 }, { price: 0.3 }, true],
    [rule('within', 'price', { value: '5' }), { price: 0 }, {}, false],
    [rule('within', 'price', { value: '0.5%' }), { price: -200 }, { price: -201 }, true],
    [rule('within', 'price', { value: '0.5%' }), { price: 199 }, { price: 200 }, false],
    [rule('within_days', 'start', { value: '-1..5' }), { start: '2026-06-10' }, { start: '2026-06-15' }, true],
    [rule('within_days', 'start', { value: '-1..5' }), { start: '2026-06-10' }, { start: '2026-06-08' }, false],
  ])('%j between %j and %j: %s', async (one, ours, theirs, holds) => {
    expect('reconciled' in (await run(paired(one), [ours], [theirs])).counts).toBe(holds);
  });
});

describe('a review pass', () => {
  it('never lets one confirmation confirm two trades', async () => {
    const { counts, lines } = await run(modelOf(), [row(), row()], [row()]);
    expect(counts).toEqual({ partial: 2 });
    expect(lines().map(({ matcher }) => matcher !== null)).toEqual([true, false]);
  });

  it('leaves a row unmatched if a required rule finds nothing, and partial if another does not', async () => {
    expect((await run(modelOf(), [row()], [row({ price: 31 })])).statuses('master')).toEqual(['unmatched_internal']);
    expect((await run(modelOf(), [row()], [row({ product: 'XYZ' })])).lines()).toMatchObject([
      { status: 'partial', reason: 'the candidates fail string_map(product)' },
    ]);
  });

  it('narrows the candidates rule by rule, skipping one that would leave none', async () => {
    const theirs = [row({ lots: 5 }), row({ price: 31 }), row({ contract: 'Feb-27' })];
    expect((await run(modelOf(), [row()], theirs)).statuses('matcher')).toEqual([
      'partial',
      'unmatched_external',
      'unmatched_external',
    ]);
  });

  it('counts a candidate that fails a required rule as unmatched, for the alert', async () => {
    const alertFor = async (theirs) => {
      const model = modelOf({}, { alerts: { unmatchedExternalCritical: 1 } });
      return (await run(model, [row(), row({ price: 9 })], [row({ price: 9 }), ...theirs])).alert;
    };
    expect(await alertFor([row({ lots: 5 }), row({ price: 31 })])).toBe('critical');
    expect(await alertFor([row({ product: 'XYZ' }), row({ price: 31 })])).toBe('warning');
  });

  it('sees only the rows that every filter keeps', async () => {
    const pre = ['product=ttf gas,NBP', 'price=30.0'].map((value) => ({ function: 'filter_master_data', value }));
    const { statuses } = await run(modelOf({ pre }), [row(), row({ product: 'Brent' }), row({ price: 1 })], [row()]);
    expect(statuses('master')).toEqual(['reconciled', 'excluded', 'excluded']);
  });
});

describe('a pair pass', () => {
  const prices = (...values) => values.map((price) => ({ price }));
  const near = paired(rule('within', 'price', { value: '5' }));

  it('makes more pairs than taking the nearest first would', async () => {
    expect((await run(near, prices(100, 105), prices(104, 109))).counts).toEqual({ reconciled: 2 });
  });

  it('pairs a long chain in which each row could take its neighbour’s partner', async () => {
    const chain = (offset) => prices(...Array.from({ length: 3000 }, (_, at) => 5 * at + offset));
    expect((await run(near, chain(0), chain(4))).counts).toEqual({ reconciled: 3000 });
  });

  it('pairs thousands of identical rows', async () => {
    const { counts } = await run(near, prices(...Array(3000).fill(1000)), prices(...Array(2000).fill(1001)));
    expect(counts).toEqual({ reconciled: 2000, unmatched_internal: 1000 });
  });
});

describe('strip', () => {
  const model = modelOf({ post: [rule('strip', 'contract')] });

  it('finds a leg for each month, across the year’s end', async () => {
    const { counts, passes } = await run(model, contracts('Win-26 Q3-27'), [
      ...contracts('Oct-26 Nov-26 Dec-26 Jan-27 Feb-27 Mar-27'),
      ...contracts('Jul-27 Aug-27'),
      row({ contract: 'Sep-27', price: 31 }),
    ]);
    expect(counts).toEqual({ reconciled: 1, unmatched_internal: 1, unmatched_external: 3 });
    expect(passes('master')).toEqual(['strip', '']);
  });

  it('serves the shortest period first, and uses a leg once', async () => {
    const legs = contracts('Apr-27 May-27 Jun-27 Jul-27 Aug-27 Sep-27');
    expect((await run(model, contracts('Sum-27 Q3-27 Q3-27'), legs)).passes('master')).toEqual(['', 'strip', '']);
  });

  it('compares each leg with the master, and takes the legs that agree', async () => {
    const compared = modelOf({
      post: [rule('strip', 'contract', { rules: [] })],
      compare: ['lots', 'price'].map((name) => ({ name, master: name })),
      impact: ['lots', 'price'],
    });
    const legs = [...contracts('Jan-27 Feb-27'), ...contracts('Jan-27 Mar-27', { price: 29 })];
    expect((await run(compared, contracts('Q1-27'), legs)).lines().filter(({ pass }) => pass)).toMatchObject([
      { status: 'price_break', gaps: ['0', '0'], impact: '-10' },
      { gaps: ['0', '0'] },
      { gaps: ['0', '-1'] },
    ]);
  });
});

describe('stripDates', () => {
  const period = (start, end, lots) => row({ start: `2027-${start}`, end: `2027-${end}`, lots });
  const [january, february] = [period('01-01', '01-31', 0.1), period('02-01', '02-28', 0.2)];

  it.each([
    ['lots=lots', [january, february, period('02-28', '03-01', 9)], true],
    ['lots=lots', [january, { ...february, lots: 0.21 }], false],
    [
      'lots=lots',
      [
        { ...january, lots: -0.1 },
        { ...february, lots: 0.4 },
      ],
      false,
    ],
    [undefined, [january, february], true],
    [undefined, [january], false],
    [undefined, [january, january, february], false],
  ])('with the value %s (%#)', async (value, legs, isGrouped) => {
    const model = modelOf({
      passes: [{ rules: [rule('exact_match', 'product start end')] }],
      post: [rule('stripDates', 'start end', { value })],
      compare: value ? [{ name: 'lots', master: 'lots' }] : [],
    });
    expect('reconciled' in (await run(model, [period('01-01', '02-28', -0.3)], legs)).counts).toBe(isGrouped);
  });
});
