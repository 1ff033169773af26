import { widthOf } from '../rows/header.ts';
import { warnBriefly } from '../rows/named-rows.ts';
import type { Row } from '../rows/raw-table.ts';
import { quoted } from '../../base/problem.ts';
import { readDate } from '../../base/values/date-text.ts';
import { Exact } from '../../base/values/decimal.ts';
import type { Reader } from './catalogue.ts';
import { checkTotal, numberIn, type Records } from './columns.ts';
import type { OpenReport } from './report.ts';

/** A name with commas may come without quotes, and then takes the cells that a line has too many. */
function itemCells(row: Row, names: readonly string[]): string[] {
  const [at, spare] = [names.indexOf('name'), widthOf(row.cells) - names.length];
  const parts = row.cells.slice(at, at + spare + 1);
  const isName = spare > 0 && parts.every((part) => /\p{L}/u.test(part));
  return isName ? row.cells.toSpliced(at, parts.length, parts.join(', ')) : row.cells;
}

/** A bill's line items, each with the titles and its `section`. The totals are checked, and are no rows. */
export function billRecords({ titles, header, body }: OpenReport, reader: Reader<'bill'>): Records {
  // A month-to-date bill follows each line's amount with its part for each day.
  const days = header.cells.slice(header.cells.findLastIndex((cell) => !readDate(cell)) + 1);
  const ownNames = reader.cells.find(({ length }) => length === header.cells.length - days.length) ?? reader.cells[0];
  const cellNames = [...ownNames, ...days];
  return function* (names, warnings) {
    let section = header.cells[0];
    let sum = new Exact(0);
    for (const row of body()) {
      const label = row.cells.find((cell) => cell !== '') ?? '';
      if (reader.header.test(label)) [section, sum] = [label, new Exact(0)];
      else if (reader.sectionTotal.test(label)) checkTotal(label, row.cells[widthOf(row.cells) - 1], sum, warnings);
      else if (/\btotal\b/i.test(label)) continue;
      else if (widthOf(row.cells) === 1) warnBriefly(warnings, `left out line ${row.line}, ${quoted(label)}.`);
      else {
        const cells = itemCells(row, cellNames);
        const own = (name: string): string | undefined =>
          name === 'section' ? section : cells[cellNames.indexOf(name)];
        const misfit =
          widthOf(cells) > cellNames.length ? `the line has more than ${cellNames.length} cells` : undefined;
        sum = sum.plus(numberIn(own('amount') ?? '') ?? 0);
        const record = (part: Record<string, string | undefined>): Row => ({
          cells: names.map((name) => part[name] ?? own(name) ?? titles.get(name) ?? ''),
          line: row.line,
          fault: row.fault ?? misfit,
        });
        const parts = days.filter(own).map((day) => ({ day, amount: own(day) ?? '' }));
        if (parts.length === 0) yield record({});
        else {
          const amounts = parts.map(({ amount }) => numberIn(amount) ?? 0);
          checkTotal(label, own('amount') ?? '', Exact.sum(...amounts), warnings);
          yield* parts.map(record);
        }
      }
    }
  };
}
