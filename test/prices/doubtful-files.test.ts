import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { priceDesk } from './desk.ts';

const PJM = 'datetime_beginning_utc,pnode_name,total_lmp_rt,row_is_current,version_nbr';

test("NYISO's snapshot is five minutes, even with one stamp on the hour", async () => {
  const desk = priceDesk();
  const header = 'Time Stamp,Name,PTID,LBMP ($/MWHr)';
  const { findings } = await desk.load('realtime_zone_lbmp.csv', [header, '01/15/2026 02:00:00,WEST,1,555']);
  expect(findings.filter(({ kind }) => kind === 'incomplete')).toMatchObject([{ hour: 2 }]);
  expect(await desk.stored({ market: 'rt', interval: 5 })).toEqual({ 'WEST 2026-01-15': [null, 555] });
});

test('a PJM row that is not current gives no price, even without its replacement', async () => {
  const desk = priceDesk();
  const rows = ['04:00,RTO,99,False,1', '05:00,RTO,98,False,1', '05:00,RTO,20,True,2'];
  const { warnings } = await desk.load('lmps.csv', [PJM, ...rows.map((row) => `2026-06-15T${row}`)]);
  expect(warnings).toEqual([expect.stringMatching(/lmps.csv:2: .*1 superseded row/)]);
  expect(await desk.stored()).toEqual({ 'RTO 2026-06-15': [null, 20] });
});

test('a file of trades is no price file, and none of its rows is blamed', async () => {
  const problem = await refusalOf(priceDesk().load('trades.csv', ['deal,hour,lots', 'T1,99,50', 'T2,7,25']));
  expect(problem.cause).toMatch(/not a price file.*"deal", "hour", "lots"/);
  expect(problem.line).toBeUndefined();
});

test('the preview of an import names a file with no prices, and stores nothing', async () => {
  const desk = priceDesk();
  const files = [desk.file('bare.csv', [PJM]), desk.file('full.csv', [PJM, '2026-06-15T04:00,RTO,9,True,1'])];
  expect(await desk.call('prices.previewImport', { files })).toEqual({
    warnings: ['bare.csv: The file has a header but no prices.'],
  });
  expect(await desk.call('prices.imports', {})).toEqual([]);
});
