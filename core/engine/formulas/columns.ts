import { BLANK, cellText, entryCount, entryText, type Column } from '../../base/tables/column.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { Fraction } from '../../base/values/fraction.ts';
import type { Environment, Reader, Scope } from './compile.ts';
import { oncePerCode, type Cursor } from './evaluator.ts';

/** Reads a column's cell in the cursor's row. */
function columnReader(column: Column, cursor: Cursor): Reader {
  if (column.kind === 'text') {
    const { codes } = column;
    if (entryCount(column) === 1) return { codes, isAllBlank: true, read: () => null };
    return { codes, read: oncePerCode(() => entryText(column, codes[cursor.row]) || null, cursor, codes) };
  }
  if (column.kind === 'wide') {
    const { codes } = column.text;
    return { read: () => (codes[cursor.row] === 0 ? null : Fraction.ofText(cellText(column, cursor.row))) };
  }
  if (column.kind === 'decimal') {
    const { units, scale } = column;
    return { read: () => (Number.isNaN(units[cursor.row]) ? null : Fraction.ofUnits(units[cursor.row], scale)) };
  }
  const { values, kind } = column;
  return {
    read() {
      const value = values[cursor.row];
      return value === BLANK ? null : kind === 'hour' ? new Fraction(value) : value;
    },
  };
}

/** A scope in which names are a table's fields, and then whatever `more` knows. */
export function rowScope(
  table: Pick<Table, 'columns'>,
  environment: Environment,
  cursor: Cursor,
  more?: (name: string) => Reader,
): Scope {
  const readers = new Map<string, Reader>();
  const readerOf = (name: string): Reader =>
    more && !table.columns.has(name) ? more(name) : columnReader(columnOf(table, name), cursor);
  const reader = (name: string): Reader => {
    const known = readers.get(name) ?? readerOf(name);
    readers.set(name, known);
    return known;
  };
  return { ...environment, cursor, reader };
}
