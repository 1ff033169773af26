import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { invalidRowsWarning, loadTable } from '../../core/read/fields/load.ts';
import { sourceFileOf } from '../source-file.ts';
import { cellText } from '../../core/base/tables/column.ts';
import { Exact, plain } from '../../core/base/values/decimal.ts';
import { seeded } from '../seed.ts';

async function loadFiles(files, layouts, { timezone = 'America/New_York', ...options } = {}) {
  const inputs = await Promise.all(
    Object.entries(files).map(async ([name, text]) => ({ file: await sourceFileOf(name, text), options })),
  );
  const { table, warnings } = await loadTable(inputs, { layouts, timezone });
  const rows = Array.from({ length: table.rowCount }, (_, row) =>
    cellText(table.faults, row)
      ? `invalid: ${cellText(table.faults, row)}`
      : [...table.columns.values()].map((column) => cellText(column, row)).join(' '),
  );
  return { rows, warnings, table };
}

/** Each row is a cell or a list of cells, under the given headers. */
function load(fields, rows, { headers = fields.map(({ name }) => name), ...options } = {}) {
  const lines = [[...headers, 'note'], ...rows.map((row) => [row, 'x'].flat())];
  const text = lines.map((cells) => cells.map((cell) => `"${cell}"`).join(',')).join('\n');
  return loadFiles({ 'a.csv': text }, [{ name: '', fields }], options);
}

const read = async (field, cells, options) => (await load([{ name: 'v', ...field }], cells, options)).rows;
const invalid = (reason) => expect.stringMatching(new RegExp(`^invalid: .*${reason}`));

describe('text and codes', () => {
  it('trims and normalises text, and otherwise keeps it as written', async () => {
    expect(await read({ type: 'text' }, [' 007 ', 'Zu\u0308rich', 'a\u00a0b'])).toEqual(['007', 'Zürich', 'a b']);
  });

  it('maps codes ignoring case, and checks the mapped value', async () => {
    const field = { type: 'code', mapping: { pjm_west: 'pjm-west' }, values: ['PJM-West', 'constructor'] };
    expect(await read(field, ['PJM_West', 'pjm-west', 'constructor', 'hh'])).toEqual([
      'PJM-WEST',
      'PJM-WEST',
      'CONSTRUCTOR',
      invalid('"HH" is not one of'),
    ]);
  });

  it('lists all of a row’s faults, and reads on', async () => {
    const fields = [
      { name: 'id', type: 'code', pattern: '^T\\d$' },
      { name: 'day', type: 'date' },
      { name: 'price', type: 'decimal' },
    ];
    const { rows, table } = await load(fields, [
      ['X1', '2026-02-30', ''],
      ['t2', '2026-02-28', '1'],
    ]);
    expect(rows).toEqual([
      'invalid: price is blank; day "2026-02-30" is not a date; id "X1" does not fit ^T\\d$',
      'T2 2026-02-28 1',
    ]);
    expect(invalidRowsWarning(table)[0]).toMatch(/^1 row is invalid\. a\.csv:2: price is blank/);
  });
});

