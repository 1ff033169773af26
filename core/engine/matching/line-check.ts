import type { NumberColumn } from '../../base/tables/column.ts';
import type { Comparison, PostRule } from '../models/plan-types.ts';

/** Verdicts, the worst last. */
export const [AGREES, DIFFERS, HAS_BLANK] = [0, 1, 2];

/** One comparison, made on every result in turn. Rows are those of each side's own table. */
export interface LineCheck {
  readonly comparison: Comparison;
  pair(line: number, master: number, matcher: number): number;
  /** A post-rule's master and legs or, with no rule, the rows of a `sum` pass. */
  group(line: number, masters: readonly number[], matchers: readonly number[], rule?: PostRule): number;
  /** Whether a lone pair has a weight of zero, so that in a `sum` pass it is a bookout. */
  isWeightless(line: number, master: number, matcher: number): boolean;
  whyItDiffers(master: number): string;
  /** Each line's gap. */
  finish(): NumberColumn;
}
