import type { ScriptFunctions } from '../models/plan-types.ts';
import type { RuleJson } from '../models/schema.ts';
import type { FieldType } from '../../base/tables/column.ts';

/** One use of a custom function in a model. The same object is passed for every call of that use. */
export interface ScriptUse {
  /** Its `function` names the registered function. */
  rule: RuleJson;
  meta: { model: string; matcher: string; date: string };
  types: { master: FieldType[]; matcher: FieldType[] };
}

/** The chosen fields of one row, as canonical text; empty for a blank. */
export type Values = string[];

/** A model's custom functions. Calls are synchronous, and one that fails throws a refusal that names the function. */
export interface Scripts {
  functions: ScriptFunctions;
  /** For each pair, whether the rule holds. */
  rule(use: ScriptUse, pairs: readonly [master: Values, matcher: Values][]): boolean[];
  /** For each row of one side, whether to keep it. */
  pre(use: ScriptUse, side: 'master' | 'matcher', rows: readonly Values[]): boolean[];
  /** The candidates to group with the master: distinct indexes, in range. */
  post(use: ScriptUse, master: Values, candidates: readonly Values[]): number[];
}
