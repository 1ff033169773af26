import type { Field, Layout } from '../../read/fields/field.ts';
import type { Calculation } from '../calculation/plan-types.ts';
import type { Calendars } from '../calendars/calendars.ts';
import type { FormulaSource } from '../formulas/fields.ts';
import type { LookupTable } from '../formulas/lookup-tables.ts';
import type { RuleJson } from './schema.ts';
import type { GrainPlan } from '../grain/schema.ts';

/** A checked model with every default filled in: what the engine and its plain twin both run. */
export interface Plan {
  name: string;
  master: SourcePlan;
  timezone: string;
  /** False where the model says that its breaks stand for no dollars, so a blank impact hides none. */
  money: boolean;
  sources: Map<string, SourcePlan>;
  tables: Map<string, LookupTable>;
  calendars: Calendars;
  /** Set where the master's rows are calculated from other sources, and not read. */
  calculation?: Calculation;
  matchers: MatcherPlan[];
  alerts: {
    breakRateWarn: string;
    breakRateCritical: string;
    unmatchedExternalCritical: number;
    exceptionRateWarn: string;
    impactWarn: string;
  };
}

export interface SourcePlan {
  name: string;
  /** Its earlier names. */
  formerly?: readonly string[];
  fields: Map<string, Field>;
  /** The source's own fields are the last. */
  layouts: Layout[];
  formulas: FormulaSource['formulas'];
  id?: string;
  version?: string;
  day?: string;
  cumulative: boolean;
}

export interface MatcherPlan {
  name: string;
  source: SourcePlan;
  pre: PreRule[];
  passes: Pass[];
  post: PostRule[];
  compare: Comparison[];
  /** Names of the comparisons whose product is a row's value in dollars. */
  impact: string[];
  /** The field that names the counterparty, on whichever side has it. */
  counterparty?: string;
  /** Set where rows are compared at the statement's own grain. */
  grain?: GrainPlan;
}

export type Side = 'master' | 'matcher';

/** A plain decimal, or a percentage of the master's absolute value. */
export interface Tolerance {
  amount: string;
  percent: boolean;
}

/** Holds for a row whose field, as canonical text and ignoring case, is one of the values. */
export interface Filter {
  field: string;
  /** Upper-cased canonical text; empty for a blank. */
  values: string[];
}

export interface Fields {
  master: string[];
  matcher: string[];
}

export interface ScriptRule extends Fields {
  kind: 'script';
  json: RuleJson;
}

export type Rule = { required: boolean; json: RuleJson } & Fields &
  (
    | { kind: 'exact_match' | 'abs_number' }
    | { kind: 'script' }
    | { kind: 'string_map'; mapping: Readonly<Record<string, string>> }
    | { kind: 'within'; tolerance: Tolerance }
    | { kind: 'within_days'; least: number; most: number }
  );

export type PreRule = { kind: 'filter'; side: Side; filter: Filter } | ScriptRule;

export interface Pass {
  name: string;
  whenSeveral: 'review' | 'collide' | 'sum' | 'pair' | 'subset';
  rules: Rule[];
  /** Set for a `subset` pass. */
  subset?: Subset;
}

export interface Subset {
  /** What a set's rows must add up in. */
  sum: Comparison;
  /** The most rows in a set. */
  most: number;
}

export interface PostRule extends Fields {
  kind: 'strip' | 'stripDates' | 'script';
  json: RuleJson;
  /** What each leg must pass. */
  rules: Rule[];
  /** For `stripDates`, the quantities that must add up. */
  addsUp?: { master: string; matcher: string };
}

export interface Comparison {
  name: string;
  master: string;
  matcher: string;
  tolerance: Tolerance;
  toleranceFor: { filter: Filter; tolerance: Tolerance }[];
  weightedBy?: string;
  /** Absent for decimals that a group adds up. `eachRow` is for those that it does not, and `equal` for other types. */
  how?: 'equal' | 'eachRow';
  /** Nothing is compared where the matcher's cell is blank. */
  skipBlank?: true;
}

/** What a model's scripts registered. */
export type ScriptFunctions = ReadonlyMap<string, { category: 'rule' | 'pre' | 'post'; required: boolean }>;
