import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BLANK, cellText, rowCountOf } from '../../core/base/tables/column.ts';
import { withOwnDictionary } from '../../core/base/tables/distinct-entries.ts';
import { mapEntries } from '../../core/base/tables/entries.ts';
import { NumberBuilder, numbersFromTexts, rescaled, sumOf } from '../../core/base/tables/numbers.ts';
import { rankRows } from '../../core/base/tables/ranks.ts';
import { joinColumns, pickRows } from '../../core/base/tables/reshape.ts';
import { combineKeys, descending, sortRows } from '../../core/base/tables/sort.ts';
import { textColumn } from '../../core/base/tables/text-builder.ts';
import { Exact, plain } from '../../core/base/values/decimal.ts';
import { MAX_UNITS } from '../../core/base/values/units.ts';
import { SEED, seeded } from '../seed.ts';

const check = (property, numRuns = 200) => fc.assert(property, seeded(numRuns));
const cells = (column) => Array.from({ length: rowCountOf(column) }, (_, row) => cellText(column, row));
const numbers = (texts) => numbersFromTexts(textColumn(texts));

const decimalUpTo = (most, places) =>
  fc
    .tuple(fc.bigInt(-most, most), fc.nat(places))
    .map(([units, scale]) => plain(new Exact(String(units)).div(10 ** scale)));
const decimals = fc
  .constantFrom([20n, 1], [10n ** 11n, 3], [2n ** 52n + 2n, 0], [10n ** 29n, 12])
  .chain(([most, places]) => fc.array(fc.oneof(fc.constant(''), decimalUpTo(most, places), decimalUpTo(most, places))));
const texts = fc.array(
  fc.string({ unit: fc.constantFrom('a', 'b', 'A', ' ', '\0', 'é', '\uffee', '😀'), maxLength: 7 }),
);

const byCodePoint = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const byValue = (a, b) => (a === '' || b === '' ? Number(b === '') - Number(a === '') : new Exact(a).cmp(b));

function expectRanksToOrder({ ranks, count }, values, compare, blank = '') {
  const order = values.map((_, row) => row).sort((a, b) => compare(values[a], values[b]));
  const steps = (step) => order.slice(1).map((row, i) => Math.sign(step(row, order[i])) + 0);
  expect(steps((a, b) => ranks[a] - ranks[b])).toEqual(steps((a, b) => compare(values[a], values[b])));
  expect(Array.from(ranks, (rank) => rank === 0)).toEqual(values.map((value) => value === blank));
  expect(ranks.every((rank) => rank >= 0 && rank < count)).toBe(true);
}

describe('ranks', () => {
  it('order text by code point, across columns with their own dictionaries', async () => {
    const ranked = (a, b) => expectRanksToOrder(rankRows(textColumn(a), textColumn(b)), [...a, ...b], byCodePoint);
    await check(fc.property(texts, texts, ranked));
    expect([...rankRows(textColumn(['😀', '\uffee', '', 'a', 'B'])).ranks]).toEqual([4, 3, 0, 2, 1]);
  });

  it('order thousands of texts that share long prefixes', async () => {
    const ends = (await fc.sample(texts, { seed: SEED, numRuns: 1500 })).flat();
    const values = ends.map((end, row) => `${row % 3 ? 'TRD-2026-' : ''}${end}`);
    const ranks = rankRows(textColumn(values), textColumn(values));
    expect(new Set(values).size).toBeGreaterThan(2000);
    expectRanksToOrder(ranks, [...values, ...values], byCodePoint);
  });

  it('order decimals by value, whatever their scales and sizes', async () => {
    const ranked = (a, b) => expectRanksToOrder(rankRows(numbers(a), numbers(b)), [...a, ...b], byValue);
    await check(fc.property(decimals, decimals, ranked), 500);
    const { ranks } = rankRows(numbers([`${MAX_UNITS}`, `${-MAX_UNITS}`, `${MAX_UNITS - 1}`]));
    expect([ranks[0] > ranks[2], ranks[2] > ranks[1], ranks[1] > 0]).toEqual([true, true, true]);
  });

  it('order dates on both sides of 1970, after the blank', async () => {
    const days = fc.array(fc.oneof(fc.constant(BLANK), fc.integer({ min: -40_000, max: 80_000 })));
    const rank = (values) => rankRows({ kind: 'date', values: Int32Array.from(values) });
    await check(fc.property(days, (values) => expectRanksToOrder(rank(values), values, (a, b) => a - b, BLANK)));
    expect(rank([BLANK, BLANK])).toEqual({ ranks: Int32Array.of(0, 0), count: 1 });
  });
});

