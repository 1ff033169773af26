import { describe, expect, it } from 'vitest';
import { givenUpWarnings } from '../../core/engine/matching/summary.ts';
import { planModel } from '../../core/engine/models/plan.ts';
import { checkWithTwin } from '../../core/engine/twin/check.ts';
import { forSeeds } from '../seed.ts';
import { fieldsOf, rule, run } from './harness.ts';
import { randomOf } from './random-cases.ts';

function cash(pass = {}, comparison = {}) {
  const side = fieldsOf({ party: 'code', day: 'date', amount: 'decimal' }, { optional: true });
  const passes = [
    { name: 'sets', whenSeveral: 'subset', sum: 'amount', rules: [rule('exact_match', 'party')], ...pass },
  ];
  const compare = [{ name: 'amount', master: 'amount', ...comparison }];
  return {
    name: 'cash',
    master: 'a',
    sources: { a: side, b: side },
    matchers: [{ source: 'b', passes, compare, impact: ['amount'] }],
  };
}

const rows = (amounts, party = 'X') => amounts.map((amount) => ({ party, amount }));
const letters = ({ statuses }) =>
  ['master', 'matcher'].map((side) =>
    statuses(side)
      .map(([first]) => first)
      .join(''),
  );
const total = (some) => some.reduce((sum, { amount }) => sum + amount, 0);

const setsOf = ([first, ...rest], most) =>
  first && most > 0 ? [...setsOf(rest, most), ...setsOf(rest, most - 1).map((set) => [first, ...set])] : [[]];

/** The rows that are grouped, by trying every set. */
function byBruteForce(ours, theirs, most, days, allowed) {
  const isNear = (a, b) => a.party === b.party && Math.abs(a.day.at(-1) - b.day.at(-1)) <= days;
  const setsFor = (row, others) =>
    setsOf(
      others.filter((other) => isNear(row, other)),
      most,
    ).slice(1);
  const ties = [
    ...ours.flatMap((row) => setsFor(row, theirs).map((set) => [[row], set])),
    ...theirs.flatMap((row) => setsFor(row, ours).map((set) => [set, [row]])),
  ]
    .filter(([a, b]) => Math.abs(total(a) - total(b)) <= allowed(total(a)))
    .map((sides) => sides.flat());
  const isAlone = (tie) => ties.every((other) => other === tie || !other.some((row) => tie.includes(row)));
  return ties.filter((tie) => tie.length > 2 && isAlone(tie)).flat();
}

