import { expect, test } from 'vitest';
import { sequence } from '../../core/base/tables/arrays.ts';
import { firstEquals } from '../../core/base/tables/equals.ts';
import { fetched, routeTo } from '../../core/base/tables/route.ts';
import { sortNested } from '../../core/base/tables/sort.ts';
import { shared } from '../../core/base/threads/shared.ts';
import { SEED } from '../seed.ts';

// These paths are taken only by hundreds of thousands of rows.

function randoms(length: number, below: number, salt = 0) {
  let state = SEED * 31 + salt + 1;
  const next = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  return Int32Array.from({ length }, () => next() * below);
}

const firstDifference = (a, b) => (a.length === b.length ? a.findIndex((item, at) => !Object.is(item, b[at])) : 0);

test.each([
  [Int32Array, (row) => row * 3, -7],
  [Float64Array, (row) => row / 2, NaN],
  [Uint16Array, (row) => row, 0],
  [Int32Array, () => 5, 0],
  [Int32Array, () => 0, 9],
])('a route fetches what a list of rows does (%#)', (Kind, valueAt, missing) => {
  const array = Kind.from({ length: 600_001 }, (_, row) => valueAt(row));
  for (const least of [0, -1]) {
    const rows = randoms(530_003, array.length).map((row) => (row % 10 === 0 ? least : row));
    const route = routeTo(rows);
    expect(route).not.toBe(rows);
    const wanted = Kind.from(rows, (row) => (row < 0 ? missing : array[row]));
    expect(firstDifference(fetched(array, route, missing), wanted)).toBe(-1);
  }
});

test.each([3, 50_000])('many rows are sorted stably by keys that fit no one word, under %i first keys', (count) => {
  const length = 270_000;
  const keys = [
    { ranks: randoms(length, count), count },
    { ranks: randoms(length, 4, 1).map((rank) => rank * 2 ** 28), count: 2 ** 30 },
    { ranks: randoms(length, 5, 2), count: 5 },
  ];
  const compare = (a, b, depth = 3) => keys.slice(0, depth).reduce((so, { ranks }) => so || ranks[a] - ranks[b], 0);
  const wanted = sequence(length).sort((a, b) => compare(a, b) || a - b);
  const starts = (depth) => wanted.map((row, at) => Number(at === 0 || compare(wanted[at - 1], row, depth) !== 0));
  const [{ order, startsGroup }, { startsGroup: startsSubgroup }] = sortNested(
    [keys.slice(0, 2), keys.slice(2)],
    length,
  );
  expect([
    firstDifference(order, wanted),
    firstDifference(startsGroup, starts(2)),
    firstDifference(startsSubgroup, starts(3)),
  ]).toEqual([-1, -1, -1]);
});

test.each([0, 1, 2, 100_000])('each of %i items finds the first that equals it, though hashes collide', (length) => {
  const values = randoms(length, length * 3);
  const firsts = new Map([...values.entries()].reverse().map(([at, value]) => [value, at]));
  const hashes = values.map((value) => Math.imul(value >> 1, 0x9e3779b1));
  const found = firstEquals(hashes, (a, b) => values[a] === values[b]);
  expect(
    firstDifference(
      found,
      values.map((value) => firsts.get(value)),
    ),
  ).toBe(-1);
});

test('a shared copy has the same values, and what was one array stays one', () => {
  const [codes, blanks] = [randoms(20_001, 99).subarray(1), new Float64Array(20_000)];
  const copy = shared({ columns: new Map([['a', { codes }]]), again: [codes], blanks });
  expect(copy.again[0]).toBe(copy.columns.get('a').codes);
  expect(copy.again[0].buffer).toBeInstanceOf(SharedArrayBuffer);
  expect([firstDifference(copy.again[0], codes), firstDifference(copy.blanks, blanks)]).toEqual([-1, -1]);
});
