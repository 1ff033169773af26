import { describe, expect, it } from 'vitest';
import { contractText } from '../../core/base/values/contract.ts';
import { readContract, readShownContract } from '../../core/base/values/contract-text.ts';
import { bureau } from '../bureau.ts';
import { fieldsOf, rule, run } from './harness.ts';

describe('a contract', () => {
  it.each([
    ['202701', 'european', '2027M01'],
    ['f27', 'european', '2027M01'],
    ['Q27', 'european', '2027M08'],
    ['Q127', 'european', '2027Q1'],
    ['Jan27-Feb27', 'european', '2027M01-2027M02'],
    ['Feb-27 - Apr-27', 'european', '2027M02-2027M04'],
    ['F27/H27', 'european', '2027Q1'],
    ['Jan 27 to Dec 28', 'european', '2027M01-2028M12'],
    ['Feb27-Jan28', 'european', '2027M02-2028M01'],
    ['Oct27-Mar28', 'european', 'Win-2027'],
    ['Oct27-Mar28', 'us-gas', '2027M10-2028M03'],
    ['Win-27', 'us-gas', '2027M11-2028M03'],
    ['Summer 27', 'us-gas', '2027M04-2027M10'],
    ['2027-02-01..2027-02-28', 'european', '2027M02'],
    ['2027-02-02..2027-02-28', 'european', '2027-02-02..2027-02-28'],
  ])('%s with %s seasons is %s, which reads back', (text, seasons, canonical) => {
    const value = readContract(text, seasons);
    expect(contractText(value)).toBe(canonical);
    expect([readContract(canonical, seasons), readShownContract(canonical)]).toEqual([value, value]);
  });

  it.each(['A27', 'Q01', 'Mar27-Jan27', 'Jan27-Cal28', 'Jan00-Jan69', '2027-01-05'])('is not %s', (text) => {
    expect(readContract(text)).toBeUndefined();
  });

  it('keeps the number that workspaces hold', () => {
    expect(['Jan-27', '2027Q2', 'Win-27', 'Cal-27'].map((text) => readContract(text))).toEqual([
      389185, 389235, 389334, 389196,
    ]);
  });

  it('is stripped into its months, however many', async () => {
    const side = fieldsOf({ term: 'contract' });
    const matcher = { source: 'b', passes: [{ rules: [rule('exact_match', 'term')] }], post: [rule('strip', 'term')] };
    const model = { name: 'm', master: 'a', seasons: 'us-gas', sources: { a: side, b: side }, matchers: [matcher] };
    const months = Array.from({ length: 35 }, (_, at) => `${2027 + Math.floor(at / 12)}-${(at % 12) + 1}`);
    const rows = (terms) => terms.map((term) => ({ term }));
    const ours = ['Jan27-Sep28', 'Oct28-Mar29', 'Sum-29', 'Win-29', '2029-11-02..2029-11-03'];
    const { statuses } = await run(model, rows(ours), rows(months));
    expect(statuses('master')).toEqual([...Array(3).fill('reconciled'), ...Array(2).fill('unmatched_internal')]);
  });

  it.each([
    ['a column', { type: 'date', column: 'on', optional: true }],
    ['a formula', { type: 'date', formula: 'on + 0', optional: true }],
  ])('is counted from a trade date that is %s, and the run verifies', async (_, traded) => {
    const { call, file, path, records } = bureau();
    const fields = {
      id: { type: 'code' },
      term: { type: 'contract', of: 'traded' },
      traded,
      ...(traded.formula && { on: { type: 'date', optional: true } }),
      days: { type: 'text', formula: 'START(term) & " " & END(term) & " " & (term < MONTH(END(term) + 31))' },
    };
    const matchers = [{ source: 'b', passes: [{ rules: [rule('exact_match', 'id term')] }] }];
    const model = file(
      'm.json',
      JSON.stringify({ name: 'm', master: 'a', sources: { a: { fields }, b: { like: 'a' } }, matchers }),
    );
    const deals = file('deals.csv', [
      'id,term,on',
      'A,Next Day,2027-01-12',
      'B,next-day,2027-01-15',
      'C,Bal Month,2027-01-15',
      'D,BALMO,2027-01-31',
      'E,Nov27-Mar29,',
      'F,Next Day,',
    ]);
    await call('runs.reconcile', {
      model,
      files: ['a', 'b'].map((source) => ({ source, path: deals })),
      out: path('out'),
    });
    expect(records('out/reconciled.csv').map((row) => [row.a_term, row.a_days])).toEqual([
      ['2027-01-13..2027-01-13', '2027-01-13 2027-01-13 TRUE'],
      ['2027-01-16..2027-01-19', '2027-01-16 2027-01-19 TRUE'],
      ['2027-01-16..2027-01-31', '2027-01-16 2027-01-31 TRUE'],
      ['2027M02', '2027-02-01 2027-02-28 TRUE'],
      ['2027M11-2029M03', '2027-11-01 2029-03-31 TRUE'],
    ]);
    expect(records('out/exceptions.csv')[0].reason).toContain('needs the trade date in traded');
    expect(await call('audit.verify', {})).toMatchObject({ ok: true });
  });
});
