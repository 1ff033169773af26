import type { Subset } from '../../models/plan-types.ts';
import { isBlank } from '../../../base/tables/column.ts';
import { ComparedField } from '../compared-field.ts';
import type { Sides } from '../sides.ts';
import { Allowance } from '../tolerance.ts';
import { Sums, Work } from './subset-sums.ts';

/** One row, and rows of the other side that add up to it. All are joint rows. */
export interface Tie {
  whole: number;
  parts: number[];
}

export const rowsOfTie = ({ whole, parts }: Tie): number[] => [whole, ...parts];

export interface Ties {
  ties: Tie[];
  /** The work ran out before there were enough, or before it was known that there are no more. */
  gaveUp: boolean;
}

/** Enough to try every set of 8 among 60 rows. */
const STEPS_A_SEARCH = 5_000_000;
/** More than the error of a double, relative to its size. */
const SLACK = 1e-14;

/** Finds the sets that add up to a row. Doubles narrow the search, and exact sums have the last word. */
export class SubsetSearch {
  readonly #field: ComparedField;
  readonly #allowances: Allowance[];
  readonly #most: number;
  readonly #split: number;
  /** NaN for a blank. */
  readonly #values: Float64Array;
  /** Rows under one key mostly have the same candidates, so each side's latest are kept. */
  readonly #latest: Sums[] = [];

  constructor({ sum, most }: Subset, sides: Sides, rows: Iterable<number>) {
    const field = (this.#field = new ComparedField(sum, sides, {
      master: new Int32Array(),
      matcher: new Int32Array(),
    }));
    this.#allowances = [sum, ...sum.toleranceFor].map(({ tolerance }) => new Allowance(tolerance, field.scale));
    this.#most = most;
    this.#split = sides.split;
    this.#values = new Float64Array(sides.size).fill(NaN);
    for (const row of rows) {
      const isEmpty = row < sides.split ? isBlank(field.master, row) : isBlank(field.matcher, row - sides.split);
      if (!isEmpty) this.#values[row] = Number(this.#units(row));
    }
  }

  hasAmount(row: number): boolean {
    return !Number.isNaN(this.#values[row]);
  }

  /** Up to `enough` sets of the candidates that add up to a row, smallest first. With `holding`, only those that have that row. */
  find(whole: number, candidates: readonly number[], enough: number, shared: Work, holding?: number): Ties {
    const allowed = Math.min(STEPS_A_SEARCH, shared.left);
    const work = new Work(allowed);
    const side = Number(whole < this.#split);
    if (this.#latest[side]?.rows !== candidates) {
      if (!shared.spend(candidates.length)) return { ties: [], gaveUp: true };
      this.#latest[side] = new Sums(candidates, this.#values);
    }
    const held = holding === undefined ? [] : [holding];
    const window = this.#window(whole, holding === undefined ? 0 : this.#values[holding]);
    const ties: Tie[] = [];
    const visit = (rows: number[]): boolean => {
      const tie = { whole, parts: [...held, ...rows].sort((a, b) => a - b) };
      if (!held.some((row) => rows.includes(row)) && this.#addsUp(tie)) ties.push(tie);
      return ties.length < enough;
    };
    let isOpen = true;
    for (let size = 1; isOpen && size <= Math.min(this.#most, candidates.length); size++)
      isOpen = this.#latest[side].each(size - held.length, window, work, visit);
    shared.spend(allowed - work.left);
    return { ties, gaveUp: !isOpen && ties.length < enough };
  }

  #units(row: number): bigint {
    return row < this.#split ? this.#field.units('master', row) : this.#field.units('matcher', row - this.#split);
  }

  /** As the group would be compared: its first master row chooses the tolerance. */
  #addsUp({ whole, parts }: Tie): boolean {
    const [own, total] = [this.#units(whole), parts.reduce((sum, row) => sum + this.#units(row), 0n)];
    const isMaster = whole < this.#split;
    return this.#field.allowanceFor(isMaster ? whole : parts[0]).covers(total - own, isMaster ? own : total);
  }

  /** Bounds on a sum that can tie with a row, less what is `held` already. */
  #window(whole: number, held: number): [number, number] {
    const value = this.#values[whole];
    // A percentage is of the masters' total, which may be larger than the matcher's row.
    const fromMatcher = (one: Allowance): number =>
      !one.tolerance.percent
        ? one.rough(value)
        : one.rough(1) < 0.99
          ? one.rough(value) / (1 - one.rough(1))
          : Infinity;
    const reach =
      whole < this.#split
        ? this.#field.allowanceFor(whole).rough(value)
        : Math.max(...this.#allowances.map(fromMatcher));
    const wider = reach + (100 * reach + Math.abs(value) + Math.abs(held)) * SLACK;
    return [Math.ceil(value - held - wider), Math.floor(value - held + wider)];
  }
}
