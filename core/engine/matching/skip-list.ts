/** Places from 0 up, some of them struck out, where finding the next that is left takes nearly constant time. */
export class SkipList {
  /** How far to jump from each place; 0 if it is left. */
  readonly #jumps: Int32Array;

  constructor(length: number) {
    this.#jumps = new Int32Array(length + 1);
  }

  strike(place: number): void {
    this.#jumps[place] ||= 1;
  }

  /** The first place at or after `from` that is left; the length if none is. */
  next(from: number): number {
    const jumps = this.#jumps;
    let place = from;
    while (jumps[place] !== 0) place += jumps[place] += jumps[place + jumps[place]];
    return place;
  }
}

/** The first place in `[start, end)` that fails a test which holds up to some point and fails from there on. */
export function partitionPoint(start: number, end: number, isBefore: (place: number) => boolean): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
