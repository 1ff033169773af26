import { describe, expect, it } from 'vitest';
import { UNMATCHED_EXTERNAL, UNMATCHED_INTERNAL } from '../../core/engine/matching/result.ts';
import { checkWithTwin } from '../../core/engine/twin/check.ts';
import { fieldsOf, rule, run } from '../matching/harness.ts';

const side = fieldsOf({ value: 'decimal' });
const modelOf = (whenSeveral, value = '5') => ({
  name: 'near',
  master: 'ours',
  sources: { ours: side, theirs: side },
  matchers: [
    {
      source: 'theirs',
      passes: [{ name: 'near', whenSeveral, rules: [rule('within', 'value', { value })] }],
      compare: [{ name: 'value', master: 'value', tolerance: '100' }],
      impact: ['value'],
    },
  ],
});
const rows = (...values) => values.map((value) => ({ value }));

/** The lines are: 10 with 11, 12 with 13, 50 with 51, then 90 and 99 alone. */
async function differencesAfter(change, whenSeveral = 'pair') {
  const { plan, whole, result, options } = await run(modelOf(whenSeveral), rows(10, 12, 50, 90), rows(11, 13, 51, 99));
  change(result);
  return checkWithTwin(plan, whole, options).join('\n');
}

function repair(result, matchers, gaps) {
  result.matcher.set(matchers);
  result.gaps[0].units.set(gaps);
  result.impact.units.set(gaps.map((gap) => gap * 100));
}

describe('the twin', () => {
  it('accepts another assignment that cannot be added to', async () => {
    expect(await differencesAfter((result) => repair(result, [1, 0], [3, -1]))).toBe('');
  });

  it.each([
    [
      'a pair that fails the rules',
      (result) => repair(result, [0, 2, 1], [1, 39, -37]),
      'ours.csv:3 is stored with other rows',
    ],
    ['a row that is used twice', (result) => repair(result, [0, 0], [1, -1]), 'theirs.csv:2 is in 2 stored results'],
    ['a lost row', (result) => result.lineCount--, 'theirs.csv:5 is in 0 stored results'],
    ['a wrong gap', (result) => result.gaps[0].units[0]++, 'gaps [["2"]], but the replay gives [["1"]]'],
    ['a wrong impact', (result) => result.impact.units[3]++, 'impact "-89.99", but the replay gives "-90"'],
    ['a wrong pass', (result) => (result.pass[0] = 0), 'pass "", but the replay gives "near"'],
    ['a wrong status', (result) => (result.status[3] = UNMATCHED_EXTERNAL), 'status "unmatched_external"'],
  ])('finds %s', async (_, change, difference) => {
    expect(await differencesAfter(change)).toContain(difference);
  });

  it('finds a pair that could still be made', async () => {
    const { whole, result, options } = await run(modelOf('pair'), rows(10), rows(16));
    const { plan } = await run(modelOf('pair', '6'), rows(10), rows(16));
    expect(result.status[0]).toBe(UNMATCHED_INTERNAL);
    expect(checkWithTwin(plan, whole, options)[0]).toContain('but the replay gives "reconciled"');
  });

  it('finds a partial row that is wrongly counted as unmatched', async () => {
    expect(await differencesAfter((result) => (result.loose[0] = 1), 'review')).toContain('count as unmatched');
  });
});
