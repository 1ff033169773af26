import { cellText, type Column } from '../../base/tables/column.ts';
import { entryReader } from '../../base/tables/entries.ts';

/** `cellText` for reading a whole column. */
export function cellReader(column: Column): (row: number) => string {
  if (column.kind === 'wide') return cellReader(column.text);
  if (column.kind !== 'text') return (row) => cellText(column, row);
  const textOf = entryReader(column);
  return (row) => textOf(column.codes[row]);
}
