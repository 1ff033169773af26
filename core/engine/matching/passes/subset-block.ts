import { rowsOfTie, type SubsetSearch, type Tie } from './subset-search.ts';
import type { Work } from './subset-sums.ts';

/** For each row of one key, the rows of the other side that pass the rules with it. Rows may share a list. */
export type CandidateLists = ReadonlyMap<number, readonly number[]>;

export interface BlockOutcome {
  /** The sets that have no rival. */
  sure: Tie[];
  /** Every set that was found, by the row that it adds up to. */
  found: Map<number, Tie[]>;
  /** The rows of which it is not known whether they have a set with no rival. */
  givenUp: Set<number>;
}

/**
 * First each row is searched until it has two sets, which rules it out. Then each row with several is asked whether
 * it has one that touches a set which still stands. So no row's sets are ever all listed.
 */
export function searchBlock(lists: CandidateLists, search: SubsetSearch, work: Work): BlockOutcome {
  const [found, givenUp, abandoned] = [new Map<number, Tie[]>(), new Set<number>(), new Set<readonly number[]>()];
  for (const [row, candidates] of lists) {
    const result = abandoned.has(candidates) ? undefined : search.find(row, candidates, 2, work);
    if (result && !result.gaveUp) {
      if (result.ties.length > 0) found.set(row, result.ties);
      continue;
    }
    // A set that was not found could hold any of the candidates.
    givenUp.add(row);
    if (!abandoned.has(candidates)) for (const other of candidates) givenUp.add(other);
    abandoned.add(candidates);
  }

  const all = [...found.values()];
  const uses = Map.groupBy(all.flat().flatMap(rowsOfTie), (row) => row);
  const standing = new Map<number, Tie>();
  const giveUp = (tie: Tie): void => rowsOfTie(tie).forEach((row) => givenUp.add(row));
  for (const [tie] of all) {
    const rows = rowsOfTie(tie);
    if (tie.parts.length < 2 || rows.some((row) => uses.get(row)?.length !== 1)) continue;
    if (rows.some((row) => givenUp.has(row))) giveUp(tie);
    else for (const row of rows) standing.set(row, tie);
  }

  for (const [row, ties] of found) {
    if (ties.length < 2 || standing.size === 0) continue;
    const candidates = lists.get(row) ?? [];
    if (!work.spend(candidates.length)) {
      standing.forEach(giveUp);
      standing.clear();
    }
    for (const other of candidates) {
      const tie = standing.get(other);
      if (!tie) continue;
      const rival = search.find(row, candidates, 1, work, other);
      if (rival.gaveUp) giveUp(tie);
      if (rival.gaveUp || rival.ties.length > 0) for (const own of rowsOfTie(tie)) standing.delete(own);
    }
  }
  return { sure: [...new Set(standing.values())], found, givenUp };
}
