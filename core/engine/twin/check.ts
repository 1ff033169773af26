import { LOOSE_MASTER, LOOSE_MATCHER, type MatcherResult, type RunResult } from '../matching/result.ts';
import type { Scripts } from '../matching/scripts.ts';
import type { Plan, Side } from '../models/plan-types.ts';
import { cellText } from '../../base/tables/column.ts';
import { columnOf, originName, type Table } from '../../base/tables/table.ts';
import { judge, type Judgement } from './judge.ts';
import { replay } from './replay.ts';
import { rowsOf, type Row } from './rows.ts';
import type { Setting } from './rules.ts';
import { setAside } from './set-aside.ts';
import type { StoredSets } from './subset.ts';
import type { Period } from '../calculation/period.ts';
import { cutCells, giveGrains } from './grain.ts';

export interface ReplayOptions {
  date: string;
  /** The date was asked for, so a source's rows of other days were left out. */
  onlyThatDay: boolean;
  scripts: Scripts;
  period?: Period;
}

const SIDES = ['master', 'matcher'] as const;
const MOST_DIFFERENCES = 5;

/** Each stored result, as its lines. */
function* linesOfResults({ group, lineCount }: MatcherResult): Generator<number[]> {
  for (let line = 0; line < lineCount;) {
    const lines = [line++];
    while (line < lineCount && group[line] === group[lines[0]]) lines.push(line++);
    yield lines;
  }
}

function storedVerdict(stored: MatcherResult, lines: number[]): Judgement {
  const rowsOn = (side: Side): number[] =>
    lines
      .map((line) => stored[side][line])
      .filter((row) => row >= 0)
      .sort((a, b) => a - b);
  const distinct = (textOf: (line: number) => string): string => [...new Set(lines.map(textOf))].join();
  const byLeg = lines.toSorted((a, b) => stored.matcher[a] - stored.matcher[b]);
  const { impact } = stored;
  return {
    status: distinct((line) => stored.statuses[stored.status[line]]),
    pass: distinct((line) => stored.passes[stored.pass[line]]),
    master: rowsOn('master'),
    matcher: rowsOn('matcher'),
    gaps: stored.gaps.map((column) => byLeg.map((line) => cellText(column, line)).filter(Boolean)),
    impact: impact ? lines.map((line) => cellText(impact, line)).join('') : '',
  };
}

/** For each master row that the stored result pairs with one matcher row, that row's number. */
function storedPairs(stored: MatcherResult): Map<number, number> {
  const pairs = new Map<number, number>();
  for (const [line, ...more] of linesOfResults(stored))
    if (more.length === 0 && stored.matcher[line] >= 0) pairs.set(stored.master[line], stored.matcher[line]);
  return pairs;
}

function storedSets(stored: MatcherResult, rowAt: (side: Side, number: number) => Row): StoredSets {
  const givenUp = { master: new Set(stored.givenUp?.master), matcher: new Set(stored.givenUp?.matcher) };
  let groups: Map<Row, { pass: string; parts: Row[] }> | undefined;
  const readGroups = (): NonNullable<typeof groups> =>
    new Map(
      linesOfResults(stored).flatMap((lines) => {
        if (lines.length < 2) return [];
        const [whole, parts] = SIDES.map((side) =>
          lines.filter((line) => stored[side][line] >= 0).map((line) => rowAt(side, stored[side][line])),
        ).sort((a, b) => a.length - b.length);
        return whole.length === 1 ? [[whole[0], { pass: stored.passes[stored.pass[lines[0]]], parts }] as const] : [];
      }),
    );
  return {
    wasGivenUp: ({ side, number }) => givenUp[side].has(number),
    partsOf(row, pass) {
      const group = (groups ??= readGroups()).get(row);
      return group && [pass, 'carried'].includes(group.pass) ? group.parts : [];
    },
  };
}

function differenceBetween(stored: Judgement, plain: Judgement): string | undefined {
  const keys = ['status', 'pass', 'master', 'matcher', 'gaps', 'impact'] as const;
  if (JSON.stringify(stored) === JSON.stringify(plain)) return undefined;
  const key = keys.find((name) => JSON.stringify(stored[name]) !== JSON.stringify(plain[name])) ?? 'status';
  if (key === 'master' || key === 'matcher') return 'is stored with other rows than the replay gives it';
  return `is stored with ${key} ${JSON.stringify(stored[key])}, but the replay gives ${JSON.stringify(plain[key])}`;
}

