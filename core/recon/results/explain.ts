import { ruleText } from '../../engine/matching/conditions.ts';
import { PARTIAL } from '../../engine/matching/result.ts';
import { scriptHostFor } from '../../engine/matching/run.ts';
import { withPlan } from '../../engine/bundle.ts';
import type { Rule, Side } from '../../engine/models/plan-types.ts';
import { refuse } from '../../base/problem.ts';
import { cellText } from '../../base/tables/column.ts';
import type { Origin } from '../../base/tables/table.ts';
import { nearestTo } from './candidates.ts';
import { candidateFields, pairedFields, plainFields, type FieldLine, type RowPair } from './fields.ts';
import { wasCompared } from './gaps.ts';
import { decidingPass, isFree, leftoversOf } from './leftovers.ts';
import { missingEntries, type MappingEntry } from './mapping.ts';
import { spanOf, valueOf, type Opened } from './opened.ts';
import { SIDES } from './pairs.ts';
import { priceQuestion, type PriceQuestion } from './price.ts';

const MOST_ROWS_A_SIDE = 25;

export interface CitedRow {
  side: Side;
  source: string;
  origin: Origin;
  line: number;
  /** It comes from the run of an earlier date. */
  carried: boolean;
  /** One for each of the explanation's fields. */
  values: string[];
}

export interface Candidate {
  row: CitedRow;
  /** Its own line in the results, and its status there. */
  line: number;
  status: string;
  fields: FieldLine[];
  /** For each rule, whether it holds. */
  holds: boolean[];
  /** The entries that would make every rule hold; empty if none would. */
  mappings: MappingEntry[];
}

/** Why a free row found no counterpart. */
export interface Search {
  pass: string;
  /** `passing` counts the free rows of the other side that pass the rule alone; null for a custom function. */
  rules: { text: string; required: boolean; passing: number | null }[];
  candidates: Candidate[];
}

export interface Explanation {
  /** The result's number in its matcher, from 1, and the line's place in it. */
  result: number;
  part: [place: number, of: number];
  status: string;
  pass: string;
  reason: string;
  impact: string;
  sources: Record<Side, string>;
  fields: FieldLine[];
  /** The first rows of the result on each side, and how many there are in all. */
  rows: CitedRow[];
  rowCount: number;
  search?: Search;
  price?: PriceQuestion;
}

function cite(opened: Opened, side: Side, row: number): CitedRow {
  const { sides, sources, pairs, ownCount } = opened;
  const { origins, originOf, lines } = sides[side];
  const carried = row >= ownCount[side];
  const values = pairs.map((pair) => valueOf(opened, side, pair[side], row));
  return { side, source: sources[side].name, origin: origins[originOf[row]], line: lines[row], carried, values };
}

/** For each custom function among the rules, whether it holds for each pair of rows. */
async function askScripts(
  opened: Opened,
  rules: readonly Rule[],
  pairs: readonly RowPair[],
): Promise<Map<Rule, boolean[]>> {
  const custom = rules.filter(({ kind }) => kind === 'script');
  if (custom.length === 0 || pairs.length === 0) return new Map();
  const { recipe, summary } = opened.run;
  const values = (rule: Rule, side: Side, rows: RowPair): string[] =>
    rule[side].map((field) => valueOf(opened, side, field, rows[side]));
  return withPlan(recipe.bundle, summary.model, (plan, scripts) => {
    const host = scriptHostFor(plan, opened.plan, { scripts, date: summary.date });
    const ask = (rule: Rule): boolean[] =>
      host?.scripts.rule(
        host.callFor(rule),
        pairs.map((rows) => [values(rule, 'master', rows), values(rule, 'matcher', rows)]),
      ) ?? [];
    return new Map(custom.map((rule) => [rule, ask(rule)]));
  });
}

/** `preferred` is the line of a candidate to put first. */
async function searchFor(opened: Opened, side: Side, line: number, preferred?: number): Promise<Search> {
  const { result, plan } = opened;
  const other = side === 'master' ? 'matcher' : 'master';
  const { name, rules } = decidingPass(plan);
  const nearest = nearestTo(opened, side, line);
  const lines = [...new Set(preferred === undefined ? nearest.lines : [preferred, ...nearest.lines])];
  const linePairs = lines.map((theirs) => (side === 'master' ? [line, theirs] : [theirs, line]));
  const rowPairs = linePairs.map(([ours, theirs]) => ({
    master: result.master[ours],
    matcher: result.matcher[theirs],
  }));
  const answers = await askScripts(opened, rules, rowPairs);
  const candidates = rowPairs.map((rows, at): Candidate => {
    const failing = leftoversOf(opened).failing(linePairs[at][0], linePairs[at][1]);
    const fields = candidateFields(opened, rows, rules, failing);
    const differences = fields.filter(({ verdict }) => verdict === 'differs').length;
    const mayHold = isFree(result.status[lines[at]]) && answers.values().every((answer) => answer[at]);
    return {
      row: cite(opened, other, rows[other]),
      line: lines[at],
      status: result.statuses[result.status[lines[at]]],
      fields,
      holds: rules.map((rule) => answers.get(rule)?.[at] ?? !failing.some((check) => check.rule === rule)),
      mappings: mayHold ? missingEntries(opened, rows, failing, differences) : [],
    };
  });
  return {
    pass: name,
    rules: rules.map((rule) => ({
      text: ruleText(rule),
      required: rule.required,
      passing: nearest.passing.get(rule) ?? null,
    })),
    candidates,
  };
}

/** All that can be said of one line of a matcher's results. */
export async function explainLine(opened: Opened, line: number): Promise<Explanation> {
  const { result, sources, run } = opened;
  if (line >= result.lineCount) {
    refuse({
      code: 'results.line',
      cause: `Run ${run.summary.run} has no such line.`,
      remedy: 'Choose a row of its results.',
    });
  }
  const [start, end] = spanOf(result, line);
  const status = result.status[line];
  const rowOf = (side: Side): number => result[side][result[side][line] >= 0 ? line : start];
  const rows = { master: rowOf('master'), matcher: rowOf('matcher') };
  const members = SIDES.map((side) => ({ side, all: result[side].subarray(start, end).filter((row) => row >= 0) }));
  const ownCandidate = status === PARTIAL && line > start ? line : undefined;
  return {
    result: result.group[line] + 1,
    part: [line - start + 1, end - start],
    status: result.statuses[status],
    pass: result.passes[result.pass[line]],
    reason: cellText(result.reasons, line),
    impact: result.impact ? cellText(result.impact, start) : '',
    sources: { master: sources.master.name, matcher: sources.matcher.name },
    fields: wasCompared(status) ? pairedFields(opened, line, rows) : plainFields(opened, rows),
    rows: members.flatMap(({ side, all }) =>
      [...new Set([...all.subarray(0, MOST_ROWS_A_SIDE), rows[side]])].flatMap((row) =>
        row < 0 ? [] : cite(opened, side, row),
      ),
    ),
    rowCount: members.reduce((count, { all }) => count + all.length, 0),
    search: isFree(status)
      ? await searchFor(opened, rows.master >= 0 ? 'master' : 'matcher', start, ownCandidate)
      : undefined,
    price: priceQuestion(opened, rows),
  };
}
