import { describe, expect, it } from 'vitest';
import { fieldsOf, rule, run } from './harness.ts';
import { randomCase, randomOf } from './random-cases.ts';
import { forSeeds } from '../seed.ts';

describe('on random models and rows', () => {
  it('the engine agrees with the twin, and the order of the rows changes nothing', async () => {
    const seen = new Set();
    await forSeeds(200, async (seed) => {
      const { model, ours, theirs, options, random } = randomCase(seed);
      const lines = (await run(model, ours, theirs, options)).lines();
      for (const { status, pass } of lines) seen.add(status).add(pass.split(' ')[0]);

      const carried = Object.fromEntries(
        Object.entries(options.carried).map(([side, rows]) => [side, random.shuffled(rows)]),
      );
      const again = await run(model, random.shuffled(ours), random.shuffled(theirs), { ...options, carried });
      const shown = (all) => all.filter(({ status }) => !['duplicate', 'superseded', 'excluded'].includes(status));
      const withoutNumbers = (all) =>
        shown(all).map((line, at, kept) => ({ ...line, group: line.group === kept[at - 1]?.group }));
      expect(withoutNumbers(again.lines())).toEqual(withoutNumbers(lines));
    });
    const statuses =
      'reconciled duplicate superseded excluded invalid key_collision partial missing_value lots_break price_break';
    const passes = 'review collide sum pair strip stripDates my_post carried';
    expect([...seen]).toEqual(expect.arrayContaining(`${statuses} ${passes}`.split(' ')));
  });
});

/** [-pairs, distance, pairs whose fees differ] of the best assignment, by trying every one. */
function bestByBruteForce(ours, theirs, distance) {
  const known = new Map();
  const best = (index, used) => {
    if (index === ours.length) return [0, 0, 0];
    const key = used * 16 + index;
    if (known.has(key)) return known.get(key);
    const options = theirs.flatMap((other, at) => {
      const gap = used & (1 << at) ? undefined : distance(ours[index], other);
      if (gap === undefined) return [];
      const [pairs, total, unequal] = best(index + 1, used | (1 << at));
      return [[pairs - 1, total + gap, unequal + Number(ours[index].fee !== other.fee)]];
    });
    const [least] = [best(index + 1, used), ...options].sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
    known.set(key, least);
    return least;
  };
  return best(0, 0);
}

describe('a pair pass', () => {
  // Distances are whole numbers here: 1,200 is a common multiple of every allowed gap.
  it.each([
    ['5', () => 5, [100, 101, 102, 104, 105, 107, 109, 110, 113]],
    ['50%', (value) => value / 2, [4, 6, 8, 10, 12, 16, 20, 24]],
  ])(
    'within %s makes the most pairs, then the least distance, then equal compared values',
    async (value, allowed, values) => {
      const side = fieldsOf({ value: 'decimal', date: 'date', fee: 'decimal' });
      const rules = [rule('within', 'value', { value }), rule('within_days', 'date', { value: '-1..3' })];
      const model = {
        name: 'near',
        master: 'ours',
        sources: { ours: side, theirs: side },
        matchers: [
          { source: 'theirs', passes: [{ whenSeveral: 'pair', rules }], compare: [{ name: 'fee', master: 'fee' }] },
        ],
      };
      const distance = (a, b) => {
        const [gap, days] = [Math.abs(a.value - b.value), b.date.at(-1) - a.date.at(-1)];
        if (gap > allowed(a.value) || days < -1 || days > 3) return undefined;
        return (gap * 1200) / allowed(a.value) + Math.abs(days) * 400;
      };
      await forSeeds(60, async (seed) => {
        const { below, pick, some } = randomOf(seed);
        const [few, days] = [some(values, 2, 8), 1 + below(5)];
        const rows = () =>
          Array.from({ length: 1 + below(9) }, () => ({
            value: pick(few),
            date: `2026-06-0${1 + below(days)}`,
            fee: below(3),
          }));
        const [ours, theirs] = [rows(), rows()];
        const pairs = (await run(model, ours, theirs)).lines().filter(({ master, matcher }) => master && matcher);
        expect([
          0 - pairs.length,
          pairs.reduce((total, { master, matcher }) => total + distance(master, matcher), 0),
          pairs.filter(({ status }) => status === 'fee_break').length,
        ]).toEqual(bestByBruteForce(ours, theirs, distance));
      });
    },
  );
});
