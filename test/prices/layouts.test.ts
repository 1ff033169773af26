import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { priceDesk, span } from './desk.ts';

/** In each file below, an hour's price is its ordinal number unless the test says otherwise. */

const [SPRING, AUTUMN] = ['2026-03-08', '2026-11-01'];
const SPRING_ENDINGS = [1, 2, ...span(4, 24)];
const AUTUMN_ENDINGS = [1, 2, ...span(2, 24)];
const two = (number: number) => String(number).padStart(2, '0');
const after = (instant: string, minutes: number) => new Date(Date.parse(instant) + minutes * 60_000);
const american = (date: Date, timeZone: string) => date.toLocaleString('en-US', { timeZone }).replace(',', '');

describe('PJM', () => {
  test.each([
    [SPRING, '05', 23],
    [AUTUMN, '04', 25],
  ])('hours beginning on %s, by UTC or by the order of the local stamps', async (day, offset, hours) => {
    for (const [column, zone] of [
      ['utc', 'UTC'],
      ['ept', 'America/New_York'],
    ]) {
      const desk = priceDesk();
      await desk.load('lmps.csv', [
        `datetime_beginning_${column},pnode_id,pnode_name,system_energy_price_da,total_lmp_da,congestion_price_da`,
        ...span(1, hours).map(
          (n) => `${american(after(`${day}T${offset}:00Z`, 60 * (n - 1)), zone)},7,Hub,99,${n},-${n}`,
        ),
      ]);
      expect(await desk.stored()).toEqual({ [`HUB ${day}`]: span(1, hours) });
      expect(await desk.stored({ component: 'congestion' })).toEqual({ [`HUB ${day}`]: span(1, hours).map((n) => -n) });
    }
  });

  test('five-minute prices give a mean rounded half up, and an hour with intervals missing is marked', async () => {
    const desk = priceDesk();
    const row = (n: number) =>
      `${after('2026-06-15T04:00Z', 5 * n).toISOString()},HUB,${n === 0 ? '0.00006' : n < 12 ? 0 : n}`;
    const { findings } = await desk.load('lmps.csv', [
      'datetime_beginning_utc,pnode_name,total_lmp_rt',
      ...span(0, 13).map(row),
    ]);
    expect(await desk.stored({ market: 'rt' })).toEqual({ 'HUB 2026-06-15': [0.00001, 12.5] });
    expect(findings.filter(({ kind }) => kind === 'incomplete').map(({ hour }) => hour)).toEqual([2]);
  });

  test('nodes that share a name are in conflict until their ids part them', async () => {
    const lines = [
      'datetime_beginning_utc,pnode_id,pnode_name,total_lmp_da',
      ...[1, 2].map((id) => `2026-06-15T04:00,${id},BUS,${id}`),
    ];
    expect(await priceDesk().load('lmps.csv', lines)).toMatchObject({
      conflicts: 1,
      warnings: expect.arrayContaining([expect.stringContaining('--node-ids')]),
    });
    const desk = priceDesk();
    await desk.load('lmps.csv', lines, { nodeIds: true });
    expect(await desk.stored()).toEqual({ 'BUS 1 2026-06-15': [1], 'BUS 2 2026-06-15': [2] });
  });
});

describe('MISO', () => {
  const hours = span(1, 24).map((hour) => `HE ${hour}`);
  const table = [`Node,Type,Value,${hours}`, `X.HUB,Hub,MCC,${span(1, 24).fill(-0.5)}`, `X.HUB,Hub,LMP,${span(1, 24)}`];

  test('the day and market come from the title, and every day has 24 hours', async () => {
    const desk = priceDesk();
    const { gaps } = await desk.load('a.csv', [
      'Real Time Market LMPs',
      '11/01/2026',
      '',
      ',,,All hours are EST',
      ...table,
    ]);
    expect([gaps, await desk.stored({ market: 'rt' })]).toEqual([0, { [`X.HUB ${AUTUMN}`]: span(1, 24) }]);
  });

  test('without its title a file is refused', () =>
    expect(priceDesk().load('a.csv', table)).rejects.toThrow('give no date'));

  test('a preliminary report does not replace a final one', async () => {
    const desk = priceDesk();
    await desk.load('final.csv', ['Real Time Final LMPs', '06/15/2026', ...table]);
    await desk.load('early.csv', [
      'Real Time Preliminary LMPs',
      '06/15/2026',
      table[0],
      `X.HUB,Hub,LMP,${span(2, 25)}`,
    ]);
    expect(await desk.stored()).toEqual({ 'X.HUB 2026-06-15': span(1, 24) });
  });

  test('the historical report has a day on each row', async () => {
    const desk = priceDesk();
    await desk.load('2026_DA_LMP.csv', [`MARKET_DAY,${table[0]}`, `3/8/2026,${table[2]}`]);
    expect(await desk.stored({ market: 'da' })).toEqual({ [`X.HUB ${SPRING}`]: span(1, 24) });
  });
});

