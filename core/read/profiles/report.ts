import { damaged } from '../rows/damaged.ts';
import { widthOf } from '../rows/header.ts';
import type { Row } from '../rows/raw-table.ts';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import { refuse } from '../../base/problem.ts';
import type { Report } from './catalogue.ts';

/** The rows of delimited text or of a sheet, as often as they are asked for. */
export type Grid = () => IteratorObject<Row>;

export interface OpenReport {
  file: string;
  titles: Map<string, string>;
  /** The last row above the header that is not empty. */
  above: string[];
  header: Row;
  /** The rows between the header and the trailer that are not empty. */
  body(): Generator<Row>;
}

const isFilled = (cell: string): boolean => cell !== '';

function titleValue(opening: readonly Row[], { label, line }: Report['titles'][string]): string {
  for (const { cells } of opening) {
    const at = cells.findIndex((cell) => label.test(cell.split(':')[0]));
    if (at >= 0) return /:\s*(.+)/.exec(cells[at])?.[1] ?? cells[at + 1] ?? '';
  }
  return opening.find((row) => row.line === line)?.cells[1] ?? '';
}

/** Splits a report into its titles, header and body. */
export function openReport(grid: Grid, report: Report, file: string): OpenReport {
  const rows = (): IteratorObject<Row> =>
    grid()
      .map((row) => ({ ...row, cells: row.cells.map((cell) => cell.trim()) }))
      .filter(({ cells }) => cells.some(isFilled));
  const opening: Row[] = [];
  const header = rows()
    .take(LIMITS.titleLines)
    .find((row) => row.cells.some((cell) => report.header.test(cell)) || !opening.push(row));
  if (!header) {
    const cause = 'This starts as a settlement report does, but it has no header of its table.';
    refuse({ code: 'import.column', file, cause, remedy: 'Download it again.' });
  }
  if (widthOf(header.cells) > LIMITS.columns) pastLimit('columns', file, header.line);
  return {
    file,
    titles: new Map(Object.entries(report.titles).map(([name, title]) => [name, titleValue(opening, title)])),
    above: opening.at(-1)?.cells ?? [],
    header: { ...header, cells: header.cells.slice(0, widthOf(header.cells)) },
    *body() {
      // Whoever cut the titles off may have cut the trailer too.
      let isWhole = opening.length === 0;
      let last = header.line;
      for (const row of rows().drop(opening.length + 1)) {
        last = row.line;
        if (report.trailer.test(row.cells.find(isFilled) ?? '')) isWhole = true;
        else if (!isWhole || opening.length === 0) yield row;
        else if (/^\d+$/.test(row.cells[0])) damaged('report', file, 'more rows follow its end', row.line);
      }
      if (!isWhole) damaged('report', file, 'its closing line is missing', last);
    },
  };
}
