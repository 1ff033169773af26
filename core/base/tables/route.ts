import { countsToStarts, gathered, isAllSame, type Numbers } from './arrays.ts';

/** A region of this many rows, as a power of two, stays in the processor's cache. */
const REGION_BITS = 16;
const LEAST_ROWS = 2 ** 19;
const SAMPLE_ROWS = 256;

/**
 * A way to fetch many scattered rows in two steps: first region by region, then into their order. Each step reads from
 * few places at a time, so for several columns the two cost less than half of one that reads at random.
 */
export interface Route {
  length: number;
  /** The rows, region by region; and for each place, where its row is among those. */
  near: Int32Array;
  places: Int32Array;
  halfway: ArrayBuffer;
}

/** Some rows, in order, as a list or as a route. A negative row is a blank. */
export type Picks = Int32Array | Route;

const regionOf = (row: number): number => (row >> REGION_BITS) + 1;

function isScattered(rows: Int32Array): boolean {
  const sample = rows.subarray(rows.length >> 1).subarray(0, SAMPLE_ROWS);
  return new Set(sample.map(regionOf)).size > 4;
}

function countRegions(rows: Int32Array, counts: Int32Array): void {
  for (let place = 0; place < rows.length; place++) counts[regionOf(rows[place])]++;
}

function fillRoute(rows: Int32Array, starts: Int32Array, { near, places }: Route): void {
  for (let place = 0; place < rows.length; place++)
    near[(places[place] = starts[regionOf(rows[place])]++)] = rows[place];
}

/** The quickest way to fetch these rows, of which none is below -1, from several columns. */
export function routeTo(rows: Int32Array): Picks {
  const { length } = rows;
  if (length < LEAST_ROWS || !isScattered(rows)) return rows;
  const route = {
    length,
    near: new Int32Array(length),
    places: new Int32Array(length),
    halfway: new ArrayBuffer(8 * length),
  };
  const starts = new Int32Array(regionOf(2 ** 31 - 1) + 1);
  countRegions(rows, starts);
  countsToStarts(starts);
  fillRoute(rows, starts, route);
  return route;
}

/** As `gathered`, for a list or a route. */
export function fetched<T extends Numbers>(array: T, picks: Picks, missing = 0, into?: T): T {
  if (picks instanceof Int32Array) return gathered(array, picks, missing, into);
  const { length, near, places, halfway } = picks;
  // Negative rows come first. If there are none, and all items are alike, any order will do.
  if (near[0] >= 0 && isAllSame(array)) return gathered(array, near, missing, into);
  const Kind = array.constructor as new (buffer: ArrayBuffer, start: number, length: number) => T;
  return gathered(gathered(array, near, missing, new Kind(halfway, 0, length)), places, missing, into);
}
