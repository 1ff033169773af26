import type { Filter, Side, SourcePlan } from '../models/plan-types.ts';
import { cellText, type FieldType } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';
import { readShownContract } from '../../base/values/contract-text.ts';
import { Exact } from '../../base/values/decimal.ts';
import { canonicalCode } from '../../base/values/text.ts';

export interface Row {
  side: Side;
  /** Its number in a stored result: today's rows, then the carried ones. */
  number: number;
  isCarried: boolean;
  /** Canonical text; empty for a blank. */
  cells: Record<string, string>;
  /** Absent while the row is free. */
  result: Result | undefined;
}

/** Rows that belong together. A pair or a group has no `status` until it is compared. */
export interface Result {
  status?: string;
  pass: string;
  /** A `sum` pass made it. */
  isSum?: boolean;
  masters: Row[];
  matchers: Row[];
}

export type Pool = Pick<Result, 'masters' | 'matchers'>;

/** A cap, so that a column of unique ids costs no more than its strings. */
const MOST_SHARED_TEXTS = 100_000;

export function rowsOf(table: Table, side: Side, firstNumber = 0, isCarried = false): Row[] {
  // Equal cells share one string, or a million rows would not fit in memory.
  const texts = new Map<string, string>();
  const shared = (text: string): string => {
    if (texts.size < MOST_SHARED_TEXTS && !texts.has(text)) texts.set(text, text);
    return texts.get(text) ?? text;
  };
  const columns = [...table.columns];
  return Array.from({ length: table.rowCount }, (_, row) => {
    const cells: Row['cells'] = {};
    for (const [field, column] of columns) cells[field] = shared(cellText(column, row));
    return { side, number: firstNumber + row, isCarried, cells, result: undefined };
  });
}

export const isFree = (row: Row): boolean => row.result === undefined;

export const stillFree = ({ masters, matchers }: Pool): Pool => ({
  masters: masters.filter(isFree),
  matchers: matchers.filter(isFree),
});

export function settle<R extends Result>(result: R): void {
  for (const row of result.masters) row.result = result;
  for (const row of result.matchers) row.result = result;
}

export function settleAlone(row: Row, status: string): void {
  const [masters, matchers] = row.side === 'master' ? [[row], []] : [[], [row]];
  settle({ status, pass: '', masters, matchers });
}

export const fits = (row: Row, { field, values }: Filter): boolean => values.includes(canonicalCode(row.cells[field]));

export const typeOf = (source: SourcePlan, field: string): FieldType => source.fields.get(field)?.type ?? 'text';

/** Orders two cells by value, a blank first. */
export function compareCells(type: FieldType, a: string, b: string): number {
  if (a === b) return 0;
  if (a === '' || b === '') return a === '' ? -1 : 1;
  if (type === 'decimal' || type === 'hour') return new Exact(a).comparedTo(b);
  if (type === 'contract') return Number(readShownContract(a)) - Number(readShownContract(b));
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}
