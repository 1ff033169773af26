import { expect, test } from 'vitest';
import { LIMITS } from '../../core/base/limits.ts';
import { sequence } from '../../core/base/tables/arrays.ts';
import { bestAssignment } from '../../core/engine/matching/passes/assignment.ts';
import { Work } from '../../core/engine/matching/passes/pair-work.ts';
import { draw } from '../bench/generate.ts';
import { refusalOf } from '../bureau.ts';
import { fieldsOf, rule, run } from './harness.ts';

/** Points on a line, each left one a candidate for each right one. */
function crowd(left, right) {
  const costs = Int32Array.from(left.flatMap((a) => right.map((b) => Math.abs(a - b))));
  return {
    leftCount: left.length,
    capacities: new Int32Array(left.length + right.length).fill(1),
    turns: sequence(left.length + right.length),
    edges: {
      starts: sequence(left.length + 1).map((node) => node * right.length),
      targets: costs.map((_, edge) => left.length + (edge % right.length)),
      costs,
      demerits: new Uint8Array(costs.length),
    },
  };
}

const points = (count, salt) => Array.from({ length: count }, (_, n) => draw(n, salt, 5000)).sort((a, b) => a - b);

/** On a line, some best pairing keeps the order of both sides. */
function leastDistance(few, many) {
  let least = Array(many.length + 1).fill(0);
  for (const point of few) {
    const next = [Infinity];
    many.forEach((other, at) => next.push(Math.min(next[at], least[at] + Math.abs(point - other))));
    least = next;
  }
  return least.at(-1);
}

test.each([
  [150, 150],
  [120, 150],
  [150, 120],
])('a crowd of %i and %i pairs at the least distance', (lefts, rights) => {
  const [left, right] = [points(lefts, 1), points(rights, 2)];
  const made = bestAssignment(crowd(left, right), new Work());
  const gaps = Array.from(made.lefts, (node, link) => Math.abs(left[node] - right[made.rights[link] - lefts]));
  expect([new Set(made.lefts).size, new Set(made.rights).size]).toEqual(Array(2).fill(Math.min(lefts, rights)));
  expect(gaps.reduce((a, b) => a + b)).toBe(lefts <= rights ? leastDistance(left, right) : leastDistance(right, left));
});

test('weighing pairs counts toward the limit on steps', () => {
  const work = new Work();
  work.add(LIMITS.pairSteps - 10_000);
  expect(() => bestAssignment(crowd(points(150, 1), points(150, 2)), work)).toThrow(/4 billion steps/);
});

test('a crowd is refused long before the limit if its pace would pass it, and never if it stays well within', () => {
  const graph = crowd(
    points(500, 1),
    points(500, 2).map((point) => point + 4000),
  );
  const whole = new Work();
  bestAssignment(graph, whole);
  expect(bestAssignment(graph, new Work(1.2 * whole.steps)).counts).toHaveLength(500);
  const hopeless = new Work(whole.steps / 4);
  expect(() => bestAssignment(graph, hopeless)).toThrow(/on course/);
  expect(hopeless.steps).toBeLessThan(whole.steps / 8);
});

test('a pair pass with too many pairs to try is refused before it tries them', async () => {
  const model = {
    name: 'crowd',
    master: 'ours',
    sources: { ours: fieldsOf({ amount: 'decimal' }), theirs: { like: 'ours' } },
    matchers: [
      {
        source: 'theirs',
        passes: [{ name: 'near', whenSeveral: 'pair', rules: [rule('within', 'amount', { value: '100000' })] }],
      },
    ],
  };
  const file = [`amount\n${sequence(64_000).join('\n')}\n`];
  expect(await refusalOf(run(model, file, file))).toMatchObject({
    code: 'limit.pair-steps',
    remedy: expect.stringContaining('narrow its tolerances'),
  });
});
