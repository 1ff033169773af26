import type { Filter } from '../models/plan-types.ts';
import { cellText } from '../../base/tables/column.ts';
import { entriesWhere } from '../../base/tables/entries.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { canonicalCode } from '../../base/values/text.ts';

/** Whether a row of the table fits a model's filter. */
export function fitsFilter(table: Pick<Table, 'columns'>, { field, values }: Filter): (row: number) => boolean {
  const column = columnOf(table, field);
  const fits = (text: string): boolean => values.includes(canonicalCode(text));
  if (column.kind !== 'text') return (row) => fits(cellText(column, row));
  const entries = entriesWhere(column, fits);
  return (row) => entries[column.codes[row]] === 1;
}
