import { describe, expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';
import { converted } from './read.ts';
import { fix, x12 } from './samples.ts';

/** The counts from reconciling a statement with the expected charges. */
async function statement(content, expected) {
  const desk = bureau();
  const files = [
    { source: 'expected', path: desk.file('ours.csv', ['operating_day,charge_code,amount', ...expected]) },
    { source: 'iso', path: desk.file('theirs.dat', content) },
  ];
  return (await desk.call('runs.reconcile', { model: 'statement', files })).matchers[0].counts;
}

describe('FIX', () => {
  const report = (fields) => fix(`35=AE 571=R1 55=NG 32=10 31=0.1 ${fields}`.split(' '));
  const LEGS = '555=2 600=NG 610=202607 624=1 687=10 637=3.1 600=NG 610=202608 624=2 623=2 637=3';
  const terms = ({ rows }) =>
    rows.map(({ side, quantity, contract, price }) => [side, quantity, contract, price].join());

  test.each([
    ['487=0 150=F', 'New'],
    ['487=0 150=H', 'Cancel'],
    ['54=1 150=H', 'Cancel'],
    ['150=G', 'Replace'],
  ])('%s is %s', async (fields, action) => expect((await converted(report(fields))).rows).toMatchObject([{ action }]));

  test("a side's own quantity stands, in FIXML too", async () => {
    expect(terms(await converted(report('552=2 54=1 1009=4 54=2')))).toEqual(['Buy,4,,0.1', 'Sell,10,,0.1']);
    const fixml =
      '<FIXML><TrdCaptRpt RptID="R" ExecTyp="H" LastQty="10" LastPx="3"><RptSide SideQty="4"/></TrdCaptRpt></FIXML>';
    expect((await converted(fixml)).rows).toMatchObject([{ quantity: '4', action: 'Cancel' }]);
  });

  test("a spread gives a row for each leg, in each side's share and direction", async () => {
    expect(terms(await converted(report(`${LEGS} 552=2 54=1 54=2 1009=4`)))).toEqual([
      'Buy,10,202607,3.1',
      'Sell,20,202608,3',
      'Sell,4,202607,3.1',
      'Buy,8,202608,3',
    ]);
  });

  test('a spread stays whole if a leg has no price, or if its legs are reported too', async () => {
    for (const [log, why] of [
      [report(`${LEGS.replace(' 637=3.1', '')} 54=1`), 'each leg'],
      [report(`442=3 ${LEGS} 54=1`) + report('442=2 54=1'), 'report_type'],
    ]) {
      const read = await converted(log);
      expect([terms(read)[0], read.warnings]).toEqual(['Buy,10,,0.1', [expect.stringContaining(why)]]);
    }
  });

  test('the checksum is of the bytes, in any encoding', async () => {
    const sent = Buffer.from(fix(['35=AE', '571=R1', '32=1', '31=3', '54=1', '1=Société'], 'latin1'), 'latin1');
    const options = { encoding: 'windows-1252' };
    expect((await converted(sent, options)).rows).toMatchObject([{ account: 'Société' }]);
    expect((await converted(report('1=Société'))).rows).toMatchObject([{ account: 'Société' }]);
    sent[sent.indexOf(0xe9)]++;
    expect((await refusalOf(converted(sent, options))).cause).toContain('checksum');
  });
});

describe('X12', () => {
  test('an 867 gives the unit, the role and the end of the day', async () => {
    const first = ['PTD*PM', 'REF*JH*S', 'QTY*QD*15', 'MEA**MU*40', 'MEA*AA*PRQ*15*KH>1', 'DTM*582*20260601*2359*ED'];
    const { rows, warnings } = await converted(x12(867, ['BPT*00*R', ...first, 'PTD*PM', 'REF*MT*K1MON', 'QTY*QD*2']));
    expect(rows).toMatchObject([
      { unit: 'KH', role: 'S', interval_end: '2026-06-01 24:00-04:00' },
      { unit: 'K1', role: '' },
    ]);
    expect(warnings).toEqual([expect.stringContaining('role')]);
  });

  test("a statement takes each coded charge apart, and the rest of a line under the line's code", async () => {
    const invoice = x12(810, [
      'BIG*20260601*I1',
      'DTM*150*20260501',
      'IT1*1*****SV*ELECTRIC',
      'SAC*C**EU*BAS001*1000',
      'SAC*A**EU*DSC001*200',
      'SAC*N**EU*INFO*999',
      'IT1*2*10*KH*2**SV*ENERGY',
      'SAC*C*D240***500',
      'TXI*ST*1.5',
      'TDS*3750',
      'SAC*C**EU*LATE*300',
    ]);
    const expected = ['BAS001,10', 'DSC001,-2', 'ENERGY,21.5', 'D240,5', 'LATE,3'].map((row) => `2026-05-01,${row}`);
    expect(await statement(invoice, expected)).toEqual({ reconciled: 5 });
    expect((await converted(invoice)).rows.map(({ amount }) => amount)).toEqual(['8', '26.5']);
  });
});

describe('PJM reports', () => {
  const report = (...rows) =>
    ['Report', 'Customer Account:,Desk', 'Start Date:,11/01/2026', ...rows, 'End of Report'].join('\n');
  const HEADER = 'Customer ID,EPT Interval Ending,GMT Interval Ending,MW,Note';

  test('an interval is in its ordinal hour, and a month is its first day', async () => {
    const times = ['01:00,11/01/2026 05:00', '01:05,11/01/2026 06:05', '24:00,11/02/2026 05:00'];
    const { rows } = await converted(report(HEADER, ...times.map((time) => `1,11/01/2026 ${time},1,`)));
    expect(rows.map((row) => row.hour_ending)).toEqual(['1', '3', '25']);
    expect((await converted(report('Customer ID,Month', '1,"May, 2026"'))).rows[0].operating_day).toBe('2026-05-01');
  });

  test('a long row is invalid, and a header in another order is refused', async () => {
    const row = (mw) => `1,11/01/2026 01:00,11/01/2026 05:00,${mw},`;
    const { rows } = await converted(report(HEADER, row(1), row('1,200'), row(2)));
    expect(rows.map((own) => own.invalid_reason !== '')).toEqual([false, true, false]);
    const moved = report(HEADER, row(1), HEADER.replace('MW,Note', 'Note,MW'));
    expect(await refusalOf(converted(moved))).toMatchObject({ code: 'import.secondHeader', line: 6 });
  });

  test('a month-to-date bill gives a row for each day', async () => {
    const bill = report('CHARGES,ADJ,NAME,SOURCE,Total ($),11/01/2026,11/02/2026', '1200,,Energy,,30,10,20');
    const expected = ['2026-11-01,1200,10', '2026-11-02,1200,20'];
    expect(await statement(bill.replace('Report', 'Month-to-Date Bill'), expected)).toEqual({ reconciled: 2 });
  });
});
