import { EXCLUDED, isException, RECONCILED } from '../../engine/matching/result.ts';
import type { Side } from '../../engine/models/plan-types.ts';
import { labelled, wholeNumbers } from '../runs/lines.ts';
import { indexesWhere, IntList, joined } from '../../base/tables/arrays.ts';
import { BLANK } from '../../base/tables/column.ts';
import { columnOf, integersOf, type Table } from '../../base/tables/table.ts';
import { FLAGS, type Exceptions } from '../breaks/exceptions.ts';
import { WaitingRows } from '../breaks/hash-index.ts';
import { combined, hashColumn, hashRows, type Hashes } from '../breaks/hashes.ts';
import { hasIdTest, ownDateTest, type MatcherOutline } from '../breaks/outline.ts';
import { keyHashes, type Today } from './fresh.ts';

const ASPECTS = {
  values: (table: Table): Hashes => hashRows(table.rowCount, [...table.columns.values()]),
  key: keyHashes,
  id(table: Table, side: Side, shape: MatcherOutline): Hashes {
    const { id } = shape[side];
    return hashRows(table.rowCount, id === undefined ? [] : [columnOf(table, id)]);
  },
  place({ rowCount, origins, originOf, lines }: Table): Hashes {
    const files = origins.map(({ sha256, member }) => sha256 + member);
    return combined(rowCount, [labelled(files, originOf), wholeNumbers(lines)].map(hashColumn));
  },
};

type Aspect = keyof typeof ASPECTS;

function hasherOf(table: Table, side: Side, shape: MatcherOutline): (aspects: readonly Aspect[]) => Hashes {
  const known: Partial<Record<Aspect, Hashes>> = {};
  const one = (aspect: Aspect): Hashes => (known[aspect] ??= ASPECTS[aspect](table, side, shape));
  return (aspects) => (aspects.length === 1 ? one(aspects[0]) : combined(table.rowCount, aspects.map(one)));
}

/** Finds the queue's rows of one side again in a run. */
export class Recognition {
  /** For each of the queue's rows, the run's row that it is; -1 if it is not there. */
  readonly found: Int32Array;
  /** 1 where that row was carried, or has the key that it had. */
  readonly keepsKey: Uint8Array;
  readonly #old: Exceptions;
  readonly #side: Side;
  readonly #shape: MatcherOutline;
  readonly #today: Pick<Today, 'day' | 'tables'>;
  readonly #hashesOfOld: ReturnType<typeof hasherOf>;
  readonly #hashesOfToday: ReturnType<typeof hasherOf>;

