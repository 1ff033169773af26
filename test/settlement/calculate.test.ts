import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { latestByDay } from '../../core/recon/calculated/by-day.ts';
import Database from 'better-sqlite3';
import { refusalOf } from '../bureau.ts';
import { ENERGY, sample, settlementDesk } from './desk.ts';

const [schedule, meter] = [sample('schedule'), sample('meter')];

async function pjmDesk() {
  const desk = settlementDesk();
  await desk.prices(sample('prices-da'), sample('prices-rt'));
  return desk;
}

test('the sample day comes to the figures worked by hand, and is stored, exported and verified', async () => {
  const desk = await pjmDesk();
  const made = await desk.calculate(
    'pjm',
    { schedule, meter, ftrs: sample('ftrs'), rates: sample('rates') },
    { by: 'day' },
  );
  const due = { 1100: 9600, 1200: 88000, 1205: 840, 1210: 4800, 1215: 40, 1220: 1200, 1225: 10, 1301: 605, 2211: -480 };
  expect(made.lines).toEqual(Object.entries(due).map(([code, amount]) => `2026-06-15,${code},${amount}.00`));
  expect(made).toMatchObject({ calculation: 1, total: '104615.00', gaps: 0, warnings: [] });
  expect((await desk.calculate('pjm', { schedule }, { whatIf: true })).calculation).toBeNull();
  await desk.call('prices.withdraw', { import: 1, reason: 'replaced' });
  await desk.call('calculations.export', { calculation: 1, out: desk.path('again.csv') });
  expect(desk.read('again.csv').map(String)).toEqual(made.lines);
  expect(await desk.call('calculations.list', {})).toHaveLength(1);
  expect(await desk.failures()).toEqual([]);
});

test('each line and day has the figure of the latest calculation that covers it', async () => {
  const desk = await pjmDesk();
  await desk.calculate('pjm', { schedule, meter, ftrs: sample('ftrs') });
  await desk.calculate('pjm', { schedule });
  const db = new Database(desk.workspacePath, { readonly: true });
  const days = await latestByDay(db, '2026-06-01', '2026-06-30');
  db.close();
  const shown = days.map(({ keys, amount, calculation }) => `${keys.charge_code} ${amount} ${calculation}`);
  expect(shown).toEqual(expect.arrayContaining(['1200 88000 2', '1205 null 2', '2211 -480 1']));
  expect(days).toHaveLength(7);
});

test('the warnings name gaps, invalid and idle rows, and empty days; a file given twice counts once', async () => {
  const desk = await pjmDesk();
  const rows = [ENERGY, '2026-06-15,1,,ELSEWHERE,,LOAD,1', '2026-06-15,2,,PECO,,INC,1', '2026-06-15,3,,PECO,,PATH,1'];
  const { warnings, total, gaps } = await desk.calculate(
    'pjm',
    { meter: [rows, rows] },
    { period: '2026-06-15..2026-06-17' },
  );
  expect([total, gaps]).toEqual([null, 6]);
  for (const text of [
    /price at "ELSEWHERE" is not stored. First met at f0.csv:2. Import/,
    /1 row of meter is in no charge: f0.csv:3/,
    /f0.csv:4: a PATH or UTC needs a sink/,
    /meter has no rows at all on 2026-06-16 to 2026-06-17/,
    /f1.csv repeats f0.csv/,
  ])
    expect(warnings.join('\n')).toMatch(text);
});