describe('decimals', () => {
  const decimal = { type: 'decimal' };

  it('reads numbers as people write them', async () => {
    const written = ['1,234.50', '$1,234.50', '(12.50)', '12.50-', '−12.50', '+5', '1.5E-3', '-0.00', '10.00'];
    expect(await read(decimal, written)).toEqual('1234.5 1234.5 -12.5 -12.5 -12.5 5 0.0015 0 10'.split(' '));
    expect(await read(decimal, ['1.234,50', '12,5', '1.000'])).toEqual(['1234.5', '12.5', '1000']);
  });

  it('makes a row invalid for anything else, or for more than 30 digits', async () => {
    const wrong = ['NaN', 'Infinity', '0x10', '#N/A', '1.2.3', '--1'];
    expect(await read(decimal, wrong)).toEqual(wrong.map(() => invalid('is not a number')));
    expect(await read(decimal, ['9'.repeat(30), '9'.repeat(31)])).toEqual(['9'.repeat(30), invalid('30 digits')]);
  });

  it('refuses a file that proves both decimal marks', async () => {
    await expect(read(decimal, ['1.5', '1,5'])).rejects.toThrow(/a\.csv:3: .*both decimal marks/);
  });

  it('converts units exactly, for any size of value and factor', async () => {
    expect(await read({ ...decimal, factor: '0.001' }, ['1100', '-0.1', '0'])).toEqual(['1.1', '-0.0001', '0']);
    const value = fc
      .tuple(fc.constantFrom(3n, 9n, 15n, 16n, 29n), fc.bigInt(-(10n ** 29n), 10n ** 29n), fc.nat(8))
      .map(([digits, units, places]) => new Exact(String(units % 10n ** digits)).div(10 ** places).toFixed());
    const factor = fc.constantFrom('1', '-1', '1000', '0.001', '0.29307107', '3.412141633127941999');
    const property = fc.property(fc.array(value, { minLength: 1 }), factor, async (values, factor) => {
      expect(await read({ ...decimal, factor }, values)).toEqual(values.map((v) => plain(new Exact(v).times(factor))));
    });
    await fc.assert(property, seeded(150));
  });
});

describe('dates', () => {
  const date = { type: 'date' };

  it('reads the calendar date as written', async () => {
    const written = ['2026/06/01', '20260601', '1-Jun-2026', '01-Jun-26', 'June 1, 2026', '01.06.2026 23:30'];
    expect(await read(date, [...written, '2026-06-01T00:00:00Z'])).toEqual(Array(7).fill('2026-06-01'));
  });

  it('takes the order given, else the one that the column proves, else month first with a warning', async () => {
    expect(await read(date, ['6/1/2026', '13/1/2026'])).toEqual(['2026-01-06', '2026-01-13']);
    expect(await read(date, ['6/1/2026'], { dateOrder: 'dmy' })).toEqual(['2026-01-06']);
    expect(await load([{ name: 'v', ...date }], ['6/1/2026'])).toMatchObject({
      rows: ['2026-06-01'],
      warnings: [expect.stringContaining('month first')],
    });
    await expect(read(date, ['13/1/2026', '1/13/2026'])).rejects.toThrow('both orders');
  });
});

