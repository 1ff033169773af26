import { describe, expect, it } from 'vitest';
import { bureau } from '../bureau.ts';
import { randomOf } from '../matching/random-cases.ts';
import { forSeeds } from '../seed.ts';

const HEAD = 'operating_day,charge_code,amount';

/** Reconciles some ISO files, named a, b and so on, against one expected amount. */
async function against(amount, ...contents) {
  const desk = bureau();
  const files = [
    { source: 'expected', path: desk.file('expected.csv', [HEAD, `2026-01-15,E,${amount}`]) },
    ...contents.map((content, index) => ({ source: 'iso', path: desk.file(`${'abcdef'[index]}.txt`, content) })),
  ];
  const { matchers, warnings } = await desk.call('runs.reconcile', { model: 'statement', files });
  return { counts: matchers[0].counts, warnings: warnings.join('\n'), desk };
}

describe('a file that repeats an earlier one', () => {
  const first = [`${HEAD},plant,mw`, '2026-01-15,E,60,A,7.50', '2026-01-15,E,40,B,8'];

  it.each([
    ['byte for byte', first],
    [
      'in another order and spelling',
      ['MW;Plant;Amount;Charge Code;Operating Day', '8;B;$40.00;e;15-Jan-26', '7.5; A ;60;E;20260115', 'Total;;100;;'],
    ],
    [
      'as JSON',
      JSON.stringify([
        { operating_day: '2026-01-15', charge_code: 'E', amount: 40, plant: 'B', mw: 8 },
        { operating_day: '2026-01-15', charge_code: 'E', amount: 60, plant: 'A', mw: 7.5 },
      ]),
    ],
  ])('%s counts once, and verifies', async (_, second) => {
    const { counts, warnings, desk } = await against(100, first, second);
    expect(counts).toEqual({ reconciled: 1, duplicate: 2 });
    expect(warnings).toContain('b.txt repeats a.txt');
    expect(await desk.call('audit.verify', {})).toMatchObject({ ok: true });
  });

  it.each([
    ['a value', [first[0], first[1], '2026-01-15,E,40,C,8']],
    ['which rows have the values', [first[0], '2026-01-15,E,60,B,8', '2026-01-15,E,40,A,7.50']],
    ['a leading zero', [first[0], first[1], '2026-01-15,E,40,B,08']],
    ['a column of its own', [`${first[0]},meter`, `${first[1]},1`, `${first[2]},2`]],
  ])('is no repeat if its other columns differ in %s', async (_, second) => {
    const { counts, warnings } = await against(200, first, second);
    expect(counts).toEqual({ reconciled: 1 });
    expect(warnings).toContain('b.txt and a.txt differ only in columns that the model leaves out');
  });
});

describe('files that overlap by a statement', () => {
  it.each(['statement_id', 'Invoice No'])('count it once, by %s', async (header) => {
    const file = (...rows) => [`${header},${HEAD}`, ...rows.map(([id, amount]) => `${id},2026-01-15,E,${amount}`)];
    const { counts, warnings } = await against(
      1 + 2 + 4 + 8 + 16 + 16,
      file(['S1', 1], ['S2', 2], ['S2', 4], ['', 16]),
      file(['S2', 4], ['S3', 8], ['S2', 2], ['', 16]),
    );
    expect(counts).toEqual({ reconciled: 1, duplicate: 2 });
    expect(warnings).toBe('a.txt and b.txt both have the statement "S2", with the same rows, so those count once.');
  });

  it('count both, with a warning, where its rows differ', async () => {
    const file = (amount) => [`statement_id,${HEAD}`, `S1,2026-01-15,E,${amount}`];
    const { counts, warnings } = await against(100, file(60), file(40));
    expect(counts).toEqual({ reconciled: 1 });
    expect(warnings).toMatch(/a\.txt and b\.txt both have the statement "S1", but with different rows/);
  });

  it('add up to each statement once, however they are dealt out and shuffled', async () => {
    await forSeeds(12, async (seed) => {
      const { below, some, shuffled, pick } = randomOf(seed);
      const statements = ['S1', 'S2', 'S3', 'S4'].map((id) =>
        Array.from({ length: 1 + below(3) }, () => ({ id, amount: pick([1, 1, 2]), plant: pick(['A', 'B']) })),
      );
      const dealt = Array.from({ length: 2 + below(3) }, () => some(statements, 1, 3));
      const once = [...new Set(dealt.flat())].flat();
      const files = dealt.map((own) => [
        `statement_id,plant,${HEAD}`,
        ...shuffled(own.flat()).map(({ id, plant, amount }) => `${id},${plant},2026-01-15,E,${amount}`),
      ]);
      const { counts } = await against(
        once.reduce((sum, { amount }) => sum + amount, 0),
        ...files,
      );
      expect({ duplicate: 0, ...counts }).toEqual({
        reconciled: 1,
        duplicate: dealt.flat(2).length - once.length,
      });
    });
  });
});