function* differences(
  stored: MatcherResult,
  tables: Record<Side, Table>,
  setting: Setting,
  day?: string,
  period?: Period,
): Generator<string> {
  const { grain } = setting.matcher;
  const rowsOn = (side: Side): { today: Row[]; carried: Row[]; all: Row[] } => {
    const [table, earlier] = [tables[side], stored.carried[side]];
    const today = rowsOf(table, side);
    if (grain && !(side === 'master' && setting.plan.calculation))
      for (const { cells } of today) cells[grain.into] = '';
    setAside(today, table, side === 'master' ? setting.plan.master : setting.matcher.source, day);
    const carried = earlier ? rowsOf(earlier, side, table.rowCount, true) : [];
    return { today, carried, all: today.concat(carried) };
  };
  const rows = { master: rowsOn('master'), matcher: rowsOn('matcher') };
  const placeOf = ({ side, number, isCarried }: Row): string => {
    const table = (isCarried && stored.carried[side]) || tables[side];
    const row = isCarried ? number - tables[side].rowCount : number;
    return `${originName(table.origins[table.originOf[row]])}:${table.lines[row]}`;
  };
  if (grain) {
    giveGrains({ master: rows.master.today, matcher: rows.matcher.today }, tables, setting, grain, period);
    for (const row of [...rows.master.all, ...rows.matcher.all]) {
      const due = row.cells[grain.into];
      if (!row.isCarried && due !== cellText(columnOf(tables[row.side], grain.into), row.number))
        yield `${placeOf(row)} is stored at another grain than the replay's, ${due}`;
      cutCells(row, grain);
    }
  }
  let pairs: Map<number, number> | undefined;
  const inDoubt = replay(
    { masters: rows.master.today, matchers: rows.matcher.today },
    { masters: rows.master.carried, matchers: rows.matcher.carried },
    {
      partnerOf: ({ number }) => rows.matcher.all[(pairs ??= storedPairs(stored)).get(number) ?? -1],
      ...storedSets(stored, (side, number) => rows[side].all[number]),
    },
    setting,
  );

  const uses = { master: new Uint32Array(rows.master.all.length), matcher: new Uint32Array(rows.matcher.all.length) };
  for (const lines of linesOfResults(stored)) {
    const verdict = storedVerdict(stored, lines);
    for (const side of SIDES) for (const number of verdict[side]) uses[side][number]++;
    const first: Row | undefined = rows.master.all[verdict.master[0]] ?? rows.matcher.all[verdict.matcher[0]];
    if (!first?.result) {
      yield `${first ? placeOf(first) : `result ${stored.group[lines[0]]}`} is stored, but the replay has no result for it`;
      continue;
    }
    const looseBit = (row: Row | undefined, bit: number): number =>
      row?.result?.status === 'partial' && !inDoubt.has(row) ? bit : 0;
    const looseOn = (line: number): number =>
      looseBit(rows.master.all[stored.master[line]], LOOSE_MASTER) |
      looseBit(rows.matcher.all[stored.matcher[line]], LOOSE_MATCHER);
    const difference = differenceBetween(verdict, judge(first.result, setting));
    if (difference) yield `${placeOf(first)} ${difference}`;
    else if (lines.some((line) => stored.loose[line] !== looseOn(line)))
      yield `${placeOf(first)} differs from the replay in which of its rows count as unmatched`;
  }
  for (const side of SIDES) {
    for (const row of rows[side].all) {
      const count = uses[side][row.number];
      if (count !== (row.result ? 1 : 0)) yield `${placeOf(row)} is in ${count} stored results`;
    }
  }
}

/**
 * Replays a run on row objects and decimal.js, with none of the engine's matching code, and lists the first few ways
 * in which each matcher's stored result differs.
 */
export function checkWithTwin(
  plan: Plan,
  run: RunResult,
  { date, onlyThatDay, scripts, period }: ReplayOptions,
): string[] {
  return plan.matchers.flatMap((matcher) => {
    const [master, other] = [run.tables.get(plan.master.name), run.tables.get(matcher.source.name)];
    const stored = run.matchers.find(({ name }) => name === matcher.name);
    if (!master || !other) return stored ? [`${matcher.name}: a result is stored without its rows.`] : [];
    if (!stored) return [`${matcher.name}: no result is stored.`];
    const setting = { plan, matcher, date, scripts };
    return differences(stored, { master, matcher: other }, setting, onlyThatDay ? date : undefined, period)
      .take(MOST_DIFFERENCES)
      .map((difference) => `${matcher.name}: ${difference}.`)
      .toArray();
  });
}
