import type { PostRule } from '../models/plan-types.ts';
import { contractOf, contractText, firstMonthOf, monthsIn } from '../../base/values/contract.ts';
import { readContract } from '../../base/values/contract-text.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { Exact } from '../../base/values/decimal.ts';
import { isFree, settle, type Pool, type Result, type Row } from './rows.ts';
import { finder, inOrder, scriptUse, valuesOf, type Setting } from './rules.ts';

/** One master and its legs. */
export interface Strip extends Result {
  rule: PostRule;
}

/** Whether the legs' quantities have one sign and add up to the master's, sign aside. */
export function addUp(master: Row, legs: readonly Row[], fields: { master: string; matcher: string }): boolean {
  const [whole, parts] = [master.cells[fields.master], legs.map(({ cells }) => cells[fields.matcher])];
  if (whole === '' || parts.includes('')) return false;
  const quantities = parts.map((text) => new Exact(text));
  if (quantities.some((part) => part.lt(0)) && quantities.some((part) => part.gt(0))) return false;
  return quantities.reduce((sum, part) => sum.plus(part.abs()), new Exact(0)).eq(new Exact(whole).abs());
}

function monthsOf(row: Row, rule: PostRule): string[] {
  const contract = readContract(valuesOf(row, rule)[0]);
  if (contract === undefined) return [];
  return Array.from({ length: monthsIn(contract) }, (_, step) =>
    contractText(contractOf(firstMonthOf(contract) + step, 1)),
  );
}

/** NaN for a blank, which lies inside no period. */
function periodOf(row: Row, rule: PostRule): { start: number; end: number } {
  const [start, end] = valuesOf(row, rule).map(dayOfIso);
  return { start, end };
}

function monthLegs(rule: PostRule, master: Row, candidates: readonly Row[], { matcher }: Setting): Row[] {
  const agrees = (leg: Row): boolean =>
    matcher.compare.every((fields) => master.cells[fields.master] === leg.cells[fields.matcher]);
  const legs = monthsOf(master, rule).map((month) => {
    const ofMonth = candidates.filter((leg) => valuesOf(leg, rule)[0] === month);
    return ofMonth.find(agrees) ?? ofMonth.at(0);
  });
  return legs.every((leg) => leg !== undefined) ? legs : [];
}

function dateLegs(rule: PostRule, master: Row, candidates: readonly Row[]): Row[] {
  const whole = periodOf(master, rule);
  const legs = candidates.filter((leg) => {
    const { start, end } = periodOf(leg, rule);
    return whole.start <= start && start <= end && end <= whole.end;
  });
  if (rule.addsUp) return addUp(master, legs, rule.addsUp) ? legs : [];
  let nextDay = whole.start;
  for (const { start, end } of legs.map((leg) => periodOf(leg, rule)).sort((a, b) => a.start - b.start)) {
    if (start !== nextDay) return [];
    nextDay = end + 1;
  }
  return nextDay === whole.end + 1 ? legs : [];
}

function scriptLegs(rule: PostRule, master: Row, candidates: readonly Row[], setting: Setting): Row[] {
  const values = candidates.map((leg) => valuesOf(leg, rule));
  return setting.scripts.post(scriptUse(rule, setting), valuesOf(master, rule), values).map((at) => candidates[at]);
}

/** The masters that a post-rule serves, shortest period first. */
function served(rule: PostRule, masters: Row[]): Row[] {
  if (rule.kind === 'script') return masters;
  const lengthOf = (row: Row): number =>
    rule.kind === 'strip' ? monthsOf(row, rule).length : periodOf(row, rule).end - periodOf(row, rule).start + 1;
  const shortest = rule.kind === 'strip' ? 2 : 1;
  return masters.filter((row) => lengthOf(row) >= shortest).sort((a, b) => lengthOf(a) - lengthOf(b));
}

export function postPass(rule: PostRule, { masters, matchers }: Pool, setting: Setting): void {
  const find = finder(rule.rules, inOrder(matchers, setting), setting);
  const legsOf = { strip: monthLegs, stripDates: dateLegs, script: scriptLegs }[rule.kind];
  for (const master of served(rule, inOrder(masters, setting))) {
    const candidates = find(master).filter(isFree);
    const legs = candidates.length === 0 ? [] : legsOf(rule, master, candidates, setting);
    if (legs.length > 0) settle<Strip>({ pass: rule.json.function, masters: [master], matchers: legs, rule });
  }
}