describe('sorting by several keys', () => {
  const keyOf = (rowCount) =>
    fc.constantFrom(1, 2, 7, 2048, 2049, 2 ** 16, 2 ** 30).chain((count) =>
      fc
        .array(fc.oneof(fc.constantFrom(0, count - 1), fc.nat(count - 1)), {
          minLength: rowCount,
          maxLength: rowCount,
        })
        .map((ranks) => ({ ranks: Int32Array.from(ranks), count })),
    );
  const tables = fc.nat(40).chain((rows) => fc.tuple(fc.constant(rows), fc.array(keyOf(rows), { maxLength: 5 })));
  const byKeys = (keys) => (a, b) => keys.map(({ ranks }) => ranks[a] - ranks[b]).find(Boolean) ?? 0;

  it('is stable, and leaves its keys as they were', async () => {
    await check(
      fc.property(tables, ([rowCount, keys]) => {
        const before = structuredClone(keys);
        const given = Int32Array.from({ length: rowCount }, (_, row) => rowCount - 1 - row);
        expect([...sortRows(keys, given)]).toEqual([...given].sort(byKeys(keys)));
        expect([...sortRows(keys.map(descending), given)]).toEqual([...given].sort((a, b) => byKeys(keys)(b, a)));
        expect(keys).toEqual(before);
      }),
    );
  });

  it('combines keys into one that orders and equates as they do', async () => {
    await check(
      fc.property(tables, ([rowCount, keys]) => {
        const combined = combineKeys(keys, rowCount);
        const rows = Array.from({ length: rowCount }, (_, row) => row);
        const signs = (compare) => rows.flatMap((a) => rows.map((b) => Math.sign(compare(a, b)))).join();
        expect(signs(byKeys([combined]))).toBe(signs(byKeys(keys)));
        expect(combined.ranks.every((rank) => rank >= 0 && rank < combined.count)).toBe(true);
      }),
    );
  });
});

describe('number columns', () => {
  it('keep every digit when joined and picked', async () => {
    await check(
      fc.property(decimals, decimals, fc.array(fc.nat()), (a, b, draws) => {
        const all = [...a, ...b];
        const column = joinColumns([numbers(a), numbers(b)]);
        const rows = Int32Array.from(draws, (draw) => (draw % (all.length + 1)) - 1);
        expect(cells(column)).toEqual(all);
        expect(cells(pickRows(column, rows))).toEqual(Array.from(rows, (row) => all[row] ?? ''));
      }),
    );
  });

  it('add up exactly', async () => {
    await check(
      fc.property(decimals, (values) => sumOf(numbers(values)) === plain(Exact.sum(0, ...values.filter(Boolean)))),
    );
    expect(sumOf(numbers(['0.1', '0.2', '', '5']), [0, 1, 2, -1])).toBe('0.3');
    expect(sumOf(numbers(Array(5).fill('4503599627370495')))).toBe('22517998136852475');
    expect(sumOf(numbers(['-100', '100']))).toBe('0');
  });

  it('become wide just past the safe range', () => {
    expect(numbers(['4503599627370495']).kind).toBe('decimal');
    expect(numbers(['4503599627370496']).kind).toBe('wide');
    expect(numbers(['450359962737050', '0.1']).kind).toBe('wide');
    expect(rescaled(numbers(['450359962737050']), 1)).toBeUndefined();
    expect(cells(rescaled(numbers(['1.5', '', '0']), 4))).toEqual(['1.5', '', '0']);
  });

  it('are built from small and huge cells alike', () => {
    const builder = new NumberBuilder(4, 2);
    builder.set(0, -5);
    builder.set(1, 10n ** 25n + 10n);
    builder.set(3, 1200n);
    expect(cells(builder.finish())).toEqual(['-0.05', '100000000000000000000000.1', '', '12']);
  });
});

describe('text columns', () => {
  it('keep every cell when joined, rewritten and picked', async () => {
    await check(
      fc.property(texts, texts, fc.array(fc.nat()), (a, b, draws) => {
        const all = [...a, ...b].map((text) => text.trim());
        const column = mapEntries(joinColumns([textColumn(a), textColumn(b)]), (text) => text.trim());
        const rows = Int32Array.from(draws, (draw) => (draw % (all.length + 1)) - 1);
        expect(cells(pickRows(column, rows))).toEqual(Array.from(rows, (row) => all[row] ?? ''));
        expect(Array.from(column.codes, (code) => code === 0)).toEqual(all.map((text) => text === ''));
      }),
    );
  });

  it('rank a repeat as equal even after the dictionary has stopped looking for repeats', () => {
    const column = textColumn([...Array.from({ length: 90_000 }, (_, row) => `T${row}`), 'T5']);
    const { ranks } = rankRows(column);
    expect(column.codes[90_000]).not.toBe(column.codes[5]);
    expect(ranks[90_000]).toBe(ranks[5]);
  });
});

it('ranks numbers that lie far apart in their order, whatever step they share', () => {
  const values = fc.array(fc.oneof(fc.integer(), fc.nat(40), fc.constant(NaN)), { maxLength: 12 });
  const property = fc.property(values, fc.constantFrom(1, 1000, 86_400), fc.integer(), (steps, step, start) => {
    const units = Float64Array.from(steps, (count) => start + count * step);
    const halves = [units.subarray(0, 3), units.subarray(3)];
    const { ranks, count } = rankRows(...halves.map((own) => ({ kind: 'decimal', scale: 0, units: own })));
    for (const [row, value] of units.entries()) {
      expect([ranks[row] === 0, ranks[row] < count]).toEqual([Number.isNaN(value), true]);
      const rivals = [...units.keys()].filter((other) => !Number.isNaN(value - units[other]));
      expect(rivals.map((other) => Math.sign(ranks[row] - ranks[other]))).toEqual(
        rivals.map((other) => Math.sign(value - units[other])),
      );
    }
  });
  fc.assert(property, seeded(300));
});

it('gives equal texts one coding, however they were coded before', () => {
  check(
    fc.property(texts, texts, texts, (unused, first, second) => {
      const all = [...first, ...second];
      const pieced = joinColumns([unused, first, second].map(textColumn));
      const coded = withOwnDictionary({ ...pieced, codes: pieced.codes.subarray(unused.length) });
      expect(coded).toEqual(textColumn(all));
    }),
  );
});
