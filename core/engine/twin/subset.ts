import type { Pass, Subset } from '../models/plan-types.ts';
import { Exact } from '../../base/values/decimal.ts';
import { toleranceOf } from './judge.ts';
import { settle, type Pool, type Row } from './rows.ts';
import { allowedGap, finder, inOrder, type Setting } from './rules.ts';
import { halvesOf, setsBetween } from './subset-sets.ts';

/** What the stored result says of a row, where the twin cannot find out for itself. */
export interface StoredSets {
  /** The run's search gave up on it. */
  wasGivenUp(row: Row): boolean;
  /** The rows that it stands alone against, in a result of this pass. */
  partsOf(row: Row, pass: string): Row[];
}

/** The most sets of one row that the twin adds up. */
const MOST_SETS = 5000;

/** Each row's candidates. Rows that have the same ones share a list. */
function candidatesIn({ rules }: Pass, { masters, matchers }: Pool, setting: Setting): Map<Row, Row[]> {
  const lists = new Map<Row, Row[]>();
  const suitors = new Map<Row, Row[][]>();
  for (const [found, alike] of Map.groupBy(masters, finder(rules, matchers, setting))) {
    for (const master of alike) lists.set(master, found);
    for (const row of found) if (!suitors.get(row)?.push(alike)) suitors.set(row, [alike]);
  }
  for (const [row, groups] of suitors) lists.set(row, groups.length === 1 ? groups[0] : groups.flat());
  return lists;
}

const poolOf = (rows: Row[]): Pool => ({
  masters: rows.filter(({ side }) => side === 'master'),
  matchers: rows.filter(({ side }) => side === 'matcher'),
});

function addsUp(rows: Row[], { sum }: Subset, setting: Setting): boolean {
  const { masters, matchers } = poolOf(rows);
  const [ours, theirs] = [masters, matchers].map((own) => Exact.sum(...own.map((row) => row.cells[sum[row.side]])));
  const [first] = sum.toleranceFor.length > 0 ? inOrder(masters, setting) : masters;
  return theirs
    .minus(ours)
    .abs()
    .lte(allowedGap(toleranceOf(first, sum), ours));
}

/** Lists every set of a row's candidates that adds up to it, the row first; or gives undefined if they are too many. */
function setLister(
  subset: Subset,
  rows: Row[],
  setting: Setting,
): (row: Row, candidates: Row[]) => Row[][] | undefined {
  const { sum, most } = subset;
  const amountOf = (row: Row): Exact => new Exact(row.cells[sum[row.side]]);
  const places = rows.reduce((finest, row) => Math.max(finest, amountOf(row).decimalPlaces()), 0);
  const whole = (amount: Exact): bigint => BigInt(amount.times(`1e${places}`).toFixed(0));
  let latest: { candidates: Row[]; gross: Exact; halves: ReturnType<typeof halvesOf> } | undefined;
  return (row, candidates) => {
    if (latest?.candidates !== candidates) {
      const amounts = candidates.map(amountOf);
      const gross = amounts.reduce((total, amount) => total.plus(amount.abs()), new Exact(0));
      latest = { candidates, gross, halves: halvesOf(amounts.map(whole), Math.ceil(most / 2)) };
    }
    const { gross, halves } = latest;
    const own = amountOf(row);
    // Under a tolerance of at most a half, the masters' total is at most twice the row.
    const reaches = [sum, ...sum.toleranceFor].map(({ tolerance }) =>
      allowedGap(tolerance, new Exact(tolerance.amount).lte(50) ? own.times(2) : gross.plus(own.abs())),
    );
    const reach = Exact.max(...reaches);
    const near = halves && setsBetween(halves, whole(own.minus(reach)), whole(own.plus(reach)), most);
    if (!near || near.length > MOST_SETS) return undefined;
    return near.map((set) => [row, ...set.map((at) => candidates[at])]).filter((set) => addsUp(set, subset, setting));
  };
}

/**
 * Lists every row's sets, and groups those that share no row with another. Where the run gave up, or the sets are too
 * many to list, a stored group is followed if it passes the rules, adds up, and meets no set that was listed.
 */
export function subsetPass(
  pass: Pass,
  subset: Subset,
  pool: Pool,
  stored: StoredSets,
  setting: Setting,
  isLate: boolean,
): void {
  const rows = [...pool.masters, ...pool.matchers].filter((row) => row.cells[subset.sum[row.side]] !== '');
  const lists = candidatesIn(pass, poolOf(rows), setting);
  const setsOf = setLister(subset, rows, setting);
  const isStored = ([row, ...parts]: Row[]): boolean => {
    const kept = stored.partsOf(row, pass.name);
    return kept.length === parts.length && parts.every((part) => kept.includes(part));
  };
  const [sets, unlisted]: [Row[][], Set<Row[]>] = [[], new Set()];
  for (const [row, candidates] of lists) {
    const listed = stored.wasGivenUp(row) ? undefined : setsOf(row, candidates);
    if (listed) sets.push(...listed);
    else {
      unlisted.add([row]).add(candidates);
      const parts = stored.partsOf(row, pass.name);
      const isSound =
        parts.length >= 2 && parts.length <= subset.most && parts.every((part) => candidates.includes(part));
      if (isSound && addsUp([row, ...parts], subset, setting)) sets.push([row, ...parts]);
    }
  }
  const inDoubt = new Set([...unlisted].flat());
  const uses = Map.groupBy(sets.flat(), (row) => row);
  for (const set of sets) {
    if (set.length < 3 || set.some((row) => uses.get(row)?.length !== 1)) continue;
    if (isLate && new Set(set.map(({ isCarried }) => isCarried)).size < 2) continue;
    if (!set.some((row) => inDoubt.has(row)) || isStored(set)) settle({ pass: pass.name, isSum: true, ...poolOf(set) });
  }
}
