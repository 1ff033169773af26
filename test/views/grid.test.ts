import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BLANK } from '../../core/base/tables/column.ts';
import { numbersFromTexts } from '../../core/base/tables/numbers.ts';
import { textColumn } from '../../core/base/tables/text-builder.ts';
import { dayOfIso } from '../../core/base/values/days.ts';
import { Exact, plain } from '../../core/base/values/decimal.ts';
import { Grid } from '../../core/present/views/grid.ts';
import { viewInput } from '../../core/present/views/view.ts';
import { seeded } from '../seed.ts';

const amountsOf = (texts, rows) => ({
  id: 'amount',
  title: 'Amount',
  type: 'decimal',
  total: true,
  data: numbersFromTexts(textColumn(texts)),
  rows,
});
const days = ['2026-06-02', '2026-06-01', '', '2026-06-03', '2026-06-01'];
const grid = new Grid(5, [
  { id: 'party', title: 'Party', type: 'text', data: textColumn(['CP1', 'cp2', '', 'CP1', 'North CP']) },
  {
    id: 'day',
    title: 'Day',
    type: 'date',
    data: { kind: 'date', values: Int32Array.from(days, (day) => (day ? dayOfIso(day) : BLANK)) },
  },
  amountsOf(['10.5', '-20', '0.1', '0.2'], Int32Array.of(0, 1, 2, -1, 3)),
]);
const linesOf = (view, of = grid) => [...of.lines(viewInput.parse(view))];
const where = (column, test, ...values) => linesOf({ filters: [{ column, test, values }] });

describe('a grid', () => {
  it('filters text ignoring case, with the blank as a value of its own', () => {
    expect(where('party', 'is', 'cp1', 'CP2')).toEqual([0, 1, 3]);
    expect(where('party', 'is', '')).toEqual([2]);
    expect(where('party', 'isNot', 'cp1')).toEqual([1, 2, 4]);
    expect(where('party', 'isNot', 'cp1', '')).toEqual([1, 4]);
    expect(where('party', 'startsWith', 'cp')).toEqual([0, 1, 3]);
    expect(where('party', 'notContains', 'P1')).toEqual([1, 2, 4]);
  });

  it('filters dates and numbers by value, and never takes a blank for zero', () => {
    expect(where('day', 'between', '1-Jun-2026', '2026-06-02')).toEqual([0, 1, 4]);
    expect(where('day', 'below', '2026-06-02')).toEqual([1, 4]);
    expect(where('amount', 'atMost', '0')).toEqual([1]);
    expect(where('amount', 'is', '$10.50')).toEqual([0]);
    expect(where('amount', 'blank')).toEqual([3]);
  });

  it('refuses a filter that it cannot read', () => {
    expect(() => where('amount', 'above', 'ten')).toThrow('"ten" is not a number');
    expect(() => where('price', 'blank')).toThrow('no column "price"');
  });

  it('finds rows that hold every word searched for', () => {
    expect(linesOf({ search: 'cp 06-01' })).toEqual([1, 4]);
    expect(linesOf({ search: '20.00' })).toEqual([1]);
    expect(linesOf({ search: 'north 10.5' })).toEqual([]);
  });

  it('pages a sorted view, with the total of all that fit it', () => {
    const view = viewInput.parse({
      filters: [{ column: 'amount', test: 'below', values: ['1'] }],
      sort: [{ column: 'day' }, { column: 'amount', descending: true }],
    });
    expect(grid.page(view, 1, 5)).toMatchObject({
      rows: [
        { index: 1, cells: ['cp2', '2026-06-01', '-20'] },
        { index: 2, cells: ['', '', '0.1'] },
      ],
      shown: 3,
      all: 5,
      totals: [null, null, '-19.7'],
    });
  });

  it('filters, sorts and totals any amounts as decimal.js does', async () => {
    const small = fc.tuple(fc.integer({ min: -12, max: 12 }), fc.nat(2)).map(([n, p]) => new Exact(n).div(10 ** p));
    const huge = small.map((value) => value.plus('1e20').times(value.isNeg() ? -1 : 1));
    const amount = fc.oneof({ arbitrary: small, weight: 12 }, { arbitrary: huge, weight: 1 }).map(plain);
    const tests = { is: 'eq', above: 'gt', atLeast: 'gte', below: 'lt', atMost: 'lte' };
    const choices = fc.record({
      amounts: fc.array(fc.option(amount, { nil: '' })),
      test: fc.constantFrom(...Object.keys(tests)),
      bound: fc.oneof(amount, fc.constantFrom('0.0001', '-0.0001', '-1.0999')),
      absolute: fc.boolean(),
      descending: fc.boolean(),
    });
    const property = fc.property(choices, ({ amounts, test, bound, absolute, descending }) => {
      const value = (line) => (absolute ? new Exact(amounts[line]).abs() : new Exact(amounts[line]));
      const { filled = [], blank = [] } = Object.groupBy(amounts.keys(), (n) => (amounts[n] ? 'filled' : 'blank'));
      const sorted = filled.sort((a, b) => value(a).cmp(value(b)) * (descending ? -1 : 1));
      const kept = sorted.filter((line) => value(line)[tests[test]](bound));
      const subject = new Grid(amounts.length, [amountsOf(amounts)]);
      const sort = [{ column: 'amount', descending, absolute }];
      const view = viewInput.parse({ sort, filters: [{ column: 'amount', test, values: [bound], absolute }] });
      expect(linesOf({ sort }, subject)).toEqual([...sorted, ...blank]);
      expect(linesOf(view, subject)).toEqual(kept);
      expect(subject.page(view, 0, 0).totals).toEqual([plain(Exact.sum(0, ...kept.map((line) => amounts[line])))]);
    });
    await fc.assert(property, seeded(500));
  });
});
