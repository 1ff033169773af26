import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { demoSettlement } from '../../core/app/demo/settlement.ts';
import { ENERGY, sample, settlementDesk } from './desk.ts';

const DESK = { schedule: sample('schedule'), meter: sample('meter') };
const [RUN, MONTH] = [{ run: 1, matcher: 'iso' }, '2026-06-01'];
const hourOf = (code: string, hour = 18) => ({
  line: { charge_code: code },
  day: '2026-06-15',
  hour,
  start: 0,
  count: 100,
});

async function priced() {
  const desk = settlementDesk();
  await desk.prices(sample('prices-da'), sample('prices-rt'));
  return desk;
}

test('every line drills to the amounts of its calculation', async () => {
  const desk = await priced();
  const { lines } = await desk.calculate('pjm', { ...DESK, ftrs: sample('ftrs'), rates: sample('rates') });
  const drilled = [];
  for (const code of new Set(lines.map((line) => line.split(',')[2]))) {
    const { days } = await desk.call('drill.month', {
      of: { calculation: 1 },
      line: { charge_code: code },
      month: MONTH,
    });
    for (const { hour, amount } of days[0].hours)
      drilled.push(`2026-06-15,${hour},${code},${Number(amount).toFixed(2)}`);
  }
  const charged = (all: string[]) => all.filter((line) => !line.endsWith(',0.00')).sort();
  expect(charged(drilled)).toEqual(charged(lines));
  expect(charged(lines).length).toBeGreaterThan(100);
});

test("a term cites its row and both of a right's prices", async () => {
  const desk = await priced();
  await desk.calculate('pjm', { ...DESK, ftrs: sample('ftrs') });
  const { terms } = await desk.call('drill.terms', {
    of: { calculation: 1 },
    ...hourOf('2211'),
    node: 'WESTERN HUB to PECO',
  });
  expect(terms).toMatchObject([{ quantity: '-10', price: '3', amount: '-30', source: { file: 'ftrs.csv', line: 2 } }]);
  expect(terms[0].prices.map(({ node, publications }) => [node, publications])).toEqual([
    ['PECO', [{ import: 1, file: 'prices-da.csv', line: 36, minutes: 60, price: '2' }]],
    ['WESTERN HUB', [{ import: 1, file: 'prices-da.csv', line: 37, minutes: 60, price: '-1' }]],
  ]);
});

test('a missing meter row is a gap at every step', async () => {
  const desk = await priced();
  const meter = readFileSync(sample('meter'), 'utf8')
    .split('\n')
    .filter((line) => !line.includes(',18,'));
  await desk.reconcile('pjm', { ...DESK, meter, iso: sample('report') });
  const gap = { amount: null, lack: 'meter has no row for PECO LOAD' };
  const month = await desk.call('drill.month', { of: RUN, line: { charge_code: '1205' }, month: MONTH });
  expect([month, month.days[0], month.days[0].hours[17]]).toMatchObject([
    gap,
    { ...gap, theirs: '1260', difference: null },
    gap,
  ]);
  expect((await desk.call('drill.nodes', { of: RUN, ...hourOf('1205') })).nodes).toMatchObject([gap]);
  const { terms } = await desk.call('drill.terms', { of: RUN, ...hourOf('1205'), node: 'PECO' });
  expect(terms).toMatchObject([
    { ...gap, source: { absent: true, file: 'schedule.csv', line: 19 } },
    { quantity: '-100' },
  ]);
});

test('a calculation is stale once its missing prices come, and is made again from its stored files', async () => {
  const desk = settlementDesk();
  await desk.prices(sample('prices-da'));
  await desk.calculate('pjm', DESK, { by: 'day' });
  expect(await desk.call('drill.staleCalculations', {})).toEqual([]);
  await desk.prices(sample('prices-rt'));
  expect(await desk.call('drill.staleCalculations', {})).toMatchObject([{ calculation: 1, isLatest: true }]);
  expect(await desk.call('calculations.calculate', { model: 'pjm', again: 1 })).toMatchObject({
    calculation: 2,
    by: 'day',
    gaps: 0,
  });
  expect(await desk.call('drill.staleCalculations', {})).toMatchObject([{ calculation: 1, isLatest: false }]);
  expect(await desk.failures()).toEqual([]);
});

test.each([
  ['DA_awards_202606.csv', '', { source: 'schedule', toldBy: 'its name' }],
  ['actuals.csv', '', { source: 'meter', toldBy: 'its name' }],
  ['june.csv', '1', { source: 'meter', toldBy: 'its columns' }],
  ['june.csv', '', { doubt: ['schedule', 'meter'] }],
  ['schedule.csv', '1', { doubt: ['schedule', 'meter'] }],
])('%s with the interval "%s" is placed as %o', async (name, interval, placed) => {
  const desk = settlementDesk();
  const path = desk.file(name, [ENERGY, `2026-06-15,1,${interval},PECO,,LOAD,5`]);
  const files = [path, ...['ftrs', 'rates', 'report', 'prices-rt'].map(sample)].map((one) => ({ path: one }));
  expect(await desk.call('setup.guess', { files })).toMatchObject({
    model: 'pjm',
    files: [placed, { source: 'ftrs' }, { source: 'rates' }, { source: 'iso' }, { isPrices: true }],
  });
});

test('files that suit two markets say so, until prices tell which', async () => {
  const desk = settlementDesk();
  const guess = () => desk.call('setup.guess', { files: Object.values(DESK).map((path) => ({ path })) });
  const { model, rivals } = await guess();
  expect([model, ...rivals].sort()).toEqual(['ercot', 'pjm']);
  await desk.prices(sample('prices-da'));
  expect(await guess()).toMatchObject({ model: 'pjm', rivals: [] });
});

test.each([
  ['Hour', '06/15/2026 18,06/15/2026 22', '100,124,24,50,1200.00', ['24', '50']],
  ['Interval', '06/15/2026 17:05,06/15/2026 21:05', '100,124,24,50,100.00', ['2', '50']],
  ['Hour', '06/15/2026 18,06/15/2026 22', '100,124,24,50,7.00', ['', '']],
])('an MSRS report by %s at %s with %s has the quantity and price %o', async (time, stamps, figures, expected) => {
  const desk = settlementDesk();
  const file = desk.file('report.csv', [
    'Balancing Spot Market Energy Charges',
    'Customer Account:,Desk',
    'Start Date:,06/15/2026,End Date:,06/15/2026',
    '4000.01,4000.05,4000.06,3000.01,3000.02,3000.03,3000.04,1205.01',
    `Customer ID,EPT ${time} Ending,GMT ${time} Ending,DA MW,RT MW,Bal MW,RT Energy Price ($/MWh),Bal Energy Charge ($)`,
    `1,${stamps},${figures}`,
    'End of Report',
  ]);
  const { exceptions } = await desk.reconcile('pjm', { ...DESK, iso: file });
  const own = exceptions.find((row) => row.iso_amount !== '');
  expect([own.iso_quantity, own.iso_price]).toEqual(expected);
});

test("the demo's bill alone reveals its wrong hour", async () => {
  const desk = settlementDesk();
  await demoSettlement({ call: desk.call, file: desk.file, today: '2026-12-28', as() {}, random: () => 0 });
  const places = await Promise.all([0, 1, 2, 3, 4, 5, 6].map((row) => desk.call('drill.place', { of: RUN, row })));
  expect(places.flatMap((place) => place?.cause?.marked ?? [])).toEqual(
    Array(3).fill({ node: 'PECO', day: '2026-11-17', hour: 18 }),
  );
});
