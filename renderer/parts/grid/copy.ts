import { counted, refuse } from '../../../core/base/problem.ts';
import type { View } from '../../../core/present/views/view.ts';
import { toast } from '../toast.ts';
import { rowsOf, type FetchPage, type Row, type ShownColumn } from './types.ts';
import { fullTitle, isNumeric } from './wording.ts';

/** The most rows that the window takes in at once, for the clipboard or a range of the selection. */
const MOST_ROWS = 50_000;
const PAGE_ROWS = 5000;

export async function fetchRows(fetchPage: FetchPage, view: View, start: number, count: number): Promise<Row[]> {
  if (count > MOST_ROWS) {
    refuse({
      code: 'limit.copy',
      cause: `That is more than ${counted(MOST_ROWS, 'row')}.`,
      remedy: 'Narrow the filter, or export the rows to a file.',
    });
  }
  const rows: Row[] = [];
  for (let at = start; at < start + count; at += PAGE_ROWS) {
    rows.push(...rowsOf(await fetchPage(view, at, Math.min(PAGE_ROWS, start + count - at)), at));
  }
  return rows;
}

/** A cell for pasting into a spreadsheet, which must not run it. Numbers stay numbers. */
function pasteable(text: string, isNumber: boolean): string {
  const safe = /^\s*[=+\-@]|^[\t\r]/.test(text) && !(isNumber && /^-[\d.]+$/.test(text)) ? `'${text}` : text;
  return /["\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export async function copyRows(columns: readonly ShownColumn[], rows: readonly Row[]): Promise<void> {
  const header = columns.map((column) => pasteable(fullTitle(column), false));
  const lines = rows.map((row) => columns.map((column) => pasteable(row.get(column.id), isNumeric(column))));
  await navigator.clipboard.writeText([header, ...lines].map((cells) => cells.join('\t')).join('\r\n'));
  toast(`Copied ${counted(rows.length, 'row')}`);
}

export async function copyCell(column: ShownColumn, row: Row): Promise<void> {
  await navigator.clipboard.writeText(pasteable(row.get(column.id), isNumeric(column)));
  toast('Copied the cell');
}
