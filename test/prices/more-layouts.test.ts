import { expect, test } from 'vitest';
import { priceDesk, span } from './desk.ts';

const SPP = 'Interval,GMTIntervalEnd,Settlement Location,Pnode,LMP,MLC,MCC,MEC';
const stamp = (start: string, minutes: number) =>
  new Date(Date.parse(start) + minutes * 60_000)
    .toLocaleString('en-US', { timeZone: 'UTC', hourCycle: 'h23' })
    .replace(',', '');

test.each([
  ['2026-03-08', '06', 23],
  ['2026-11-01', '05', 25],
])("SPP's hours of %s end at their stamps", async (day, offset, hours) => {
  const desk = priceDesk();
  await desk.load('DA-LMP-SL.csv', [
    SPP,
    ...span(1, hours).map((n) => `,${stamp(`${day}T${offset}:00Z`, 60 * n)},HUB,P,${n},0,-${n},0`),
  ]);
  expect(await desk.stored()).toEqual({ [`HUB ${day}`]: span(1, hours) });
  expect(await desk.stored({ component: 'congestion' })).toEqual({ [`HUB ${day}`]: span(1, hours).map((n) => -n) });
});

test("SPP's five-minute prices are real-time", async () => {
  const desk = priceDesk();
  await desk.load('a.csv', [SPP, ...span(1, 12).map((n) => `,${stamp('2026-06-15T05:00Z', 5 * n)},HUB,P,${n},0,0,0`)]);
  expect(await desk.stored({ market: 'rt' })).toEqual({ 'HUB 2026-06-15': [6.5] });
});

test("a reply of ERCOT's API, with the repeated hour, a short row and more pages", async () => {
  const desk = priceDesk();
  const row = (hour, price, isRepeated) => ['2026-11-01', hour, 'HB', price, isRepeated];
  const reply = {
    _meta: { totalPages: 2 },
    data: [row('01:00', 1.125, false), row('02:00', 3, true), ['2026-11-01', '03:00', 'HB', 9], row('02:00', 2, false)],
    fields: ['deliveryDate', 'hourEnding', 'settlementPoint', 'settlementPointPrice', 'DSTFlag'].map((name) => ({
      name,
    })),
  };
  const outcome = JSON.stringify(await desk.load('reply.json', [JSON.stringify(reply)]));
  expect(outcome).toContain('one of 2 pages');
  expect(outcome).toContain('stops after 4 of 5 cells');
  expect(await desk.stored()).toEqual({ 'HB 2026-11-01': [1.125, 2, 3] });
});

test("NYISO's commitment prices are quarter hours that never replace dispatch prices", async () => {
  const desk = priceDesk();
  const report = (kind, minutes, count, price) => [
    `${kind} End Time Stamp,Zone Name,Zone PTID,${kind} Zonal LBMP,${kind} Zonal Price Version`,
    ...span(1, count).map((n) => `${stamp('2026-06-15T00:00Z', minutes * n)},WEST,1,${price(n)},1`),
  ];
  await desk.load(
    'dispatch.csv',
    report('RTD', 5, 12, () => 40),
  );
  await desk.load(
    'commitment.csv',
    report('RTC', 15, 8, (n) => n),
  );
  expect(await desk.stored({ interval: 15 })).toEqual({ 'WEST 2026-06-15': [2.5, 6.5] });
  expect(await desk.stored({ interval: 5 })).toEqual({ 'WEST 2026-06-15': [40] });
});

test.each([
  ['Interval,GMTIntervalEnd,Location,Pnode,LMP,MLC,MCC', /nearest is SPP's .*no column "Settlement Location"/],
  ['Delivery Day,Hour End,Settlement Pt,Settlement Pt Price', /nearest is ERCOT's "Day-ahead settlement/],
  ['Time,Name,PTID,LBMP ($/MWHr)', /nearest is NYISO's .*no column "Time Stamp"/],
  [`Create date,Node,Observation Date,${span(1, 25)}`, /nearest is the table of cleanse.*"Node identifier"/],
])('%s is refused with the nearest layout', (header, cause) =>
  expect(priceDesk().load('a.csv', [header])).rejects.toThrow(cause),
);
