import { blankColumn, isBlank, type Column, type NumberColumn } from '../../base/tables/column.ts';
import type { Comparison, Side } from '../models/plan-types.ts';
import { AGREES, DIFFERS, HAS_BLANK, type LineCheck } from './line-check.ts';
import type { Sides } from './sides.ts';

/** Compares codes, texts, dates, hours or contracts. They have no gap: all of a result's rows must have one value. */
export class EqualityCheck implements LineCheck {
  readonly comparison: Comparison;
  readonly #columns: Record<Side, Column>;
  readonly #ranks: Int32Array;
  readonly #split: number;
  readonly #lineCount: number;
  readonly #reason: string;

  constructor(comparison: Comparison, sides: Sides, lineCount: number) {
    const { name, master, matcher } = comparison;
    this.comparison = comparison;
    this.#columns = { master: sides.column('master', master), matcher: sides.column('matcher', matcher) };
    this.#ranks = sides.ranks(master, matcher).ranks;
    this.#split = sides.split;
    this.#lineCount = lineCount;
    this.#reason = `${name} differs`;
  }

  pair(_line: number, master: number, matcher: number): number {
    if (isBlank(this.#columns.matcher, matcher)) return this.comparison.skipBlank ? AGREES : HAS_BLANK;
    if (isBlank(this.#columns.master, master)) return HAS_BLANK;
    return this.#ranks[master] === this.#ranks[this.#split + matcher] ? AGREES : DIFFERS;
  }

  group(line: number, masters: readonly number[], matchers: readonly number[]): number {
    const given = matchers.find((row) => !isBlank(this.#columns.matcher, row)) ?? matchers[0];
    return [
      ...matchers.map((row) => this.pair(line, masters[0], row)),
      ...masters.map((row) => this.pair(line, row, given)),
    ].reduce((worst, verdict) => Math.max(worst, verdict));
  }

  isWeightless(): boolean {
    return false;
  }

  whyItDiffers(): string {
    return this.#reason;
  }

  finish(): NumberColumn {
    return blankColumn('decimal', this.#lineCount);
  }
}
