import type { NumberColumn, TextColumn } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';

/** A line's `status` is its index here; the break for comparison `n` follows as `FIRST_BREAK + n`. */
export const FIXED_STATUSES = [
  'reconciled',
  'duplicate',
  'superseded',
  'excluded',
  'invalid',
  'key_collision',
  'partial',
  'unmatched_internal',
  'unmatched_external',
  'missing_value',
] as const;

export const RECONCILED = 0;
export const DUPLICATE = 1;
export const SUPERSEDED = 2;
export const EXCLUDED = 3;
export const INVALID = 4;
export const KEY_COLLISION = 5;
export const PARTIAL = 6;
export const UNMATCHED_INTERNAL = 7;
export const UNMATCHED_EXTERNAL = 8;
export const MISSING_VALUE = 9;
export const FIRST_BREAK = 10;

export const isException = (status: number): boolean => status >= INVALID;

/** The `pass` of a result that has a row carried forward from an earlier date. */
export const CARRIED_PASS = 'carried';

/** Bits of `MatcherResult.loose`. */
export const LOOSE_MASTER = 1;
export const LOOSE_MATCHER = 2;

/** Unmatched rows of earlier dates, with the fields of today's model. */
export interface Carried {
  master?: Table;
  matcher?: Table;
}

/**
 * What became of every row, for one matcher, as lines in canonical order. Each of today's rows is on exactly one line.
 * A pair or a lone row is one line; a larger result is a run of lines with the same `group`, its master rows and its
 * matcher rows each listed from the top.
 */
export interface MatcherResult {
  name: string;
  source: string;
  lineCount: number;
  /** Each line's row of the master's table, or -1. Rows past the table's end are those of `carried.master`. */
  master: Int32Array;
  matcher: Int32Array;
  /** The number of the line's result, from 0 and rising. */
  group: Int32Array;
  status: Uint8Array;
  statuses: string[];
  pass: Uint8Array;
  /** The first is empty, for rows that no pass took. */
  passes: string[];
  /** Marks the `partial` rows that count as unmatched, because no counterpart passes all required rules together. */
  loose: Uint8Array;
  /** For each comparison, the matcher's value minus the master's: for each leg of a strip, else on a result's first line. */
  gaps: NumberColumn[];
  /** The matcher's dollars minus the master's, to the cent, on a result's first line. Absent if the model names no impact. */
  impact?: NumberColumn;
  /** Why the line is not reconciled. */
  reasons: TextColumn;
  /** For a calculated master, what was found to be the cause of the break that starts on the line, as JSON. */
  causes?: TextColumn;
  /** Each side's rows that a subset search gave up on, rising. Absent if there is none. */
  givenUp?: Record<'master' | 'matcher', Int32Array>;
  /** Every row that was offered, matched or not, so that the run can be replayed. */
  carried: Carried;
}

/** A whole run: the typed rows of each source that had a file, and each matcher's result. */
export interface RunResult {
  tables: Map<string, Table>;
  matchers: MatcherResult[];
  /** For each input of a calculated master: 0 for a row that is in a charge, and else its status. */
  uses?: Map<string, Uint8Array>;
}
