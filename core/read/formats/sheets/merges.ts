import type { Row } from '../../rows/raw-table.ts';

/** A range of merged cells, by sheet rows from 1 and columns from 0. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** 0 for `A7`, 27 for `AB7`. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

/** The range `A2:B3`; undefined unless it reaches down more than one row. */
export function downwardMerge(reference: string): Merge | undefined {
  const [, left, top, right, bottom] = /^([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)$/i.exec(reference) ?? [];
  if (!(Number(bottom) > Number(top))) return undefined;
  return { top: Number(top), bottom: Number(bottom), left: columnOf(left), right: columnOf(right) };
}

export interface FillRules {
  /** Whether a merged value is an amount, which counts on its first row only. */
  countsOnce(column: number, text: string, isNumber: boolean): boolean;
  /** Whether a row is a total, which a filled key would pass off as data. */
  isTrailer(cells: readonly string[]): boolean;
}

function put(row: Row, column: number, text: string, isNumber: boolean): void {
  while (row.cells.length < column) row.cells.push('');
  row.cells[column] = text;
  if (row.isNumber) row.isNumber[column] = isNumber;
}

/** Gives each row, in the sheet's order, the values of the cells that are merged down over it. */
export function mergeFiller(merges: readonly Merge[], rules: FillRules): (row: Row) => void {
  const startingOn = Map.groupBy(merges, ({ top }) => top);
  const open = new Map<number, Merge & { text: string; isNumber: boolean }>();
  return (row) => {
    for (const [left, { bottom, right }] of open) {
      if (bottom < row.line) open.delete(left);
      // Some writers leave a copy of the value in the cells that a merge hides.
      else row.cells.fill('', left, right + 1);
    }
    if (row.cells.some((cell) => cell.trim() !== '') && !rules.isTrailer(row.cells)) {
      for (const { left, text, isNumber } of open.values())
        if (text !== '' && !rules.countsOnce(left, text, isNumber)) put(row, left, text, isNumber);
    }
    for (const merge of startingOn.get(row.line) ?? []) {
      const { left } = merge;
      open.set(left, { ...merge, text: row.cells[left] ?? '', isNumber: row.isNumber?.[left] ?? false });
    }
  };
}
