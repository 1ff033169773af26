import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { forSeeds } from '../seed.ts';
import { ENERGY, sample, settlementDesk } from './desk.ts';
import { changed, deskFiles, deskWith, dice, madeUpHours, priceFile, statementOf } from './made-up-market.ts';

const NODES = ['PECO', 'BRUNNER'];
const isAt = (node: string, day: number, hour: number) => (one) =>
  one.node === node && one.day === day && one.hour === hour;
const AT = isAt('PECO', 2, 18);
const FOUND = { node: 'PECO', operatingDay: '2026-06-02', hourEnding: 18, mwh: '90.000' };
const withPrices = (rt: number[], days = 2, picks = AT) =>
  changed(madeUpHours(dice(1), days, NODES), picks, (one) => (one.prices.rt = rt));
const misread = (hours, mwh = 90) => changed(hours, AT, (one) => (one.metered += mwh));
const causesOf = (items) => items.map(({ key, cause }) => `${key.charge_code} ${cause}`);

test.each(['month', 'day', 'hour'])('one misread hour is found from a statement by the %s', async (grain) => {
  const hours = withPrices([4000, 2500, -700]);
  const desk = await deskWith(hours);
  const items = await desk.breaksAgainst(statementOf(misread(hours), grain));
  const evidence = 'PJM has 90 MWh more at PECO on 2 June, hour 18: $5,220.00 over three lines';
  expect(items).toMatchObject(Array(3).fill({ cause: 'quantity', finding: FOUND, evidence }));
  expect((await desk.call('breaks.show', { id: items[0].id })).jointWith).toHaveLength(2);
  expect(await desk.failures()).toEqual([]);
});

test('a line within its tolerance is no break, and a copy of the model finds the hour too', async () => {
  const hours = withPrices([4000, 2500, 1]);
  const desk = await deskWith(hours);
  const pjm = readFileSync(new URL('../../assets/models/pjm.json', import.meta.url), 'utf8');
  const copy = desk.file(
    'mine.json',
    JSON.stringify({ ...JSON.parse(pjm.replaceAll('"1205"', '"77"')), name: 'mine' }),
  );
  const bill = statementOf(misread(hours, -90), 'month').map((line) => line.replace(/^1205/, '77'));
  expect(await desk.breaksAgainst(bill, copy)).toMatchObject(Array(2).fill({ finding: { ...FOUND, mwh: '-90.000' } }));
});

test('an hour in which the desk has no row at the node is found, and so is each of two in hourly reports', async () => {
  const hours = changed(withPrices([4000, 2500, -700]), AT, (one) => (one.metered = one.scheduled = 0));
  const desk = await deskWith(hours);
  const billed = changed(misread(hours), isAt('BRUNNER', 1, 3), (one) => (one.metered -= 40));
  const items = await desk.breaksAgainst(
    statementOf(billed, 'hour'),
    'pjm',
    deskFiles(hours.filter((one) => !AT(one))),
  );
  expect(new Set(items.map(({ finding }) => Object.values(finding).join(' ')))).toEqual(
    new Set(['PECO 2026-06-02 18 90.000', 'BRUNNER 2026-06-01 3 -40.000']),
  );
});

test('where two node-hours fit, both are listed and neither is named, to us or in a package', async () => {
  const hours = withPrices([4000, 2500, -700], 2, (one) => AT(one) || isAt('BRUNNER', 1, 3)(one));
  const desk = await deskWith(hours);
  const [item] = await desk.breaksAgainst(statementOf(misread(hours), 'month'));
  expect(item).toMatchObject({ cause: null, finding: null });
  expect(item.evidence).toMatch(/^2 node-hours would each explain the gap.*BRUNNER on 1 June, hour 3/);
  const { summary } = await desk.call('disputes.package', {
    about: { breaks: { ids: [item.id] } },
    out: desk.path('a.zip'),
  });
  expect(summary).toMatch(/Our amounts by day.*2026-06-30/s);
  expect(summary).not.toMatch(/PECO|BRUNNER/);
});

