import type { MatcherResult } from '../../engine/matching/result.ts';
import { Sides, withCarried } from '../../engine/matching/sides.ts';
import { partitionPoint } from '../../engine/matching/skip-list.ts';
import type { MatcherPlan, Side, SourcePlan } from '../../engine/models/plan-types.ts';
import { oncePer } from '../../base/once.ts';
import { quoted, refuse } from '../../base/problem.ts';
import type { StoredRun } from '../runs/store.ts';
import { cellText } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';
import { pairFields, type FieldPair } from './pairs.ts';
import { withHourlyTolerance } from '../../engine/matching/grain/verdicts.ts';

/** One matcher of a stored run. */
export interface Opened {
  run: StoredRun;
  plan: MatcherPlan;
  result: MatcherResult;
  sources: Record<Side, SourcePlan>;
  sides: Sides<Table>;
  /** The rows of the run's own files. Those that were carried forward follow them. */
  ownCount: Record<Side, number>;
  pairs: FieldPair[];
}

export const matchersOf = oncePer((run: StoredRun): Opened[] =>
  run.result.matchers.flatMap((result) => {
    const plan = run.plan.matchers.find(({ name }) => name === result.name);
    const [master, matcher] = [run.plan.master.name, result.source].map((name) => run.result.tables.get(name));
    if (!plan || !master || !matcher) return [];
    const sources = { master: run.plan.master, matcher: plan.source };
    const sides = new Sides(withCarried(master, result.carried.master), withCarried(matcher, result.carried.matcher));
    const ownCount = { master: master.rowCount, matcher: matcher.rowCount };
    const own = withHourlyTolerance(plan, [sides.master]);
    return [{ run, plan: own, result, sources, sides, ownCount, pairs: pairFields(sources.master, plan) }];
  }),
);

export const findMatcher = (run: StoredRun, name: string): Opened | undefined =>
  matchersOf(run).find(({ plan }) => plan.name === name);

export const openMatcher = (run: StoredRun, name: string): Opened =>
  findMatcher(run, name) ??
  refuse({
    code: 'results.matcher',
    cause: `Run ${run.summary.run} has no matcher ${quoted(name)}.`,
    remedy: `Its matchers are: ${run.result.matchers.map((matcher) => matcher.name).join(', ')}.`,
  });

/** The lines `[start, end)` of the result that a line is in. One result may have a million. */
export function spanOf({ group }: MatcherResult, line: number): [start: number, end: number] {
  const own = group[line];
  return [
    partitionPoint(0, line, (at) => group[at] < own),
    partitionPoint(line, group.length, (at) => group[at] === own),
  ];
}

/** A cell of one side's table; empty for no row or no field. */
export const valueOf = ({ sides }: Opened, side: Side, field: string | undefined, row: number): string =>
  row < 0 || field === undefined ? '' : cellText(sides.column(side, field), row);
