import { withPlan } from '../../engine/bundle.ts';
import { conditionOf, usableRows, type Condition, type ScriptHost } from '../../engine/matching/conditions.ts';
import { rowsOfTie, SubsetSearch, type Tie } from '../../engine/matching/passes/subset-search.ts';
import { Work } from '../../engine/matching/passes/subset-sums.ts';
import { stepsOfPair } from '../../engine/matching/passes/subset.ts';
import { scriptHostFor } from '../../engine/matching/run.ts';
import { Sides } from '../../engine/matching/sides.ts';
import type { Pass, Side, Subset } from '../../engine/models/plan-types.ts';
import { oncePer } from '../../base/once.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { tableOfRows } from '../../base/tables/table.ts';
import { isFree } from './leftovers.ts';
import type { Opened } from './opened.ts';
import { SIDES } from './pairs.ts';

const MOST_SETS = 8;
/** A fraction of a second, since a person is waiting. */
const STEPS = 6_000_000;

/** Rows of `Opened.sides`. The first stands alone against the rest. */
export interface RivalRows {
  sum: Subset['sum'];
  rows: { side: Side; row: number }[];
}

export interface FoundRivals {
  sets: RivalRows[];
  /** There may be more. */
  isCut: boolean;
}

/** The rows that stayed free, with the carried rows that found nothing. */
const waitingIn = oncePer(({ result, sides }: Opened) => {
  const [master, matcher] = SIDES.map((side) => {
    const isTaken = new Uint8Array(sides[side].rowCount);
    result[side].forEach((row, line) => row >= 0 && (isTaken[row] = Number(!isFree(result.status[line]))));
    return indexesWhere(isTaken.length, (row) => isTaken[row] === 0);
  });
  return { master, matcher, sides: new Sides(tableOfRows(sides.master, master), tableOfRows(sides.matcher, matcher)) };
});

const passesAll = (conditions: readonly Condition[], master: number, matcher: number): boolean =>
  conditions.every(({ keys }) => keys.every(({ ranks }) => ranks[master] === ranks[matcher])) &&
  conditions.every(({ ranges }) => ranges.every((range) => range.holds(master, matcher))) &&
  conditions.every(({ confirm }) => !confirm || confirm(master, [matcher]).length > 0);

/** The sets that a joint row is in, on either side of the sum; and if that is one, the sets that share a row with it. */
function tiesAround(
  start: number,
  { rules }: Pass,
  subset: Subset,
  sides: Sides,
  work: Work,
  host?: ScriptHost,
): Tie[] {
  const conditions = rules.map((rule) => conditionOf(rule, sides, host));
  const ofKey = indexesWhere(sides.size, (row) =>
    conditions.every(({ keys }) => keys.every(({ ranks }) => ranks[row] === ranks[start])),
  );
  const search = new SubsetSearch(subset, sides, ofKey);
  const rows = Array.from(usableRows(conditions, ofKey)).filter((row) => search.hasAmount(row));
  const [masters, matchers] = [rows.filter((row) => row < sides.split), rows.filter((row) => row >= sides.split)];
  const isByKeyAlone = conditions.every(({ ranges, confirm }) => ranges.length === 0 && !confirm);
  const candidatesOf = (row: number): number[] => {
    const others = row < sides.split ? matchers : masters;
    if (isByKeyAlone) return others;
    if (!work.spend(others.length * stepsOfPair(conditions))) return [];
    return others.filter((other) => passesAll(conditions, Math.min(row, other), Math.max(row, other)));
  };

  const ties = new Map<string, Tie>();
  const add = (whole: number, candidates: number[], holding?: number): void => {
    for (const tie of search.find(whole, candidates, MOST_SETS + 1, work, holding).ties) {
      const name = rowsOfTie(tie)
        .sort((a, b) => a - b)
        .join();
      if (!ties.has(name)) ties.set(name, tie);
    }
  };
  const addAround = (row: number): void => {
    const candidates = candidatesOf(row);
    add(row, candidates);
    for (const other of candidates) if (ties.size <= MOST_SETS && work.left > 0) add(other, candidatesOf(other), row);
  };
  if (rows.includes(start)) addAround(start);
  if (ties.size === 1) for (const row of [...ties.values()].flatMap(rowsOfTie)) if (row !== start) addAround(row);
  return [...ties.values()];
}

/** What the matcher's subset passes find for a free row, among the rows that the run left free. */
export async function rivalSets(opened: Opened, line: number): Promise<FoundRivals> {
  const { result, plan, run } = opened;
  const passes = plan.passes.flatMap((pass) => (pass.subset ? [{ pass, subset: pass.subset }] : []));
  if (passes.length === 0 || !isFree(result.status[line])) return { sets: [], isCut: false };
  const { sides, ...waiting } = waitingIn(opened);
  const side = result.master[line] >= 0 ? 'master' : 'matcher';
  const start = waiting[side].indexOf(result[side][line]) + (side === 'master' ? 0 : sides.split);
  const ownRow = (joint: number): RivalRows['rows'][number] =>
    joint < sides.split
      ? { side: 'master', row: waiting.master[joint] }
      : { side: 'matcher', row: waiting.matcher[joint - sides.split] };

  const find = (host?: ScriptHost): FoundRivals => {
    const work = new Work(STEPS);
    const all = passes.flatMap(({ pass, subset }) =>
      tiesAround(start, pass, subset, sides, work, host).map((tie) => ({
        sum: subset.sum,
        rows: rowsOfTie(tie).map(ownRow),
      })),
    );
    const sets = [...new Map(all.map((set) => [JSON.stringify(set.rows), set])).values()];
    const wasGivenUp = result.givenUp?.[side].includes(result[side][line]) ?? false;
    return { sets: sets.slice(0, MOST_SETS), isCut: sets.length > MOST_SETS || work.left <= 0 || wasGivenUp };
  };
  if (passes.every(({ pass }) => pass.rules.every(({ kind }) => kind !== 'script'))) return find();
  return withPlan(run.recipe.bundle, run.summary.model, (planned, scripts) =>
    find(scriptHostFor(planned, plan, { scripts, date: run.summary.date })),
  );
}
