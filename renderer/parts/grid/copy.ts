import { counted, refuse } from '../../../core/base/problem.ts';
import { pastedCell } from '../../../core/base/values/inert-cell.ts';
import type { View } from '../../../core/present/views/view.ts';
import { toast } from '../toast.ts';
import { rowsOf, type FetchPage, type Row, type ShownColumn } from './types.ts';
import { fullTitle } from './wording.ts';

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

export async function copyRows(columns: readonly ShownColumn[], rows: readonly Row[]): Promise<void> {
  const header = columns.map((column) => pastedCell(fullTitle(column)));
  const lines = rows.map((row) => columns.map((column) => pastedCell(row.get(column.id))));
  await navigator.clipboard.writeText([header, ...lines].map((cells) => cells.join('\t')).join('\r\n'));
  toast(`Copied ${counted(rows.length, 'row')}`);
}

export async function copyCell(column: ShownColumn, row: Row): Promise<void> {
  await navigator.clipboard.writeText(pastedCell(row.get(column.id)));
  toast('Copied the cell');
}
