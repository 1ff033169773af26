import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { scheduleText } from '../../cli/inbox/schedule.ts';
import { expressionOf, patternOfName } from '../../core/desk/inbox/pattern.ts';

test.each([
  ['book_{date}.csv', 'BOOK_2026-06-16.CSV', '2026-06-16'],
  ['*_{date}*.csv', 'a_b_20260616063000.csv', '20260616'],
  ['*{date}.csv', '120260616.csv', false],
  ['a+(b)[1].csv', 'a+(b)[1].csv', undefined],
  ['a.csv', 'abcsv', false],
  ['*a*a*a*a*a*a*a*a*a*a*b', 'a'.repeat(250), false],
])('%s on %s', (match, name, date) => {
  const found = expressionOf(match).exec(name);
  expect(found ? found.groups?.date : false).toBe(date);
});

test.each([
  ['confirms_cp1_20260616.csv', 'confirms_cp1_{date}.csv'],
  ['book 2026-06-16 063012.xlsx', 'book {date} *.xlsx'],
  ['bill_06-16-2026.csv', 'bill_*.csv'],
  ['{a}*.csv', '?a??.csv'],
])('%s is proposed as %s', (name, match) => {
  expect([patternOfName(name).match, expressionOf(match).test(name)]).toEqual([match, true]);
});

const ODD = `/a b/it's $(x) 100% \\%& <"c">`;

test.skipIf(process.platform === 'win32')("a path comes through cron's line as it is", () => {
  const line = scheduleText('cron', ['printf', '[%s]', ODD], 10).split('\n')[1];
  expect(line).not.toMatch(/(?<!\\)%/);
  const command = line.replace('*/10 * * * * ', '').replace(' >/dev/null', '').replaceAll('\\%', '%');
  expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' })).toBe(`[${ODD}]`);
});

test('a path stays text in XML, and one that cannot be quoted is refused', () => {
  expect(scheduleText('launchd', ['x', ODD], 10)).toContain('&#38; &#60;"c"&#62;</string>');
  expect(scheduleText('windows', ['x', 'C:\\R & D\\a'], 10)).toContain('<Arguments>"C:\\R &#38; D\\a"</Arguments>');
  expect(() => scheduleText('cron', ['a\n* * * * * b'], 10)).toThrow('would not read this path');
  expect(() => scheduleText('windows', ['x', 'C:\\%TEMP%'], 10)).toThrow('would not read this path');
});
