import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLANK } from '../../core/base/tables/column.ts';
import { narrowed } from '../../core/store/narrowing.ts';
import { pack, unpack } from '../../core/store/packs.ts';
import { seeded } from '../seed.ts';

/** Just past one batch of the kernel. */
const LENGTH = 8197;
const EDGES = [0, -0, 1, -1, 254, 255, 256, 65_534, 65_535, 65_536, BLANK, 2 ** 31 - 1, -(2 ** 31), 2 ** 40, 0.5, NaN];
const edge = fc.constantFrom(...EDGES);
const hex = (array) => Buffer.from(array.buffer).toString('hex');

test('an array comes back from its pack bit for bit', async () => {
  const kind = fc.constantFrom(Uint8Array, Uint16Array, Int32Array, Uint32Array, Float64Array);
  const odd = fc.array(fc.tuple(fc.constantFrom(0, 17, 8191, 8192, LENGTH - 1), edge), { maxLength: 2 });
  const property = fc.asyncProperty(
    kind,
    edge,
    fc.constantFrom(0, 0, 1, 255, 256),
    odd,
    async (Kind, first, step, own) => {
      const array = Kind.from({ length: LENGTH }, (_, at) => (step === 0 ? first : first + at * step));
      for (const [at, value] of own) array[at] = value;
      const [back] = await unpack(await pack([array]));
      expect([back.constructor, hex(back)]).toEqual([Kind, hex(array)]);
    },
  );
  await fc.assert(property, seeded(500));
});

test.each([
  ['blanks', () => NaN, 8],
  ['line numbers', (at) => at + 2, LENGTH],
  ['days', (at) => (at % 9 === 0 ? NaN : 20_000 + (at % 31)), LENGTH],
  ['prices', (at) => ((at * 7919) % 60_000) - 3000, 2 * LENGTH],
  ['amounts', (at) => (at * 7919) % 1e7, 4 * LENGTH],
])('a column of %s is stored narrow', (_, valueAt, bytes) => {
  expect(narrowed(Float64Array.from({ length: LENGTH }, (_item, at) => valueAt(at)))[0]).toHaveLength(bytes);
});