test('one line alone names no hour, and a wrong schedule is not called a wrong meter', async () => {
  const hours = withPrices([4000, 0, 0]);
  const desk = await deskWith(hours);
  expect(await desk.breaksAgainst(statementOf(hours, 'month', { 1205: 500_000 }))).toMatchObject([
    { cause: null, evidence: expect.stringContaining('no second line bears it out') },
  ]);
  const billed = changed(hours, isAt('PECO', 1, 5), (one) => (one.scheduled += 900));
  const items = await desk.breaksAgainst(statementOf(billed, 'day'));
  expect(items.map(({ cause }) => cause)).toEqual(Array(6).fill(null));
  expect(items[1].evidence).toContain('check its schedule');
});

test('a figure that looks like ours with its sign turned is given no such cause', async () => {
  const hours = madeUpHours(dice(2), 1, NODES);
  const bill = statementOf(hours, 'month').map((line) => line.replace('1200,,Charge,,', '1200,,Charge,,-'));
  expect(await (await deskWith(hours)).breaksAgainst(bill)).toMatchObject([
    { cause: null, evidence: expect.stringContaining('No explanation fits') },
  ]);
});

test('earlier prices are found whatever the order of import, and across the files of several days', async () => {
  const first = madeUpHours(dice(3), 3, NODES);
  const isRevised = (one) => one.node === 'PECO' && one.hour === 7 && one.day < 3;
  const revised = changed(first, isRevised, (one) => (one.prices.da[1] += 300));
  const desk = await deskWith(first.filter(({ day }) => day === 1));
  await desk.prices(priceFile(revised.filter(isRevised), 'da', 2));
  await desk.prices(
    ...['da', 'rt'].map((market) =>
      priceFile(
        first.filter(({ day }) => day > 1),
        market,
      ),
    ),
  );
  const against = (grain) => desk.breaksAgainst(statementOf(first, grain), 'pjm', deskFiles(first));
  expect((await against('day')).map(({ cause, finding }) => [cause, finding])).toEqual([
    ['price_version', { import: 1 }],
    ['price_version', { import: 4 }],
  ]);
  const [item] = await against('month');
  expect(item).toMatchObject({ cause: 'price_version', finding: { import: 4 } });
  const { summary } = await desk.call('disputes.package', {
    about: { breaks: { ids: [item.id] } },
    out: desk.path('a.zip'),
  });
  expect(summary).toMatch(/Revised prices.*PECO.*import 3.*import 1/s);
  expect(summary).not.toContain('BRUNNER');
});

test('earlier prices that come near one line by chance, and miss the others, are no cause', async () => {
  const first = changed(withPrices([4000, 2500, -700]), AT, (one) => (one.metered = one.scheduled + 100));
  const revised = changed(first, AT, (one) => (one.prices.rt = [4500, 3000, -200]));
  const desk = await deskWith(first);
  await desk.prices(priceFile(revised.filter(AT), 'rt', 2));
  expect(causesOf(await desk.breaksAgainst(statementOf(revised, 'month', { 1225: -49_800 })))).toEqual(['1225 null']);
  const near = await desk.breaksAgainst(statementOf(first, 'month', { 1225: 200 }));
  expect(causesOf(near)).toEqual(['1205 price_version', '1215 price_version', '1225 price_version']);
});

test("ERCOT's one line names an hour only if the statement's quantity bears it out", async () => {
  const desk = settlementDesk();
  await desk.prices([
    'DeliveryDate,DeliveryHour,DeliveryInterval,SettlementPointName,SettlementPointType,SettlementPointPrice,DSTFlag',
    ...[1, 2, 3, 4].map((interval) => `06/15/2026,1,${interval},HB_NORTH,HU,30,N`),
  ]);
  const meter = ['operating_day,hour_ending,node,kind,mwh', '2026-06-15,1,HB_NORTH,LOAD,100'];
  for (const [quantity, cause] of [
    [110, 'quantity'],
    [100, 'determinants'],
  ]) {
    const iso = [
      'operating_day,hour_ending,charge_code,quantity,price,amount',
      `2026-06-15,1,RTEIAMT,${quantity},30,3300`,
    ];
    await desk.reconcile('ercot', { meter, iso });
    expect((await desk.call('breaks.list', {})).items).toMatchObject([{ cause }]);
  }
});