describe('hours', () => {
  const day = { name: 'day', type: 'date' };
  const hour = { name: 'hour', type: 'hour', of: 'day' };
  const hours = async (date, labels, more, options) => {
    const cells = labels.map((label) => [date, label]);
    const { rows } = await load([day, { ...hour, ...more }], cells, options);
    return rows.map((row) => (row.startsWith('invalid') ? null : Number(row.split(' ')[1])));
  };

  it('counts from 1 to the length of the day', async () => {
    expect(await hours('2026-06-01', ['HE07', '07', '07:00', '7.0', 24, 25, 0, '7.5', '2*'])).toEqual([
      7,
      7,
      7,
      7,
      24,
      ...Array(4).fill(null),
    ]);
    expect(await hours('2026-03-08', [3, 23, 24])).toEqual([3, 23, null]);
    expect(await hours('2026-11-01', [3, 25])).toEqual([3, 25]);
    expect(await hours('2026-10-25', [25], {}, { timezone: 'Europe/Amsterdam' })).toEqual([25]);
  });

  it('turns wall-clock labels into ordinals', async () => {
    const clock = { count: 'clock' };
    expect(await hours('2026-03-08', [2, 3, 4, 24], clock)).toEqual([2, null, 3, 23]);
    expect(await hours('2026-11-01', [2, '2*', '02X', 25, 3, 24, '3*'], clock)).toEqual([2, 3, 3, 3, 4, 25, null]);
    expect(await hours('2026-06-01', [3, 24, 25, '2*'], clock)).toEqual([3, 24, null, null]);
  });

  it('takes the day and the hour from instants that start an interval, and says so', async () => {
    const starts = ['2026-11-01T03:00:00Z', '2026-11-01T01:00:00-04:00', '2026-11-01T01:00:00-05:00'];
    expect(await load([day, hour], starts, { headers: ['day'] })).toMatchObject({
      rows: ['2026-10-31 24', '2026-11-01 2', '2026-11-01 3'],
      warnings: [expect.stringContaining('start of an interval')],
    });
  });

  it('takes no hour from instants that are all local midnights', async () => {
    const fields = [day, { ...hour, mayBeAbsent: true, mayBeBlank: true }];
    expect((await load(fields, ['2026-06-01T04:00:00Z'], { headers: ['day'] })).rows).toEqual(['2026-06-01 ']);
  });

  it('puts an instant that ends an interval in the hour before it, and rejects a local time that comes twice', async () => {
    const fields = [day, hour].map((field) => ({ ...field, headers: ['end'], instant: 'end' }));
    const ends = ['2026-11-01T05:00:00Z', '2026-11-02T05:00:00Z', '2026-03-09 00:00', '2026-11-01 01:00'];
    expect((await load(fields, ends, { headers: ['end'] })).rows).toEqual([
      '2026-11-01 1',
      '2026-11-01 25',
      '2026-03-08 23',
      invalid('comes twice'),
    ]);
  });

  it.each(['America/New_York', 'Europe/London', 'Australia/Sydney', 'America/Santiago'])(
    'numbers every hour of a year in %s once, day by day',
    async (timezone) => {
      const localDay = new Intl.DateTimeFormat('sv', { timeZone: timezone });
      const instants = Array.from({ length: 367 * 24 }, (_, n) => new Date(Date.UTC(2025, 11, 31, n))).filter((at) =>
        localDay.format(at).startsWith('2026'),
      );
      const expected = [...Map.groupBy(instants, localDay.format)].flatMap(([date, all]) =>
        all.map((_, index) => `${date} ${index + 1}`),
      );
      const cells = instants.map((at) => at.toISOString());
      expect((await load([day, hour], cells, { headers: ['day'], timezone })).rows).toEqual(expected);
    },
  );
});

describe('contracts', () => {
  it.each([
    ['2027M01', ['2027M01', '2027-01', 'Jan-27', 'JAN27']],
    ['2027Q1', ['2027Q1', '2027Q01', 'Q1-27']],
    ['Sum-2027', ['Sum-27']],
    ['Win-2027', ['Win-27']],
    ['Cal-2027', ['2027', 'Cal-27']],
    [invalid('is not a month'), ['2027M13', '2027Q5', 'Foo-27']],
  ])('reads %s', async (canonical, written) => {
    expect(await read({ type: 'contract' }, written)).toEqual(written.map(() => canonical));
  });
});

describe('layouts', () => {
  const layout = (name, volume, more) => ({
    name,
    fields: [
      { name: 'id', type: 'code' },
      { name: 'volume', type: 'decimal', ...volume },
    ],
    ...more,
  });
  const layouts = [
    layout('short', { factor: '-1' }, { file: 'sales-*.csv' }),
    layout('kwh', { headers: ['kWh', 'Energy kWh'], factor: '0.001' }),
    layout(''),
  ];

  it('are chosen for each file, by its name or its headers', async () => {
    const files = { 'a.csv': 'ID,Volume\nA,5', 'b.csv': 'energy_kwh,id\n2500,B', 'Sales-1.CSV': 'id,volume\nC,7' };
    const { rows, table } = await loadFiles(files, layouts);
    expect(rows).toEqual(['A 5', 'B 2.5', 'C -7']);
    expect(table.origins.map((origin) => origin.layout)).toEqual(['', 'kwh', 'short']);
  });

  it('refuse a missing column, naming the nearest header', async () => {
    await expect(loadFiles({ 'a.csv': 'id,volumes\nA,5' }, [layout('')])).rejects.toThrow(/volume\b.*volumes/s);
  });
});
