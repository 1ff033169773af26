import { expect, test } from 'vitest';
import { bureau } from '../bureau.ts';
import { rule } from '../matching/harness.ts';

test("a row is carried forward with its formulas' values, and both runs verify", async () => {
  const { call, file } = bureau();
  const [deal, amount] = [{ type: 'code' }, { type: 'decimal' }];
  const worked = { deal: { ...deal, formula: 'EXTRACT(ref, "\\d+")' }, amount: { ...amount, formula: 'mwh * 30' } };
  const model = {
    name: 'late',
    master: 'ours',
    sources: { ours: { fields: { ref: deal, mwh: amount, ...worked } }, theirs: { fields: { deal, amount } } },
    matchers: [
      {
        source: 'theirs',
        passes: [{ rules: [rule('exact_match', 'deal')] }],
        compare: [{ name: 'amount', master: 'amount' }],
      },
    ],
  };
  const runOn = (date, ours, theirs) =>
    call('runs.reconcile', {
      model: file('late.json', JSON.stringify(model)),
      date,
      files: [
        { source: 'ours', path: file('ours.csv', ['ref,mwh', ...ours]) },
        { source: 'theirs', path: file('theirs.csv', ['deal,amount', ...theirs]) },
      ],
    });
  await runOn('2026-06-01', ['T-1,10', 'T-2,20'], ['1,300']);
  const { matchers } = await runOn('2026-06-02', ['T-3,1'], ['2,600', '3,30']);
  expect(matchers[0].counts).toEqual({ reconciled: 2 });
  expect(await call('audit.verify', {})).toMatchObject({ ok: true });
});
