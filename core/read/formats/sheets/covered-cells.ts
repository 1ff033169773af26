import { LIMITS } from '../../../base/limits.ts';
import type { Merge } from './merges.ts';

/** Knows which cells lie under one that is merged down from an earlier row, as a sheet's rows go by. */
export class CoveredCells {
  /** By column, the last range to reach it. */
  #ranges: (Merge | undefined)[] = [];

  add(range: Merge): void {
    if (range.bottom <= range.top) return;
    for (let column = range.left; column <= range.right && column < LIMITS.columns; column++)
      this.#ranges[column] = range;
  }

  /** The first column, from this one on, that is not covered. */
  nextFree(line: number, first: number): number {
    let column = first;
    while (this.#covers(line, this.#ranges[column])) column++;
    return column;
  }

  /** The column that has so many uncovered ones before it, and is not covered itself. */
  freeAfter(line: number, count: number): number {
    return this.#ranges.reduce(
      (column, range, at) => (at <= column && this.#covers(line, range) ? column + 1 : column),
      count,
    );
  }

  /** Whether any cell to the left of a column is covered. */
  anyBefore(line: number, column: number): boolean {
    return this.#ranges.some((range, at) => at < column && this.#covers(line, range));
  }

  /** Cuts every range short at a row. */
  endAt(line: number): void {
    for (const range of this.#ranges) if (range) range.bottom = Math.min(range.bottom, line);
    this.#ranges = [];
  }

  #covers(line: number, range: Merge | undefined): boolean {
    return range !== undefined && range.top < line && line <= range.bottom;
  }
}
