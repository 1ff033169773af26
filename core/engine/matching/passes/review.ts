import type { Condition } from '../conditions.ts';
import type { Groups } from '../groups.ts';
import { Neighbours } from '../neighbours.ts';
import { RECONCILED } from '../result.ts';
import type { Rows } from '../sides.ts';
import { SkipList } from '../skip-list.ts';

export interface Counterparts {
  /** For each joint row, how many rows of the other side pass every rule with it: 0, 1, or 2 for more. */
  counts: Uint8Array;
  /** For each master, by its place in the list, one of those rows. */
  partners: Int32Array;
}

export function countCounterparts(conditions: readonly Condition[], free: Rows, size: number): Counterparts {
  const neighbours = new Neighbours(conditions, free);
  const { masters, sorted } = neighbours;
  const counts = new Uint8Array(size);
  const partners = new Int32Array(masters.length);
  // A pair tells nothing once both its rows have two, and skipping those keeps crowds of equal rows near-linear.
  const unsettled = new SkipList(sorted.length);
  let index = 0;
  const next = (place: number): number => (counts[masters[index]] < 2 ? place : unsettled.next(place));
  const count = (place: number): boolean => {
    const matcher = (partners[index] = sorted[place]);
    if (counts[masters[index]] < 2) counts[masters[index]]++;
    if (counts[matcher] < 2 && ++counts[matcher] === 2) unsettled.strike(place);
    return true;
  };
  for (; index < masters.length; index++) neighbours.each(index, count, next);
  return { counts, partners };
}

/** Pairs the rows that pass every rule with each other and with no other free row. */
export function reviewPass(conditions: readonly Condition[], free: Rows, groups: Groups, size: number): void {
  const { counts, partners } = countCounterparts(conditions, free, size);
  free.masters.forEach((master, index) => {
    if (counts[master] !== 1 || counts[partners[index]] !== 1) return;
    groups.start(master, RECONCILED);
    groups.append(master, partners[index]);
  });
}
