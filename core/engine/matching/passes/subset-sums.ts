import { partitionPoint } from '../skip-list.ts';

/** Steps that may still be taken. Counting them, and not seconds, keeps a run the same on every machine. */
export class Work {
  left: number;

  constructor(steps: number) {
    this.left = steps;
  }

  spend(steps = 1): boolean {
    return (this.left -= steps) >= 0;
  }
}

/** Every set of one size, by rising sum. Each has its places in `places`, highest first. */
interface SetTable {
  sums: Float64Array;
  places: Int32Array;
}

/** Sets in one table: enough for every four of 60 rows. */
const LARGEST_TABLE = 500_000;
const STEPS_A_TABLED_SET = 3;

function countOfSets(rows: number, size: number): number {
  let count = 1;
  for (let taken = 1; taken <= size; taken++) count = (count * (rows - size + taken)) / taken;
  return count;
}

function tableOf(values: Float64Array, size: number, count: number): SetTable {
  const [sums, places, chosen] = [new Float64Array(count), new Int32Array(count * size), new Int32Array(size)];
  let made = 0;
  const fill = (depth: number, end: number, sum: number): void => {
    if (depth === size) {
      places.set(chosen, made * size);
      sums[made++] = sum;
    } else for (let at = size - depth - 1; at < end; at++) fill(depth + 1, (chosen[depth] = at), sum + values[at]);
  };
  fill(0, values.length, 0);
  const order = Array.from(sums.keys()).sort((a, b) => sums[a] - sums[b]);
  return {
    sums: sums.map((_, at) => sums[order[at]]),
    places: places.map((_, at) => places[order[Math.floor(at / size)] * size + (at % size)]),
  };
}

/**
 * Finds the sets of some rows whose sum lies in a window. It picks rows from the largest down, leaving each branch that
 * cannot reach the window. Once that has cost as much as a table would, it looks the smaller half of a set up in one.
 * Sums are doubles, so it may offer a set that is just outside, but it misses none.
 */
export class Sums {
  readonly rows: readonly number[];
  readonly #sorted: number[];
  readonly #values: Float64Array;
  /** The sum of the values before each place. */
  readonly #before: Float64Array;
  readonly #slack: number;
  readonly #tables: SetTable[] = [];
  #steps = 0;

  constructor(rows: readonly number[], valueOf: Float64Array) {
    this.rows = rows;
    this.#sorted = rows.toSorted((a, b) => valueOf[a] - valueOf[b]);
    this.#values = Float64Array.from(this.#sorted, (row) => valueOf[row]);
    this.#before = new Float64Array(rows.length + 1);
    this.#values.forEach((value, at) => (this.#before[at + 1] = this.#before[at] + value));
    const gross = this.#values.reduce((sum, value) => sum + Math.abs(value), 0);
    this.#slack = gross < 2 ** 50 ? 0 : gross * rows.length * 2 ** -50;
  }

  /** Visits each set of `size` rows. Gives false if `visit` did, or if the work ran out. */
  each(size: number, [least, most]: [number, number], work: Work, visit: (rows: number[]) => boolean): boolean {
    const [values, before, sorted] = [this.#values, this.#before, this.#sorted];
    const chosen: number[] = [];
    const offer = (rest: Iterable<number>): boolean =>
      work.spend(size) && visit([...chosen, ...rest].map((at) => sorted[at]));

    const pick = (count: number, end: number, low: number, high: number): boolean => {
      this.#steps++;
      if (!work.spend()) return false;
      if (count === 0) return low > 0 || high < 0 || offer([]);
      const table = count >= 2 && 2 * count <= size ? this.#table(count, work) : undefined;
      if (table) {
        const { sums, places } = table;
        for (
          let at = partitionPoint(0, sums.length, (one) => sums[one] < low);
          at < sums.length && sums[at] <= high;
          at++
        ) {
          if (!work.spend()) return false;
          if (places[at * count] < end && !offer(places.subarray(at * count, (at + 1) * count))) return false;
        }
        return true;
      }
      let at = partitionPoint(count - 1, end, (one) => values[one] + before[count - 1] <= high) - 1;
      for (; at >= count - 1 && before[at + 1] - before[at + 1 - count] >= low; at--) {
        chosen.push(at);
        if (!pick(count - 1, at, low - values[at], high - values[at])) return false;
        chosen.pop();
      }
      return true;
    };
    return size > sorted.length || pick(size, sorted.length, least - this.#slack, most + this.#slack);
  }

  #table(size: number, work: Work): SetTable | undefined {
    if (this.#tables[size]) return this.#tables[size];
    const count = countOfSets(this.#values.length, size);
    if (count > Math.min(LARGEST_TABLE, this.#steps)) return undefined;
    work.spend(count * STEPS_A_TABLED_SET);
    return (this.#tables[size] = tableOf(this.#values, size, count));
  }
}