describe('a subset pass', () => {
  it('groups what trying every set does, in any order of the rows', async () => {
    let grouped = 0;
    await forSeeds(80, async (seed) => {
      const { below, pick, some, shuffled } = randomOf(seed);
      const [most, days, size] = [2 + below(6), pick([1, 9, 9]), pick([30, 1000, 20_000, 1e6])];
      const [tolerance, allowed] = pick([
        ['0', () => 0],
        ['2', () => 2],
        ['0.1%', (sum) => Math.abs(sum) / 1000],
      ]);
      const row = () => ({
        party: pick(['X', 'X', 'X', 'Y']),
        day: `2026-06-0${1 + below(3)}`,
        amount: below(size) - size / 10,
      });
      const sides = shuffled([Array.from({ length: 3 + below(11) }, row), Array.from({ length: 3 }, row)]);
      for (let count = below(4); count > 0; count--) {
        const [own, other] = shuffled(sides);
        own.push({
          ...row(),
          party: 'X',
          amount:
            total(
              some(
                other.filter(({ party }) => party === 'X'),
                2,
                6,
              ),
            ) + pick([0, 0, 1]),
        });
      }
      const rules = [rule('exact_match', 'party'), ...(days < 9 ? [rule('within_days', 'day', { value: '1' })] : [])];
      const model = cash({ most, rules }, { tolerance });
      const expected = byBruteForce(...sides, most, days, allowed);
      const found = await run(model, ...sides);
      expect(letters(found)).toEqual(
        sides.map((side) => side.map((one) => (expected.includes(one) ? 'r' : 'u')).join('')),
      );
      expect((await run(model, ...sides.map(shuffled))).lines()).toEqual(found.lines());
      grouped += Number(expected.length > 0);
    });
    expect(grouped).toBeGreaterThan(8);
  });

  it.each([
    ['a single row that ties', [30, 10, 20], [30], 'uuu', 'u'],
    ['a set of a part', [10, 20], [30, 4, 6], 'uu', 'uuu'],
    ["another row's third set", [1, 2, 3, 4, 5, 1000, -994], [6, 1001.5], 'uuuuuuu', 'uu'],
    ['a blank, which is in no set', [10, 20, ''], [30], 'rru', 'r'],
    [
      'amounts too wide for doubles',
      ['1000000000000000000000.01', '0.01', '0.02'],
      ['1000000000000000000000.03'],
      'rur',
      'r',
    ],
  ])('minds %s', async (_, ours, theirs, ...expected) => {
    expect(letters(await run(cash(), rows(ours), rows(theirs)))).toEqual(expected);
  });

  it('finds a rival among the later sets of a row that has several', async () => {
    const found = await run(cash({ most: 3 }), rows([10, 90, 40, 60, 1000, -901, 1, 5000]), rows([100, 6000]));
    expect(letters(found)).toEqual(['uuuuuuuu', 'uu']);
    expect(found.lines().flatMap(({ matcher, reason }) => (matcher ? reason : []))).toEqual([
      'several sets of rows add up to it',
      'the rows that add up to it are in a rival set too',
    ]);
  });

  it('finds six of sixty invoices, and the twin misses none that the result lacks', async () => {
    const { below } = randomOf(1);
    const invoices = rows(Array.from({ length: 60 }, () => below(1e6) * 1e6 + below(1e6)));
    const payment = rows([total(invoices.slice(20, 26))]);
    const found = await run(cash(), invoices, payment);
    expect(letters(found)).toEqual([`${'u'.repeat(20)}rrrrrr${'u'.repeat(34)}`, 'r']);
    const fewer = await run(cash({ most: 5 }), invoices, payment);
    expect(checkWithTwin(found.plan, fewer.whole, found.options)).not.toEqual([]);
    expect(checkWithTwin(fewer.plan, found.whole, found.options)).not.toEqual([]);
  });

  it('gives up on a hopeless key with a warning, and goes on with the others', async () => {
    const { below } = randomOf(2);
    const even = rows(Array.from({ length: 400 }, () => 2 * below(1e9)));
    const found = await run(cash(), [...even, ...rows([1, 2], 'Y')], [...rows([5_000_000_001]), ...rows([3], 'Y')]);
    expect(letters(found)).toEqual([`${'u'.repeat(400)}rr`, 'ur']);
    expect(givenUpWarnings(found.result)).toEqual([expect.stringContaining('gave up on 401 rows')]);
  });

  it('takes a set from several dates, unless it has a rival on any', async () => {
    const carried = { master: rows([70, 5]) };
    expect((await run(cash(), rows([30]), rows([100]), { carried })).passes('master')).toEqual(['carried']);
    const rivals = await run(cash(), rows([1, 74, 2, 73]), rows([75]), { carried });
    expect(letters(rivals)).toEqual(['uuuu', 'u']);
  });

  it.each([
    [{ sum: undefined }, {}, 'passes[0].sum: a subset pass needs'],
    [{ sum: 'total' }, {}, 'total'],
    [{}, { sum: false }, 'does not add up "amount"'],
    [{ most: 1 }, {}, 'at least 2'],
    [{ whenSeveral: 'pair' }, {}, 'only a subset pass'],
  ])('is refused with %j %j', (pass, comparison, words) => {
    expect(() => planModel(cash(pass, comparison), 'model.json')).toThrow(words);
  });
});
