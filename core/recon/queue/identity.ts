import type { Side } from '../../engine/models/plan-types.ts';
import { SIDES } from '../results/pairs.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { isBlank } from '../../base/tables/column.ts';
import { columnOf } from '../../base/tables/table.ts';
import { bySide, firstRows, FLAGS, hasStatus, type Exceptions } from '../breaks/exceptions.ts';
import { firstEqualHashes, type HashIndex } from '../breaks/hash-index.ts';
import { absorb, absorbText, hashColumn, hashesAt, noHashes, type Hashes } from '../breaks/hashes.ts';
import { ownDateTest, type MatcherOutline } from '../breaks/outline.ts';
import type { Fresh } from './fresh.ts';

/** Whether an exception's key alone names its break. */
function keyedTest(exceptions: Exceptions, { repeats }: MatcherOutline): (exception: number) => boolean {
  const isInvalid = hasStatus(exceptions, 'invalid');
  return (exception) => !repeats && !isInvalid(exception);
}

/** Writes each exception's identity, but for which of several identical rows it is. */
function hashIdentities({ exceptions, keys }: Fresh, shape: MatcherOutline): void {
  const owner = noHashes(1);
  absorbText(owner, 0, JSON.stringify([shape.model, shape.name]));
  exceptions.high.fill(owner.high[0]);
  exceptions.low.fill(owner.low[0]);
  const isKeyed = keyedTest(exceptions, shape);
  const first = bySide((side) => firstRows(exceptions[side], exceptions.count));
  for (const [number, side] of (['master', 'matcher'] as const).entries()) {
    const { id, cumulative } = shape[side];
    const ids = id === undefined ? undefined : columnOf(exceptions[side].table, id);
    const idHashes = ids && hashColumn(ids);
    const { high, low } = keys[side];
    const rows = first[side];
    for (let exception = 0; exception < exceptions.count; exception++) {
      const row = rows[exception];
      if (row < 0 || (side === 'matcher' && first.master[exception] >= 0)) continue;
      absorb(exceptions, exception, high[row], low[row]);
      if (isKeyed(exception)) continue;
      const hasId = ids && idHashes && !isBlank(ids, row);
      absorb(exceptions, exception, number, hasId || cumulative ? 0 : exceptions.day[exception]);
      if (hasId) absorb(exceptions, exception, idHashes.high[row], idHashes.low[row]);
    }
  }
}

export interface Past {
  old: Exceptions;
  /** Numbers the old exceptions' ids. */
  ids: HashIndex;
  /** For each old row, the fresh exception that may go on as its break; else -1. */
  heirs: Record<Side, Int32Array>;
  /** Whether an old exception ends with this run, so that its id is free. */
  isCleared(exception: number): boolean;
  /** The ids that the date's earlier runs gave out, but for those that an earlier date's break has too. */
  ownIds: HashIndex;
}

function copyId(to: Hashes, row: number, from: Hashes, fromRow: number): void {
  to.high[row] = from.high[fromRow];
  to.low[row] = from.low[fromRow];
}

/**
 * Adds the business date to the key of each exception with a row that is of its own date. A break that this date already
 * has under its key alone, as all have in format 1, keeps that id.
 */
function addDates(exceptions: Exceptions, { ownIds }: Past, shape: MatcherOutline): void {
  const isKeyed = keyedTest(exceptions, shape);
  const isDated = new Uint8Array(exceptions.count);
  for (const side of shape.repeats ? [] : SIDES) {
    const { table, owner } = exceptions[side];
    const isOfOwnDate = ownDateTest(table, side, shape);
    for (let row = 0; row < owner.length; row++) if (isOfOwnDate(row)) isDated[owner[row]] = 1;
  }
  for (let exception = 0; exception < exceptions.count; exception++) {
    if (isDated[exception] && isKeyed(exception) && ownIds.find(exceptions, exception) < 0)
      absorb(exceptions, exception, 0, exceptions.day[exception]);
  }
}

/** An exception whose row was in a break goes on as that break. Gives 1 for each that did. */
function inherit(exceptions: Exceptions, { old, ids, heirs }: Past, shape: MatcherOutline): Uint8Array {
  const [isNamed, isClaimed] = [new Uint8Array(exceptions.count), new Uint8Array(ids.size)];
  if (old.count === 0) return isNamed;
  const [isKeyed, wasKeyed] = [keyedTest(exceptions, shape), keyedTest(old, shape)];
  for (let exception = 0; exception < exceptions.count; exception++) {
    const known = isKeyed(exception) ? ids.find(exceptions, exception) : -1;
    if (known >= 0) isNamed[exception] = isClaimed[known] = 1;
  }
  for (const side of ['master', 'matcher'] as const) {
    for (const [row, heir] of heirs[side].entries()) {
      const earlier = old[side].owner[row];
      if (heir < 0 || isNamed[heir] || isKeyed(heir) !== wasKeyed(earlier)) continue;
      const known = ids.find(old, earlier);
      if (isClaimed[known]) continue;
      isNamed[heir] = isClaimed[known] = 1;
      copyId(exceptions, heir, old, earlier);
      // A break that someone may have worked on must not slip out of sight as another's candidate.
      if (!(old.flags[earlier] & FLAGS.candidate)) exceptions.flags[heir] &= ~FLAGS.candidate;
    }
  }
  return isNamed;
}

/** Tells apart exceptions of one kind by their turn, passing over any turn whose id is taken. */
function numberAlike(
  exceptions: Exceptions,
  unnamed: Int32Array,
  kinds: Int32Array,
  isTaken?: (id: Hashes) => boolean,
): void {
  const counts = new Int32Array(unnamed.length);
  const id = noHashes(1);
  for (let at = 0; at < unnamed.length; at++) {
    do {
      copyId(id, 0, exceptions, unnamed[at]);
      absorb(id, 0, 0, counts[kinds[at]]++);
    } while (isTaken?.(id));
    copyId(exceptions, unnamed[at], id, 0);
  }
}

/** Gives each of a run's exceptions the id of its break. */
export function nameExceptions(fresh: Fresh, past: Past, shape: MatcherOutline): void {
  const { exceptions } = fresh;
  const { old, ids } = past;
  hashIdentities(fresh, shape);
  addDates(exceptions, past, shape);
  const isNamed = inherit(exceptions, past, shape);
  const isTaken = new Uint8Array(ids.size);
  for (let exception = 0; exception < old.count; exception++)
    if (!past.isCleared(exception)) isTaken[ids.find(old, exception)] = 1;

  const isKeyed = keyedTest(exceptions, shape);
  const unnamed = indexesWhere(exceptions.count, (exception) => !isNamed[exception] && !isKeyed(exception));
  const kinds = firstEqualHashes(hashesAt(exceptions, unnamed));
  numberAlike(exceptions, unnamed, kinds, old.count > 0 ? (id) => isTaken[ids.find(id, 0)] === 1 : undefined);
}
