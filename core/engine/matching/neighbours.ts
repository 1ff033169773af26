import { countsToStarts, gathered, joined } from '../../base/tables/arrays.ts';
import { combineKeys, ranksAt, sortRows, type Ranks } from '../../base/tables/sort.ts';
import { usableRows, type Condition } from './conditions.ts';
import type { Range } from './ranges.ts';
import type { Rows } from './sides.ts';

/** What the matcher rows of one key are sorted by, and the bounds that a master sets on it. */
export type Lead = Pick<Range, 'ranksAmong' | 'values' | 'low' | 'high' | 'reach'>;

interface Spans {
  sorted: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
}

/**
 * The first place in `[start, end)` of rising values that has at least `bound` or, with `isStrict`, more. It looks
 * near `hint` first, since masters mostly come in order.
 */
function placeOf(
  values: Float64Array,
  start: number,
  end: number,
  hint: number,
  bound: number,
  isStrict: boolean,
): number {
  const isHintTooFar = hint > start && (isStrict ? values[hint - 1] > bound : values[hint - 1] >= bound);
  let low = isHintTooFar ? start : hint;
  let high = isHintTooFar ? hint - 1 : end;
  for (let reach = isHintTooFar ? high - low : 0; low < high; reach = reach * 2 + 1) {
    const place = Math.min(low + reach, (low + high) >>> 1);
    if (isStrict ? values[place] > bound : values[place] >= bound) high = place;
    else low = place + 1;
    if (reach > high - low) reach = high - low;
  }
  return low;
}

/** Gives each master the span of the matcher rows that have its key. */
function keySpans(own: Int32Array, keys: Float64Array, { starts, ends }: Spans): void {
  for (let index = 0, from = 0, to = 0; index < starts.length; index++) {
    const key = own[index];
    if (index === 0 || key !== own[index - 1]) {
      from = placeOf(keys, 0, keys.length, to, key, false);
      to = from < keys.length && keys[from] === key ? placeOf(keys, from, keys.length, from + 1, key, true) : from;
    }
    starts[index] = from;
    ends[index] = to;
  }
}

function countKeys(keys: Int32Array, counts: Int32Array): void {
  for (let place = 0; place < keys.length; place++) counts[keys[place]]++;
}

/** The same from a table of where each key's rows start, which needs no search. */
function tabledSpans(own: Int32Array, firsts: Int32Array, { starts, ends }: Spans): void {
  for (let index = 0; index < starts.length; index++) {
    starts[index] = firsts[own[index]];
    ends[index] = firsts[own[index] + 1];
  }
}

/** Narrows each span to the rows whose `values` are within the master's bounds. */
function narrowSpans(masters: Int32Array, lead: Lead, values: Float64Array, { starts, ends }: Spans): void {
  const { values: own, reach } = lead;
  const [below, above] = reach ?? [0, 0];
  for (let index = 0, start = 0; index < masters.length; index++) {
    const from = starts[index];
    const to = ends[index];
    if (from === to) continue;
    const master = masters[index];
    const low = reach ? own[master] - below : lead.low(master);
    const high = reach ? own[master] + above : lead.high(master);
    start = placeOf(values, from, to, start < from || start > to ? from : start, low, false);
    starts[index] = start;
    ends[index] = start < to && values[start] <= high ? placeOf(values, start, to, start + 1, high, true) : start;
  }
}

function lengthOfAll({ starts, ends }: Spans): number {
  let total = 0;
  for (let index = 0; index < starts.length; index++) total += ends[index] - starts[index];
  return total;
}

function spansOf(
  masters: Int32Array,
  matchers: Int32Array,
  key: Ranks,
  lead: Lead | undefined,
): Spans & { total: number } {
  const matcherKey = { ranks: key.ranks.subarray(masters.length), count: key.count };
  const order = sortRows(lead ? [matcherKey, lead.ranksAmong(matchers)] : [matcherKey], matchers.length);
  const sorted = gathered(matchers, order);
  const spans = { sorted, starts: new Int32Array(masters.length), ends: new Int32Array(masters.length) };
  if (key.count <= 4 * key.ranks.length) {
    const firsts = new Int32Array(key.count + 1).fill(0);
    countKeys(matcherKey.ranks, firsts);
    countsToStarts(firsts);
    tabledSpans(key.ranks, firsts, spans);
  } else keySpans(key.ranks, new Float64Array(gathered(matcherKey.ranks, order)), spans);
  if (lead) narrowSpans(masters, lead, gathered(lead.values, sorted), spans);
  return { ...spans, total: lengthOfAll(spans) };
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

  /** Fills the span of `masters[index]` in `distances` with each place's distance, or Infinity if it fails a rule. */
  measure(index: number, distances: Float64Array): void {
    const start = this.starts[index];
    const end = this.ends[index];
    if (this.#scripts.length > 0) {
      distances.fill(Infinity, start, end);
      this.each(index, (place) => (distances[place] = 0) === 0);
    } else for (let place = start; place < end; place++) distances[place] = 0;
    const { ranges } = this;
    for (let i = 0; i < ranges.length; i++)
      ranges[i].addDistances(this.masters[index], this.sorted, start, end, distances);
  }

  /** The masters whose span is not empty. */
  mastersWithSpan(): Int32Array {
    const { masters, starts, ends } = this;
    const found = new Int32Array(masters.length + 1);
    let count = 0;
    for (let index = 0; index < masters.length; index++) {
      found[count] = masters[index];
      count += (starts[index] - ends[index]) >>> 31;
    }
    return found.subarray(0, count);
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