describe('NYISO', () => {
  const header = 'Time Stamp,Name,PTID,LBMP ($/MWHr),Marginal Cost Losses ($/MWHr),Marginal Cost Congestion ($/MWHr)';

  test('only the order of the rows tells the repeated hour', async () => {
    const desk = priceDesk();
    const rows = AUTUMN_ENDINGS.flatMap((ending, n) =>
      ['N.Y.C.', 'HUD VL'].map((node) => `11/01/2026 ${two(ending - 1)}:00,${node},${node[0]},${n + 1},0,0`),
    );
    await desk.load('20261101damlbmp_zone.csv', [header, ...rows]);
    expect(await desk.stored()).toEqual({ [`HUD VL ${AUTUMN}`]: span(1, 25), [`N.Y.C. ${AUTUMN}`]: span(1, 25) });
  });

  test.each([
    [SPRING, '05', 23],
    [AUTUMN, '04', 25],
  ])('real-time stamps end their intervals on %s', async (day, offset, hours) => {
    const desk = priceDesk();
    const stamp = (n: number) => american(after(`${day}T${offset}:00Z`, 5 * n), 'America/New_York');
    const rows = span(1, hours * 12).map((n) => `${stamp(n)},WEST,1,${Math.ceil(n / 12)},0,0`);
    const { incomplete, conflicts } = await desk.load('a.csv', [header, ...rows]);
    expect([incomplete, conflicts, await desk.stored({ market: 'rt' })]).toEqual([
      0,
      0,
      { [`WEST ${day}`]: span(1, hours) },
    ]);
  });

  test('uneven intervals are weighted by their length', async () => {
    const desk = priceDesk();
    const rows = span(1, 12).map((n) => `06/15/2026 ${two(Math.floor(n / 12))}:${two((5 * n) % 60)}:00,WEST,1,10,0,0`);
    await desk.load('a.csv', [header, ...rows.toSpliced(1, 0, '06/15/2026 00:06:00,WEST,1,70,0,0')]);
    expect(await desk.stored()).toEqual({ 'WEST 2026-06-15': [11] });
  });

  test('the custom report marks the repeated hour by its zone', async () => {
    const desk = priceDesk();
    await desk.load('a.csv', [
      'Eastern Date Hour,Eastern Date Hour Time Zone,Zone Name,DAM Zonal LBMP',
      '11/1/26 1:00,EST,WEST,3',
      '11/1/26 1:00,EDT,WEST,2',
    ]);
    expect(await desk.stored()).toEqual({ [`WEST ${AUTUMN}`]: [null, 2, 3] });
  });
});

describe('ISO-NE', () => {
  const report = (date: string, labels: string[], count = labels.length) => [
    '"C","Day-Ahead Energy Market Hourly LMP Report"',
    '"H","Date","Hour Ending","Location ID","Location Name","Locational Marginal Price"',
    '"H","Date","HE","String","String","Number"',
    ...labels.map((label, n) => `"D","${date}","${label}","4000",".H.HUB",${n + 1}`),
    `"T","${count} lines"`,
  ];

  test.each([
    ['11/01/2026', AUTUMN, ['01', '02', '02X', ...span(3, 24).map(two)]],
    ['03/08/2026', SPRING, SPRING_ENDINGS.map(two)],
    ['03/08/2026', SPRING, [1, ...span(3, 24)].map(two)],
  ])('hour labels on %s', async (date, day, labels) => {
    const desk = priceDesk();
    expect(await desk.load('a.csv', report(date, labels))).toMatchObject({ warnings: [], invalid: 0, gaps: 0 });
    expect(await desk.stored({ market: 'da' })).toEqual({ [`.H.HUB ${day}`]: span(1, labels.length) });
  });

  test('a trailer that disagrees gets a warning, and a repeated hour on an ordinary day is invalid', async () => {
    const { warnings, invalid } = await priceDesk().load('a.csv', report('06/15/2026', ['01', '02', '02X'], 9));
    expect([invalid, warnings[0]]).toEqual([1, expect.stringContaining('count of 9 lines, but the file has 3')]);
  });
});

describe('ERCOT', () => {
  test('a workbook is read from every sheet', async () => {
    const desk = priceDesk();
    const sheet = (name: string, date: string, endings: number[]) => ({
      sheet: name,
      data: [
        ['Delivery Date', 'Hour Ending', 'Repeated Hour Flag', 'Settlement Point', 'Settlement Point Price'],
        ...endings.map((hour, n) => [date, `${two(hour)}:00`, hour === endings[n - 1] ? 'Y' : 'N', 'HB_WEST', n + 1]),
      ],
    });
    const sheets = [sheet('Mar', '03/08/2026', SPRING_ENDINGS), sheet('Nov', '11/01/2026', AUTUMN_ENDINGS)];
    await desk.load('year.xlsx', await writeWorkbook(sheets).toBuffer());
    expect(await desk.stored()).toEqual({ [`HB_WEST ${SPRING}`]: span(1, 23), [`HB_WEST ${AUTUMN}`]: span(1, 25) });
  });

  test('quarter hours in files of their own make an hour, and energy-weighted rows stay apart', async () => {
    const desk = priceDesk();
    const quarter = (n: number) =>
      [
        'DeliveryDate,DeliveryHour,DeliveryInterval,SettlementPointName,SettlementPointType,SettlementPointPrice,DSTFlag',
        `11/01/2026,2,${n},LZ_WEST,LZEW,50,Y`,
        `11/01/2026,2,${n},LZ_WEST,LZ, ${n},Y`,
      ].join('\n');
    await desk.load('first.zip', zipSync({ '1.csv': strToU8(quarter(1)), '2.csv': strToU8(quarter(2)) }));
    await desk.load('3.csv', [quarter(3)]);
    expect(await desk.load('4.csv', [quarter(4)])).toMatchObject({ incomplete: 0, replaced: 0 });
    expect(await desk.stored()).toEqual({ [`LZ_WEST ${AUTUMN}`]: [null, null, 2.5] });
    expect(await desk.stored({ component: 'energy-weighted' })).toEqual({ [`LZ_WEST ${AUTUMN}`]: [null, null, 50] });
  });
});