  constructor(old: Exceptions, side: Side, shape: MatcherOutline, today: Pick<Today, 'day' | 'tables'>) {
    [this.#old, this.#side, this.#shape, this.#today] = [old, side, shape, today];
    this.found = new Int32Array(old[side].owner.length).fill(-1);
    this.keepsKey = new Uint8Array(this.found.length);
    this.#hashesOfOld = hasherOf(old[side].table, side, shape);
    this.#hashesOfToday = hasherOf(today.tables[side], side, shape);
  }

  /** Finds rows among those carried into a result. Gives the carried rows that the queue no longer has as they were. */
  amongCarried(carried: Int32Array): Int32Array {
    const isOffered = (row: number): boolean => !this.#isSameDate(row) && !this.#isWithdrawn(row);
    let stale = carried;
    for (const aspects of [['values', 'place'], ['values']] as const) stale = this.#linkOnce(aspects, isOffered, stale);
    const isStale = new Set(stale);
    const sound = carried.filter((row) => !isStale.has(row));
    this.#linkOnce(['values'], (row) => !isOffered(row), sound);
    return stale;
  }

  /** Finds rows among these of the run, preferring those that come first. */
  among(rows: Int32Array): void {
    const { table } = this.#old[this.#side];
    const { cumulative } = this.#shape[this.#side];
    const hasId = hasIdTest(table, this.#side, this.#shape);
    this.#linkAll(['values'], hasId, rows);
    this.#linkAll(['id', 'key'], hasId, rows);
    this.#linkAll(['id'], hasId, rows);
    if (!this.#shape.repeats) {
      const isOfOwnDate = ownDateTest(table, this.#side, this.#shape);
      this.#linkAll(['key'], (row) => !hasId(row) && (this.#isSameDate(row) || !isOfOwnDate(row)), rows);
    } else {
      // Identical rows are so many trades, and on another date they are other trades.
      const isEarlier = (row: number): boolean => !this.#isSameDate(row) && !this.#isWithdrawn(row);
      const isKnowable = (row: number): boolean => !hasId(row) && (cumulative || this.#isSameDate(row));
      for (const cohort of [true, false]) {
        const fits = (row: number): boolean => isKnowable(row) && isEarlier(row) === cohort;
        this.#linkOnce(['key'], fits, this.#linkOnce(['values'], fits, rows));
      }
    }
    // A new mapping changes a row's key, but not its place in its file.
    this.#linkAll(['place'], (row) => this.#isSameDate(row), rows);
  }

  /** Finds rows among those that were carried as they stood before their own date's files changed them. */
  amongStale(rows: Int32Array): void {
    if (this.#shape.repeats) return;
    const { table, owner } = this.#old[this.#side];
    const isOfOwnDate = ownDateTest(table, this.#side, this.#shape);
    this.#linkOnce(['key'], (row) => isOfOwnDate(row) && (this.#old.flags[owner[row]] & FLAGS.carriable) !== 0, rows);
  }

  #isSameDate(row: number): boolean {
    return this.#old.day[this.#old[this.#side].owner[row]] === this.#today.day;
  }

  #isWithdrawn(row: number): boolean {
    return (this.#old.flags[this.#old[this.#side].owner[row]] & FLAGS.withdrawn) !== 0;
  }

  #waiting(aspects: readonly Aspect[], fits: (row: number) => boolean, rows: Int32Array): WaitingRows | undefined {
    const unfound = indexesWhere(this.found.length, (row) => this.found[row] < 0 && fits(row));
    return unfound.length > 0 && rows.length > 0 ? new WaitingRows(this.#hashesOfOld(aspects), unfound) : undefined;
  }

  /** Each of the run's rows stands for one of the queue's. Gives those that stand for none. */
  #linkOnce(aspects: readonly Aspect[], fits: (row: number) => boolean, rows: Int32Array): Int32Array {
    const waiting = this.#waiting(aspects, fits, rows);
    if (!waiting) return rows;
    const hashes = this.#hashesOfToday(aspects);
    return rows.filter((row) => {
      const old = waiting.take(hashes, row);
      if (old >= 0) [this.found[old], this.keepsKey[old]] = [row, 1];
      return old < 0;
    });
  }

  /** One of the run's rows stands for all of the queue's that are the same in these aspects. */
  #linkAll(aspects: readonly Aspect[], fits: (row: number) => boolean, rows: Int32Array): void {
    const waiting = this.#waiting(aspects, fits, rows);
    if (!waiting) return;
    const hashes = this.#hashesOfToday(aspects);
    const keepsKey = Number(aspects.includes('values') || aspects.includes('key'));
    for (let place = 0; place < rows.length; place++) {
      for (let old = waiting.take(hashes, rows[place]); old >= 0; old = waiting.take(hashes, rows[place])) {
        this.found[old] = rows[place];
        this.keepsKey[old] = keepsKey;
      }
    }
  }
}

/** Whether a row is of the run's date. A file may hold other days' rows, of which the run says nothing. */
export function dayTest(
  { tables, day, onlyThatDay }: Pick<Today, 'tables' | 'day' | 'onlyThatDay'>,
  side: Side,
  shape: MatcherOutline,
): (row: number) => boolean {
  const field = shape[side].day;
  if (!onlyThatDay || field === undefined) return () => true;
  const days = integersOf(tables[side], field);
  return (row) => days[row] === day || days[row] === BLANK;
}

export interface Recognised extends Pick<Recognition, 'found' | 'keepsKey'> {
  /** The status of each of the run's rows. */
  statuses: Uint8Array;
  /** How many carried rows the run paired that their own date's files have since changed or dropped. */
  staleCount: number;
}

export function recognise(old: Exceptions, side: Side, shape: MatcherOutline, today: Today): Recognised {
  const recognition = new Recognition(old, side, shape, today);
  const { found, keepsKey } = recognition;
  const { result, tables, ownCount } = today;
  const statuses = new Uint8Array(tables[side].rowCount);
  if (!result || (found.length === 0 && ownCount[side] === statuses.length))
    return { found, keepsKey, statuses, staleCount: 0 };
  const [exceptions, reconciled, excluded, carried] = [0, 0, 0, 0].map(() => new IntList());
  const isOfDay = dayTest(today, side, shape);
  const rows = result[side];
  for (let line = 0; line < rows.length; line++) {
    const [row, status] = [rows[line], result.status[line]];
    if (row < 0) continue;
    statuses[row] = status;
    if (row >= ownCount[side]) carried.push(row);
    else if (isException(status)) exceptions.push(row);
    else if (status === RECONCILED) reconciled.push(row);
    else if (status === EXCLUDED && isOfDay(row)) excluded.push(row);
  }
  const stale = recognition.amongCarried(carried.view());
  // Exceptions come first, so that where rows cannot be told apart, the break stays.
  const staleBreaks = stale.filter((row) => statuses[row] !== RECONCILED);
  recognition.among(joined([exceptions.view(), staleBreaks, reconciled.view(), excluded.view()]));
  recognition.amongStale(staleBreaks);
  return { found, keepsKey, statuses, staleCount: stale.length };
}
