import { gathered, joined } from '../tables/arrays.ts';
import { combineKeys, ranksAt, sortRows, type Ranks } from '../tables/sort.ts';
import { usableRows, type Condition } from './conditions.ts';
import type { Range } from './ranges.ts';
import type { Rows } from './sides.ts';
import { partitionPoint } from './skip-list.ts';

/** What the matcher rows of one key are sorted by, and the bounds that a master sets on it. */
export type Lead = Pick<Range, 'ranks' | 'values' | 'low' | 'high'>;

interface Spans {
  sorted: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
  total: number;
}

function spansOf(masters: Int32Array, matchers: Int32Array, key: Ranks, lead: Lead | undefined): Spans {
  const matcherKey = { ranks: key.ranks.subarray(masters.length), count: key.count };
  const order = sortRows(lead ? [matcherKey, ranksAt(lead.ranks, matchers)] : [matcherKey], matchers.length);
  const sorted = gathered(matchers, order);
  const keys = gathered(matcherKey.ranks, order);
  const values = lead ? gathered(lead.values, sorted) : new Float64Array(0);
  const starts = new Int32Array(masters.length);
  const ends = new Int32Array(masters.length);
  let [total, own, from, to, bound] = [0, -1, 0, 0, 0];
  const keyIsBelow = (place: number): boolean => keys[place] < own;
  const keyIsOwn = (place: number): boolean => keys[place] === own;
  const isBelow = (place: number): boolean => values[place] < bound;
  const isAtMost = (place: number): boolean => values[place] <= bound;
  for (let index = 0; index < masters.length; index++) {
    if (key.ranks[index] !== own) {
      // Masters mostly come in the order of their keys, so the next key is usually where the last one ended.
      const rises = key.ranks[index] > own;
      own = key.ranks[index];
      from = rises && !(to < keys.length && keys[to] < own) ? to : partitionPoint(0, keys.length, keyIsBelow);
      to = from < keys.length && keys[from] === own ? partitionPoint(from, keys.length, keyIsOwn) : from;
    }
    starts[index] = from;
    ends[index] = to;
    if (lead && to > from) {
      bound = lead.low(masters[index]);
      starts[index] = partitionPoint(from, to, isBelow);
      bound = lead.high(masters[index]);
      ends[index] = partitionPoint(starts[index], to, isAtMost);
    }
    total += ends[index] - starts[index];
  }
  return { sorted, starts, ends, total };
}

const FIRST_BATCH = 16;
const LARGEST_BATCH = 4096;

/**
 * Finds each master's candidates by sorting, not by trying every pair. The matcher rows are sorted by what must be equal
 * and then by one field that must be near, so a master's candidates lie in one span of them.
 */
export class Neighbours {
  readonly masters: Int32Array;
  /** The usable matcher rows. Those of `masters[i]` are from `starts[i]` up to `ends[i]`. */
  readonly sorted: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** The length of all spans together. */
  readonly total: number;
  readonly ranges: Range[];
  readonly #scripts: Condition[];

  constructor(conditions: readonly Condition[], { masters, matchers: all }: Rows, lead?: Lead) {
    const matchers = usableRows(conditions, all);
    const rows = joined([masters, matchers]);
    const key = combineKeys(
      conditions.flatMap(({ keys }) => keys.map((ranks) => ranksAt(ranks, rows))),
      rows.length,
    );
    this.masters = masters;
    this.ranges = conditions.flatMap(({ ranges }) => ranges);
    this.#scripts = conditions.filter(({ confirm }) => confirm);

    const [first, ...others] = lead ? [lead] : this.ranges;
    let best = spansOf(masters, matchers, key, first);
    for (const other of others) {
      if (best.total <= 4 * rows.length) break;
      const spans = spansOf(masters, matchers, key, other);
      if (spans.total < best.total) best = spans;
    }
    ({ sorted: this.sorted, starts: this.starts, ends: this.ends, total: this.total } = best);
    for (const { unusable } of conditions) {
      for (let index = 0; unusable && index < masters.length; index++)
        if (unusable[masters[index]]) this.ends[index] = this.starts[index];
    }
  }

  /**
   * Visits the places in `[start, end)` of `sorted` whose rows pass every rule with `masters[index]`, until `visit`
   * returns false. `next` may jump over places that do not matter.
   */
  each(
    index: number,
    visit: (place: number) => boolean,
    next?: (place: number) => number,
    start: number = this.starts[index],
    end: number = this.ends[index],
  ): void {
    const master = this.masters[index];
    const { ranges, sorted } = this;
    const batch: number[] = [];
    let batchSize = FIRST_BATCH;
    places: for (let place = next ? next(start) : start; place < end; place = next ? next(place + 1) : place + 1) {
      for (let i = 0; i < ranges.length; i++) if (!ranges[i].holds(master, sorted[place])) continue places;
      if (this.#scripts.length === 0) {
        if (!visit(place)) return;
      } else if (batch.push(place) === batchSize) {
        if (!this.#confirmed(master, batch.splice(0)).every(visit)) return;
        batchSize = Math.min(batchSize * 2, LARGEST_BATCH);
      }
    }
    if (batch.length > 0) this.#confirmed(master, batch).every(visit);
  }

  has(index: number): boolean {
    let found = false;
    this.each(index, () => !(found = true));
    return found;
  }

  #confirmed(master: number, places: number[]): number[] {
    const rows = places.map((place) => this.sorted[place]);
    const kept = new Set(this.#scripts.reduce((left, { confirm }) => confirm?.(master, left) ?? left, rows));
    return places.filter((_, index) => kept.has(rows[index]));
  }
}