describe('CAISO', () => {
  const gmt = (hours: number) =>
    after(`${AUTUMN}T07:00Z`, 60 * hours)
      .toISOString()
      .replace('.000Z', '-00:00');
  const backwards = span(1, 25).reverse();

  test('CSV rows are placed by their GMT start, in any order', async () => {
    const desk = priceDesk();
    await desk.load('a.csv', [
      'INTERVALSTARTTIME_GMT,INTERVALENDTIME_GMT,NODE,MARKET_RUN_ID,LMP_TYPE,MW',
      ...backwards.flatMap((n) => [`LMP,${n}`, 'MCL,0.5'].map((end) => `${gmt(n - 1)},${gmt(n)},NP15,DAM,${end}`)),
    ]);
    expect(await desk.stored()).toEqual({ [`NP15 ${AUTUMN}`]: span(1, 25) });
    expect(await desk.stored({ component: 'loss' })).toEqual({ [`NP15 ${AUTUMN}`]: span(1, 25).fill(0.5) });
  });

  test('so are those of XML', async () => {
    const desk = priceDesk();
    const item = (n: number) =>
      `<REPORT_DATA><DATA_ITEM>LMP_PRC</DATA_ITEM><RESOURCE_NAME>NP15</RESOURCE_NAME><INTERVAL_START_GMT>${gmt(n - 1)}</INTERVAL_START_GMT><INTERVAL_END_GMT>${gmt(n)}</INTERVAL_END_GMT><VALUE>${n}</VALUE></REPORT_DATA>`;
    await desk.load('a.xml', [
      '<OASISReport xmlns="urn:x"><REPORT_ITEM>',
      ...backwards.map(item),
      '</REPORT_ITEM></OASISReport>',
    ]);
    expect(await desk.stored({ market: 'da' })).toEqual({ [`NP15 ${AUTUMN}`]: span(1, 25) });
  });

  test('an error reply is refused in its own words, also when zipped', async () => {
    const reply =
      '<m:OASISReport xmlns:m="urn:x"><m:ERROR><m:ERR_CODE>1000</m:ERR_CODE><m:ERR_DESC>No data returned</m:ERR_DESC></m:ERROR></m:OASISReport>';
    await expect(priceDesk().load('a.xml', [reply])).rejects.toThrow('It says: No data returned');
    await expect(priceDesk().load('a.zip', zipSync({ 'a.xml': strToU8(reply) }))).rejects.toThrow(
      'It says: No data returned',
    );
  });
});

test.each([
  ['ERCOT by bus', ['DeliveryDate,HourEnding,BusName,LMP,DSTFlag', '06/15/2026,02:00,7,5,N']],
  ['ERCOT dispatch runs', ['SCEDTimestamp,RepeatedHourFlag,SettlementPoint,LMP', '06/15/2026 01:00:13,N,7,5']],
  ['MISO by interval', ['MKTHOUR_EST,PNODENAME,LMP', '6/15/2026 1:05,7,5']],
  ['NYISO dispatch report', ['RTD End Time Stamp,Zone Name,RTD Zonal LBMP', '2026/06/15 02:00:00,7,5']],
  ['ISO-NE by id', ['H,Date,Hour Ending,Location ID,LMP', 'D,06/15/2026,02,7,5']],
  ['ISO-NE five-minute', ['C,Report for 06/15/2026', 'H,Local Time,Location ID,LMP', 'D,01:55:00,7,5']],
])('%s', async (_, lines) => {
  const desk = priceDesk();
  await desk.load('a.csv', lines);
  expect(await desk.stored()).toEqual({ '7 2026-06-15': [null, 5] });
});

test('the manual says of each layout what its profile says', async () => {
  const manual = readFileSync(new URL('../../docs/prices.md', import.meta.url), 'utf8').replace(/ +/g, ' ');
  const layouts = await priceDesk().call('prices.layouts', {});
  const rows = layouts.map(({ iso, title, checkedAgainst }) => `| ${iso} | ${title} | ${checkedAgainst} |`);
  expect(manual).toContain(rows.join('\n'));
});

test('a file of something else is refused', () =>
  expect(priceDesk().load('a.csv', ['trade_id,price', 'T1,5'])).rejects.toThrow('fits no layout of prices'));
