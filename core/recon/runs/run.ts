import type { ReadOptions } from '../../read/fields/field.ts';
import type { Alert, MatcherSummary } from '../../engine/matching/summary.ts';
import type { ScriptFunctions } from '../../engine/models/plan-types.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';
import type { PricePins } from '../../prices/standing/pins.ts';
import type { Coverage } from '../../engine/matching/grain/verdicts.ts';

export interface RunInput {
  source: string;
  name: string;
  sha256: string;
  options: ReadOptions;
  /** For a PDF, the layout and any confirmation that it was read with. */
  guide?: string;
}

/** All that a run was made from, but for the rows carried forward, which its result holds. */
export interface Recipe {
  bundle: ModelBundle;
  /** What the scripts registered, so that the model can be planned again without running them. */
  functions: ScriptFunctions extends ReadonlyMap<infer Name, infer Kind> ? [Name, Kind][] : never;
  inputs: RunInput[];
  /** The stored prices that its formulas used or lacked. */
  pins?: PricePins;
  /** As it was asked for. */
  period?: string;
  /** The date was asked for, so a source's rows of other days were left out. */
  onlyThatDay: boolean;
  /** The version of Tieout. */
  engine: string;
  /** The edition of its readers and rules. */
  rules?: number;
}

export interface Hashes {
  reconciledHash: string;
  exceptionHash: string;
}

/** What a run found. */
export interface Outcome extends Hashes {
  /** Null for a model that was only tried, and is not among the stored versions. */
  modelVersion: number | null;
  alert: Alert;
  matchers: MatcherSummary[];
  files: { source: string; name: string; sha256: string; rows: number }[];
  warnings: string[];
  /** For a model that compares at a statement's grain. */
  coverage?: Coverage;
  /** The first and last day of a calculated master. */
  calculated?: { from: string; to: string };
  /** What it did to the queue, and the hash of the queues that it stored. A what-if run has none. */
  breaks?: Movement & { sha256: string };
}

export interface RunSummary extends Outcome {
  run: number;
  model: string;
  date: string;
  whatIf: boolean;
  replaces: number | null;
  by: string;
  at: string;
}

/** How a run changed the queue. */
export interface Movement {
  new: number;
  changed: number;
  cleared: number;
  withdrawn: number;
}
