import type { Scripts, ScriptUse } from '../matching/scripts.ts';
import type { Fields, MatcherPlan, Plan, Rule, Tolerance } from '../models/plan-types.ts';
import type { RuleJson } from '../models/schema.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { Exact } from '../../base/values/decimal.ts';
import { canonicalCode, codeMapping } from '../../base/values/text.ts';
import { compareCells, typeOf, type Row } from './rows.ts';

/** What one matcher is replayed with. */
export interface Setting {
  plan: Plan;
  matcher: MatcherPlan;
  date: string;
  scripts: Scripts;
}

/** Rows under one key, from which sorting them pays. */
const CROWD = 4;

export const valuesOf = (row: Row, fields: Fields): string[] => fields[row.side].map((field) => row.cells[field]);

export const scriptUse = (rule: Fields & { json: RuleJson }, { plan, matcher, date }: Setting): ScriptUse => ({
  rule: rule.json,
  meta: { model: plan.name, matcher: matcher.name, date },
  types: {
    master: rule.master.map((field) => typeOf(plan.master, field)),
    matcher: rule.matcher.map((field) => typeOf(matcher.source, field)),
  },
});

export const allowedGap = ({ amount, percent }: Tolerance, master: Exact): Exact =>
  percent ? master.abs().times(amount).times('0.01') : new Exact(amount);

/** What a rule needs to be equal in two rows; nothing for a rule that is not an equality. */
function equalValues(rule: Rule): (row: Row) => string[] {
  if (rule.kind === 'exact_match') return (row) => valuesOf(row, rule);
  if (rule.kind === 'abs_number') return (row) => valuesOf(row, rule).map((text) => text.replace('-', ''));
  if (rule.kind !== 'string_map') return () => [];
  const mapping = codeMapping(rule.mapping);
  return (row) => valuesOf(row, rule).map((text) => mapping.get(canonicalCode(text)) ?? canonicalCode(text));
}

const isAllBlank = (row: Row, rule: Rule): boolean =>
  rule[row.side].length > 0 && rule[row.side].every((field) => row.cells[field] === '');

/** Rows have the same key if all the equality rules hold between them. A row for which a rule can never hold has none. */
export function keyOf(rules: readonly Rule[]): (row: Row) => string | undefined {
  const parts = rules.map(equalValues);
  return (row) =>
    rules.some((rule) => isAllBlank(row, rule)) ? undefined : JSON.stringify(parts.map((part) => part(row)));
}

function reachOf(ours: string, tolerance: Tolerance): [low: Exact, high: Exact] {
  const value = new Exact(ours);
  const gap = allowedGap(tolerance, value);
  return [value.minus(gap), value.plus(gap)];
}

/** Whether a matcher's cell is near enough to this one of a master's. */
function nearTo(ours: string, rule: Extract<Rule, { kind: 'within' | 'within_days' }>): (theirs: string) => boolean {
  if (ours === '') return (theirs) => theirs === '';
  if (rule.kind === 'within_days') {
    const day = dayOfIso(ours);
    return (theirs) => theirs !== '' && dayOfIso(theirs) >= day + rule.least && dayOfIso(theirs) <= day + rule.most;
  }
  const [low, high] = reachOf(ours, rule.tolerance);
  return (theirs) => theirs !== '' && low.lte(theirs) && high.gte(theirs);
}

/** Of rows that have a master's key, those for which the other rules hold too. Custom functions are asked last. */
export function nearRows(rules: readonly Rule[], master: Row, rows: Row[], setting: Setting): Row[] {
  let left = rows;
  for (const rule of rules) {
    if (left.length === 0 || (rule.kind !== 'within' && rule.kind !== 'within_days')) continue;
    const tests = valuesOf(master, rule).map((ours) => nearTo(ours, rule));
    left = left.filter(({ cells }) => tests.every((isNear, index) => isNear(cells[rule.matcher[index]])));
  }
  for (const rule of rules) {
    if (left.length === 0 || rule.kind !== 'script') continue;
    const holds = setting.scripts.rule(
      scriptUse(rule, setting),
      left.map((row) => [valuesOf(master, rule), valuesOf(row, rule)]),
    );
    left = left.filter((_, index) => holds[index]);
  }
  return left;
}

/**
 * Spares a crowded key the exact test of every pair, by giving only the rows whose first `within` field is roughly in
 * reach. Rounding to a double keeps order, so no row that is in reach is left out.
 */
function shortlister(rules: readonly Rule[], rows: Row[]): (master: Row) => Row[] {
  const rule = rules.find((one) => one.kind === 'within');
  if (!rule || rows.length < CROWD) return () => rows;
  const sorted = rows
    .map((row, place) => ({ place, value: Number(row.cells[rule.matcher[0]]) }))
    .sort((a, b) => a.value - b.value);
  const countWhile = (isBefore: (value: number) => boolean): number => {
    let count = 0;
    for (let step = 2 ** Math.floor(Math.log2(sorted.length)); step >= 1; step /= 2)
      if (count + step <= sorted.length && isBefore(sorted[count + step - 1].value)) count += step;
    return count;
  };
  return ({ cells }) => {
    if (cells[rule.master[0]] === '') return rows;
    const [low, high] = reachOf(cells[rule.master[0]], rule.tolerance).map((bound) => bound.toNumber());
    const inReach = sorted.slice(
      countWhile((value) => value < low),
      countWhile((value) => value <= high),
    );
    return inReach.sort((a, b) => a.place - b.place).map(({ place }) => rows[place]);
  };
}

/** For a master, those of the matcher rows for which all the rules hold, in the order given. */
export function finder(rules: readonly Rule[], matchers: readonly Row[], setting: Setting): (master: Row) => Row[] {
  const key = keyOf(rules);
  const byKey = Map.groupBy(matchers, key);
  byKey.delete(undefined);
  const shortlists = new Map(byKey.entries().map(([own, rows]) => [own, shortlister(rules, rows)]));
  return (master) => nearRows(rules, master, shortlists.get(key(master))?.(master) ?? [], setting);
}

/** One side's rows by value, which settles every choice: the first pass's equal fields, its near ones, then all. */
export function inOrder(rows: readonly Row[], { plan, matcher }: Setting): Row[] {
  if (rows.length < 2) return [...rows];
  const { side } = rows[0];
  const source = side === 'master' ? plan.master : matcher.source;
  const { rules } = matcher.passes[0];
  const near = rules.filter(({ kind }) => kind === 'within' || kind === 'within_days');
  const equal = rules.filter((rule) => rule.kind !== 'script' && !near.includes(rule));
  const plainFields = [...near.flatMap((rule) => rule[side]), ...source.fields.keys()];
  const types = [...equal.flatMap((rule) => rule[side]), ...plainFields].map((field) => typeOf(source, field));
  const parts = equal.map(equalValues);
  return rows
    .map((row) => ({
      row,
      values: [...parts.flatMap((part) => part(row)), ...plainFields.map((field) => row.cells[field])],
    }))
    .sort((a, b) => {
      const at = a.values.findIndex((value, index) => value !== b.values[index]);
      return at < 0 ? 0 : compareCells(types[at], a.values[at], b.values[at]);
    })
    .map(({ row }) => row);
}
