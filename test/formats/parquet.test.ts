import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { hasSoundRuns } from '../../core/read/formats/parquet/runs.ts';
import { amountsOf } from './amounts.ts';
import { fixture } from './fixture.ts';
import { converted } from './read.ts';

test.each([
  ['arrow-gzip.parquet', '2026-06-01T04:00:00.123456789Z'],
  ['arrow-zstd-v2-int96.parquet', '2026-06-01 04:00:00.123456789'],
  ['polars.parquet', '2026-06-01T04:00:00.123456789Z'],
  ['duckdb.parquet', '2026-06-01T04:00:00.123456Z'],
])('%s is read exactly', async (name, utc) => {
  expect((await converted(fixture(name))).rows).toMatchObject([
    {
      deal: '007',
      day: '2026-06-01',
      amount: '12345678901234567890.12',
      mw: '1.234',
      single: '19.99',
      double: '0.30000000000000004',
      big: '18446744073709551615',
      utc,
      local: '2026-06-01 05:00:00',
      time: '08:30:00',
      firm: 'TRUE',
      'party.name': 'A',
      'party.limit': '1.50',
      tags: '["a",null,"b"]',
    },
    { deal: '', mw: '-5.000', single: '0.0000001', double: '1000000000000000000000', 'party.limit': '', tags: '' },
    { deal: 'Zürich', day: '1969-12-31', amount: '-0.05', 'party.name': '', 'party.limit': '2.00' },
  ]);
});

const written = (columnData, options = {}) => Buffer.from(parquetWriteBuffer({ columnData, ...options }));

test('a number with three places is not in doubt, in any row group', async () => {
  const content = written([{ name: 'amount', data: [1.234, 5, -2.5], type: 'DOUBLE' }], { rowGroupSize: 2 });
  expect((await amountsOf(content)).map(Number)).toEqual([1.234, 5, -2.5]);
});

const whole = fixture('arrow-gzip.parquet');

test.each([
  ['1,000', true, [0xd0, 0x0f, 1]],
  ['999', false, [0xce, 0x0f, 1]],
  ['a billion', false, [0xfe, 0xff, 0xff, 0xff, 0x07, 1]],
])('in a page of 1,000 values, a run of %s is sound: %s', (_, isSound, run) => {
  const path = [{ element: {} }, { element: { repetition_type: 'OPTIONAL' } }];
  const header = { data_page_header: { num_values: 1000, encoding: 'PLAIN' } };
  expect(hasSoundRuns(Buffer.of(run.length, 0, 0, 0, ...run), header, path)).toBe(isSound);
});

test.each([
  ['its end is missing', whole.subarray(0, -1)],
  ['fails its checksum', Buffer.from(whole).fill(7, 40, 41)],
  ['needs a password', Buffer.from('PARE\x15\0\x01PARE')],
  ['compressed with LZ4_RAW', fixture('arrow-lz4.parquet')],
  ['1000 columns', written(Array.from({ length: 1001 }, (_, at) => ({ name: `c${at}`, data: [1] })))],
  ['1 MiB for a cell', written([{ name: 'a', data: ['x'.repeat(2 ** 20 + 1)] }])],
])('refused: %s', (cause, content) => expect(converted(content)).rejects.toThrow(cause));