test("a statement's own quantity and price split the gap, to the cent", async () => {
  const desk = settlementDesk();
  await desk.prices(sample('prices-rt'));
  const rows = (mwh) => [ENERGY, `2026-06-15,1,,PECO,,LOAD,${mwh}`];
  const iso = ['operating_day,hour_ending,charge_code,quantity,price,amount', '2026-06-15,1,1205,12,33.5,402.25'];
  for (const [metered, finding] of [
    [110, { quantity: '64.00', price: '18.00', other: '0.25' }],
    [100, { quantity: '384.00', price: '18.00', other: '0.25' }],
  ] as const) {
    await desk.reconcile('pjm', { schedule: rows(100), meter: rows(metered), iso });
    expect((await desk.call('breaks.list', {})).items).toMatchObject([{ cause: 'determinants', finding }]);
  }
});

test('a package brings the whole finding, with its terms and their sources, and no other node', async () => {
  const hours = withPrices([4000, 2500, -700]);
  const desk = await deskWith(hours);
  const [{ id }] = await desk.breaksAgainst(statementOf(misread(hours), 'month'));
  const made = await desk.call('disputes.package', { about: { breaks: { ids: [id] } }, out: desk.path('a.zip') });
  expect(made).toMatchObject({
    count: 3,
    partners: 2,
    amount: '5220.00',
    party: 'PJM',
    isUnnamed: false,
    warnings: [],
  });
  expect(made.summary).toMatch(/90 MWh more at PECO.*3,600\.00.*meter: f3\.csv, line 84.*import 2: f1\.csv, line 84/s);
  expect(made.summary).not.toContain('BRUNNER');
});

test('a stated cause is always the planted one', { timeout: 600_000 }, async () => {
  let named = 0;
  await forSeeds(3, async (seed) => {
    const roll = dice(seed);
    const first = madeUpHours(roll, 4, NODES);
    const anyHour = () => {
      const one = first[roll(0, first.length - 1)];
      return { one, picks: isAt(one.node, one.day, one.hour), mwh: roll(1, 300) * (roll(0, 1) ? 1 : -1) };
    };
    const { picks: isRevised } = anyHour();
    const hours = changed(
      first,
      isRevised,
      (one) => (one.prices.rt = one.prices.rt.map((price) => price + roll(50, 900))),
    );
    const desk = await deskWith(first);
    await desk.prices(priceFile(hours.filter(isRevised), 'rt', 2));
    await desk.prices(priceFile(first, 'rt', 1, 7), priceFile(madeUpHours(roll, 4, NODES), 'rt', 2, 7));
    const wrongMeter = (of, { picks, mwh } = anyHour()) => changed(of, picks, (one) => (one.metered += mwh));
    const fault = anyHour();
    const { node, day, hour } = fault.one;
    const gaps = { 1205: roll(-500_000, 500_000), 1215: roll(-50_000, 50_000), 1225: roll(-9000, 9000) };
    const [one, other] = [anyHour(), anyHour()];
    const planted = [
      [
        wrongMeter(hours, fault),
        {},
        { node, operatingDay: `2026-06-0${day}`, hourEnding: hour, mwh: `${fault.mwh}.000` },
      ],
      [first, {}, { import: 2 }],
      [hours, gaps],
      [hours, { 1205: gaps[1205] }],
      [changed(hours, one.picks, (own) => (own.scheduled += 100 * one.mwh))],
      [changed(hours, one.picks, (own) => (own.prices.rt[1] += 700))],
      ...(one.one === other.one ? [] : [[wrongMeter(wrongMeter(hours, one), other)]]),
    ] as const;
    for (const [billed, extra, finding] of planted) {
      const items = await desk.breaksAgainst(statementOf(billed, 'month', extra));
      for (const item of items.filter(({ cause }) => cause !== null)) {
        expect(item.finding, causesOf(items).join()).toEqual(finding);
        named++;
      }
    }
  });
  expect(named).toBeGreaterThan(5);
});
