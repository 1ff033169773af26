import { isException, type MatcherResult, type RunResult } from '../../engine/matching/result.ts';
import { Total, withoutSigns } from '../../base/tables/numbers.ts';
import type { Table } from '../../base/tables/table.ts';
import { fixedText, unitsOf } from '../../base/values/units.ts';
import type { Plan, Side } from '../../engine/models/plan-types.ts';

export interface TrialCount {
  count: number;
  /** Their impact, without signs. Absent if the model names none. */
  dollars?: string;
}

export interface Effect {
  /** Exceptions of which no row is in an exception any more. */
  cleared: TrialCount;
  /** Exceptions of which no row was in one before. */
  made: TrialCount;
}

interface Run {
  plan: Plan;
  result: RunResult;
}

/** One matcher's result, with its two tables. */
interface TriedMatcher extends Record<Side, Table> {
  lines: MatcherResult;
}

function outcomeOf(name: string, { plan, result }: Run): TriedMatcher | undefined {
  const lines = result.matchers.find((matcher) => matcher.name === name);
  const [master, matcher] = [result.tables.get(plan.master.name), lines && result.tables.get(lines.source)];
  return lines && master && matcher && { lines, master, matcher };
}

/** Finds a row of one reading of the files in another, or gives -1. Carried rows follow the table's own. */
function rowFinder(from: Table, to: Table): (row: number) => number {
  if (from.rowCount === to.rowCount) return (row) => row;
  const citation = ({ origins, originOf, lines }: Table, row: number): string =>
    `${origins[originOf[row]].sha256} ${origins[originOf[row]].member} ${lines[row]}`;
  const rows = new Map(Array.from(to.lines, (_, row) => [citation(to, row), row]));
  return (row) => (row >= from.rowCount ? row - from.rowCount + to.rowCount : (rows.get(citation(from, row)) ?? -1));
}

/** Whether the row on a line of `here` is in an exception `there`. */
function exceptionTest(side: Side, here: TriedMatcher, there: TriedMatcher): (line: number) => boolean {
  const { status, carried, [side]: rows } = there.lines;
  const flags = new Uint8Array(there[side].rowCount + (carried[side]?.rowCount ?? 0));
  rows.forEach((row, line) => row >= 0 && isException(status[line]) && (flags[row] = 1));
  const find = rowFinder(here[side], there[side]);
  return (line) => here.lines[side][line] >= 0 && flags[find(here.lines[side][line])] === 1;
}

function exceptionsOnlyIn(here: TriedMatcher, there: TriedMatcher): TrialCount {
  const [ours, theirs] = [exceptionTest('master', here, there), exceptionTest('matcher', here, there)];
  const { group, status, impact, lineCount } = here.lines;
  const total = impact && new Total(withoutSigns(impact));
  let count = 0;
  for (let first = 0, end = 0; first < lineCount; first = end) {
    let lasts = !isException(status[first]);
    for (; end < lineCount && group[end] === group[first]; end++) lasts ||= ours(end) || theirs(end);
    if (lasts) continue;
    count++;
    total?.add(first);
  }
  return { count, dollars: total && fixedText(total.units, 2) };
}

/** How a matcher's exceptions differ between two runs of the same files; undefined unless both have it. */
export function effectOf(name: string, before: Run, after: Run): Effect | undefined {
  const [earlier, later] = [outcomeOf(name, before), outcomeOf(name, after)];
  return earlier && later && { cleared: exceptionsOnlyIn(earlier, later), made: exceptionsOnlyIn(later, earlier) };
}

export function sumOfEffects(effects: readonly Partial<Effect>[]): Effect {
  const sum = (kind: keyof Effect): TrialCount => {
    const tallies = effects.flatMap((effect) => effect[kind] ?? []);
    const known = tallies.flatMap(({ dollars }) => (dollars === undefined ? [] : unitsOf(dollars, 2)));
    return {
      count: tallies.reduce((total, { count }) => total + count, 0),
      dollars:
        known.length > 0
          ? fixedText(
              known.reduce((total, cents) => total + cents),
              2,
            )
          : undefined,
    };
  };
  return { cleared: sum('cleared'), made: sum('made') };
}
