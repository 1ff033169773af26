import type { Tolerance } from '../models/plan-types.ts';
import { placesOf, unitsOf } from '../../base/values/units.ts';

export const abs = (value: bigint): bigint => (value < 0n ? -value : value);

/** A tolerance for values that are held in units of one scale. */
export class Allowance {
  readonly tolerance: Tolerance;
  /** The allowed gap is `top / bottom`: in units, or as a share of the master's value. */
  readonly #top: bigint;
  readonly #bottom: bigint;
  readonly #whole: number;
  readonly #roughTop: number;
  readonly #roughBottom: number;

  constructor(tolerance: Tolerance, scale: number) {
    const places = placesOf(tolerance.amount);
    this.tolerance = tolerance;
    this.#top = unitsOf(tolerance.amount, places) * (tolerance.percent ? 1n : 10n ** BigInt(scale));
    this.#bottom = 10n ** BigInt(tolerance.percent ? places + 2 : places);
    this.#whole = Number(this.#top / this.#bottom);
    this.#roughTop = Number(this.#top);
    this.#roughBottom = Number(this.#bottom);
  }

  /** The widest allowed gap from a master's value, in whole units. Gaps are whole, so rounding down loses nothing. */
  limit(master: number): number {
    if (!this.tolerance.percent) return this.#whole;
    const product = Math.abs(master) * this.#roughTop;
    if (product <= Number.MAX_SAFE_INTEGER) return (product - (product % this.#roughBottom)) / this.#roughBottom;
    return Number((abs(BigInt(master)) * this.#top) / this.#bottom);
  }

  /** The allowed gap as near as a double holds it: for ranking pairs, never for deciding one. */
  rough(master: number): number {
    return (this.#roughTop / this.#roughBottom) * (this.tolerance.percent ? Math.abs(master) : 1);
  }

  /** Whether a gap is allowed. The gap and the master's value are both in units divided by `divisor`. */
  covers(gap: bigint, master: bigint, divisor = 1n): boolean {
    return abs(gap) * this.#bottom <= this.#top * abs(this.tolerance.percent ? master : divisor);
  }
}
