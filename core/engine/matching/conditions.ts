import type { Fields, Rule, Side } from '../models/plan-types.ts';
import type { RuleJson } from '../models/schema.ts';
import { isBlank, type Column } from '../../base/tables/column.ts';
import { mapEntries } from '../../base/tables/entries.ts';
import { withoutSigns } from '../../base/tables/numbers.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import type { Ranks } from '../../base/tables/sort.ts';
import { canonicalCode, codeMapping } from '../../base/values/text.ts';
import { toleranceRange, windowRange, type Range } from './ranges.ts';
import type { Scripts, ScriptUse } from './scripts.ts';
import type { Sides } from './sides.ts';

/** A rule, made ready for one matcher's rows. All rows are joint rows. */
export interface Condition {
  rule: Rule;
  /** What must be equal. */
  keys: Ranks[];
  /** What must be near. */
  ranges: Range[];
  /** 1 for each row whose fields are all blank, for which the rule never holds. Absent if there is none. */
  unusable?: Uint8Array;
  /** For a custom function: those of the matcher rows for which it holds. */
  confirm?(master: number, matchers: readonly number[]): number[];
}

/** A model's custom functions, for one matcher. */
export interface ScriptHost {
  scripts: Scripts;
  callFor(rule: Fields & { json: RuleJson }): ScriptUse;
}

export function hostOf(host: ScriptHost | undefined): ScriptHost {
  if (!host) throw new Error('The model has custom functions, but its scripts were not started.');
  return host;
}

function allBlankRows(sides: Sides, rule: Rule): Uint8Array | undefined {
  let unusable: Uint8Array | undefined;
  for (const side of ['master', 'matcher'] satisfies Side[]) {
    if (!rule[side].every((field) => sides.hasBlanks(side, field))) continue;
    const [first, ...rest] = rule[side].map((field) => sides.column(side, field));
    const offset = side === 'master' ? 0 : sides.split;
    for (let row = 0; first && row < sides[side].rowCount; row++) {
      if (isBlank(first, row) && rest.every((column) => isBlank(column, row)))
        (unusable ??= new Uint8Array(sides.size))[offset + row] = 1;
    }
  }
  return unusable;
}

/** What a rule needs to be equal; none for a rule of another kind. */
export function equalKeysOf(rule: Rule, sides: Sides): Ranks[] {
  const keysAfter = (change: (column: Column) => Column): Ranks[] =>
    rule.master.map((field, index) =>
      rankRows(change(sides.column('master', field)), change(sides.column('matcher', rule.matcher[index]))),
    );
  if (rule.kind === 'exact_match') return sides.keys(rule.master, rule.matcher);
  if (rule.kind === 'abs_number') return keysAfter(withoutSigns);
  if (rule.kind !== 'string_map') return [];
  const mapping = codeMapping(rule.mapping);
  const mapped = (text: string): string => mapping.get(canonicalCode(text)) ?? canonicalCode(text);
  return keysAfter((column) => (column.kind === 'text' ? mapEntries(column, mapped) : column));
}

export function conditionOf(rule: Rule, sides: Sides, host?: ScriptHost): Condition {
  const eachField = <T>(make: (master: string, matcher: string) => T): T[] =>
    rule.master.map((field, index) => make(field, rule.matcher[index]));
  const condition: Condition = {
    rule,
    keys: equalKeysOf(rule, sides),
    ranges: [],
    unusable: allBlankRows(sides, rule),
  };
  switch (rule.kind) {
    case 'exact_match':
    case 'abs_number':
    case 'string_map':
      return condition;
    case 'within':
      return {
        ...condition,
        ranges: eachField((master, matcher) => toleranceRange(sides, master, matcher, rule.tolerance)),
      };
    case 'within_days':
      return {
        ...condition,
        ranges: eachField((master, matcher) => windowRange(sides, master, matcher, rule.least, rule.most)),
      };
    case 'script': {
      const { scripts, callFor } = hostOf(host);
      const use = callFor(rule);
      const confirm = (master: number, matchers: readonly number[]): number[] => {
        const values = sides.texts(master, rule.master);
        const holds =
          matchers.length === 0
            ? []
            : scripts.rule(
                use,
                matchers.map((matcher) => [values, sides.texts(matcher, rule.matcher)]),
              );
        return matchers.filter((_, index) => holds[index]);
      };
      return { ...condition, confirm };
    }
  }
}

/** The rows for which every condition can hold. */
export function usableRows(conditions: readonly Condition[], rows: Int32Array): Int32Array {
  return conditions.reduce((left, { unusable }) => (unusable ? left.filter((row) => unusable[row] === 0) : left), rows);
}

/** A rule in a few words, such as `string_map(product, instrument)`. */
export function ruleText({ json, master, matcher }: Rule): string {
  return `${json.function}(${[...new Set([...master, ...matcher])].join(', ')})`;
}
