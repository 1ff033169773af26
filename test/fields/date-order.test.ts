import { describe, expect, it } from 'vitest';
import { loadTable } from '../../core/read/fields/load.ts';
import { cellText } from '../../core/base/tables/column.ts';
import { sourceFileOf } from '../source-file.ts';

const fields = [
  { name: 'day', type: 'date' },
  { name: 'paid', type: 'date', mayBeAbsent: true, mayBeBlank: true },
];

/** The `day`, or the fault, of each row of some files. */
async function daysOf(texts, options = {}) {
  const inputs = await Promise.all(
    texts.map(async (text, at) => ({ file: await sourceFileOf(`${at}.csv`, text), options })),
  );
  const { table, warnings } = await loadTable(inputs, { layouts: [{ name: '', fields }], timezone: 'UTC' });
  const days = Array.from(
    table.lines,
    (_, row) => cellText(table.faults, row) || cellText(table.columns.get('day'), row),
  );
  return { days, warnings };
}

describe('the order of day and month', () => {
  it('is never overruled once stated', async () => {
    expect((await daysOf(['day,x\n6/1/2026,a\n16/3/2026,a\n3/16/2026,a\n'], { dateOrder: 'mdy' })).days).toEqual([
      '2026-06-01',
      'day "16/3/2026" is not a date with the month first',
      '2026-03-16',
    ]);
  });

  it.each(['paid', 'printed'])('follows the file’s column %s, with no warning', async (header) => {
    expect(await daysOf([`day,${header}\n2/1/2026,15/1/2026\n`])).toEqual({ days: ['2026-01-02'], warnings: [] });
  });

  it('is a column’s own where it proves one', async () => {
    expect((await daysOf(['day,paid\n2/1/2026,15/1/2026\n2/13/2026,\n'])).days).toEqual(['2026-02-01', '2026-02-13']);
  });

  it('follows the other files with the same headers, with a warning', async () => {
    expect(await daysOf(['day,x\n2/1/2026,a\n', 'X,Day\na,15/1/2026\n'])).toEqual({
      days: ['2026-01-02', '2026-01-15'],
      warnings: [expect.stringMatching(/^0\.csv: .*day first like the other files, as 2026-01-02/)],
    });
  });

  it.each([
    ['other columns disagree', ['day,a,b\n2/1/2026,15/1/2026,1/15/2026\n']],
    ['the other column is not all dates', ['day,ref\n2/1/2026,15-1-26\n2/1/2026,A7\n']],
    ['the other file has other headers', ['day,x\n2/1/2026,a\n', 'day,y\n15/1/2026,a\n']],
    ['the other files disagree', ['day,x\n2/1/2026,a\n', 'day,x\n15/1/2026,a\n', 'day,x\n1/15/2026,a\n']],
  ])('is month first, with a warning, where %s', async (_, texts) => {
    const { days, warnings } = await daysOf(texts);
    expect([days[0], warnings]).toEqual(['2026-02-01', [expect.stringContaining('read month first, as')]]);
  });
});