test("Data Miner's metered load and an 867's interval usage are meters", async () => {
  const desk = await pjmDesk();
  const load = [
    'datetime_beginning_utc,datetime_beginning_ept,nerc_region,mkt_region,zone,load_area,mw,is_verified',
    '6/15/2026 4:00:00 AM,6/15/2026 12:00:00 AM,RFC,MIDATL,PE,PE,10.5,True',
  ];
  expect((await desk.calculate('pjm', { meter: load })).lines[0]).toBe('2026-06-15,1,1205,336.00');

  const reading = (time) => `QTY*QD*500*KH~DTM*582*20260615*${time}*ED`;
  const body = [
    'BPT*00*R1*20260616*C1',
    'REF*12*123',
    'PTD*SU',
    'QTY*QD*1500*KH',
    'PTD*PM',
    ...['0030', '0100', '0130'].map(reading),
  ];
  const head =
    'ISA*00*          *00*          *ZZ*SENDER         *ZZ*RECEIVER       *260616*1200*U*00401*000000001*0*T*>';
  const usage = [
    head,
    'GS*PT*S*R*20260616*1200*1*X*004010',
    'ST*867*0001',
    ...body,
    'SE*13*0001',
    'GE*1*1',
    'IEA*1*000000001',
    '',
  ];
  const model = JSON.parse(readFileSync('assets/models/pjm.json', 'utf8'));
  Object.assign(model, { name: 'mine' }).mappings.account_nodes = { 123: 'PECO' };
  const { lines } = await desk.calculate(desk.file('mine.json', JSON.stringify(model)), {
    meter: desk.file('usage.edi', usage.join('~')),
  });
  expect(lines.slice(0, 3)).toEqual(['2026-06-15,1,1205,32.00', '2026-06-15,2,1205,', '2026-06-15,3,1205,0.00']);
  expect(await desk.failures()).toEqual([]);
});

test('ercot prices each 15 minutes, on the hour that is repeated too', async () => {
  const desk = settlementDesk();
  await desk.prices(
    [
      'DeliveryDate,HourEnding,SettlementPoint,SettlementPointPrice,DSTFlag',
      '11/01/2026,02:00,LZ_NORTH,99,N',
      '11/01/2026,02:00,LZ_NORTH,25,Y',
    ],
    [
      'DeliveryDate,DeliveryHour,DeliveryInterval,SettlementPointName,SettlementPointType,SettlementPointPrice,DSTFlag',
      ...[20, 30, 40, 110].map((price, at) => `11/01/2026,2,${at + 1},LZ_NORTH,LZ,${price},Y`),
    ],
  );
  const { lines, total } = await desk.calculate(
    'ercot',
    {
      schedule: [ENERGY, '2026-11-01,3,,LZ_NORTH,,LOAD,40', '2026-11-01,3,,LZ_NORTH,,SALE,4'],
      meter: [ENERGY, ...[9, 10, 11, 12].map((mwh, at) => `2026-11-01,3,${at + 1},LZ_NORTH,,LOAD,${mwh}`)],
    },
    { by: 'day' },
  );
  // 9 MWh were bought for each quarter, which leaves 0 × 20 + 1 × 30 + 2 × 40 + 3 × 110.
  expect(lines).toEqual(['2026-11-01,DAEPAMT,1000.00', '2026-11-01,DAESAMT,-100.00', '2026-11-01,RTEIAMT,440.00']);
  expect([total, await desk.failures()]).toEqual(['1340.00', []]);
});

test('what cannot be calculated is refused, and nothing is stored', async () => {
  const desk = settlementDesk();
  const causeOf = async (...call: Parameters<typeof desk.calculate>) =>
    (await refusalOf(desk.calculate(...call))).cause;
  expect(await causeOf('trades', { schedule })).toContain('calculates nothing');
  expect(await causeOf('pjm', {})).toContain('nothing to calculate');
  expect(await causeOf('pjm', { iso: schedule })).toContain('"iso"');
  expect(await causeOf('pjm', { schedule }, { period: '2026-13' })).toContain('is not a period');
  expect((await refusalOf(desk.reconcile('pjm', { expected: schedule, iso: schedule }))).code).toBe('run.calculated');
  expect(await desk.call('calculations.list', {})).toEqual([]);
});

test("a calculated master's own formula fields are worked out", async () => {
  const desk = await pjmDesk();
  const model = JSON.parse(readFileSync('assets/models/pjm.json', 'utf8'));
  model.sources.expected.fields.hourly = { type: 'decimal', places: 2, formula: 'amount / hours' };
  model.calculation.output.columns.push('hourly');
  const path = desk.file('mine.json', JSON.stringify({ ...model, name: 'mine' }));
  expect((await desk.calculate(path, { schedule, meter }, { by: 'day' })).lines[0]).toBe(
    '2026-06-15,1200,88000.00,3666.67',
  );
  await desk.reconcile(path, { schedule, meter, iso: sample('report') });
  expect(await desk.failures()).toEqual([]);
});
