import { LIMITS } from '../../base/limits.ts';
import type { NumberColumn } from '../../base/tables/column.ts';
import { numbersFromTexts } from '../../base/tables/numbers.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import { MAX_UNITS, POWERS_OF_TEN, unitsText } from '../../base/values/units.ts';

/** A number of at most this can take one more digit and still be exact. */
const ROOMY = Math.floor(MAX_UNITS / 10) - 1;

/** Rounds exact values into a column that has only the places they need, so that most stay scaled integers. */
export class RoundedColumn {
  readonly #places: number;
  readonly #units: Float64Array;
  readonly #scales: Uint8Array;
  readonly #oversize = new Map<number, string>();

  constructor(rowCount: number, places: number) {
    this.#places = places;
    this.#units = new Float64Array(rowCount).fill(NaN);
    this.#scales = new Uint8Array(rowCount);
  }

  /** False if the value has more digits than a decimal may have. */
  set(row: number, value: Fraction): boolean {
    if (this.#setByLongDivision(row, value)) return true;
    const text = value.text(this.#places);
    if (text.replace(/^-?0?|\./g, '').length > LIMITS.digits) return false;
    this.#oversize.set(row, text);
    return true;
  }

  finish(): NumberColumn {
    const [own, scales] = [this.#units, this.#scales];
    const scale = scales.reduce((most, one) => (one > most ? one : most), 0);
    const units = own.map((value, row) => value * POWERS_OF_TEN[scale - scales[row]]);
    if (this.#oversize.size === 0 && !units.some((value) => Math.abs(value) > MAX_UNITS))
      return { kind: 'decimal', scale, units };
    const texts = new TextBuilder(own.length);
    for (let row = 0; row < own.length; row++)
      texts.add(Number.isNaN(own[row]) ? (this.#oversize.get(row) ?? '') : unitsText(own[row], scales[row]));
    return numbersFromTexts(texts.finish());
  }

  /** Whole numbers in doubles are several times faster than big integers. False if they are too small for it. */
  #setByLongDivision(row: number, { top, bottom }: Fraction): boolean {
    if (!(bottom <= ROOMY)) return false;
    let units = Math.floor(Math.abs(top) / bottom);
    let rest = Math.abs(top) - units * bottom;
    let scale = 0;
    for (; rest > 0 && scale < this.#places; scale++) {
      if (units > ROOMY) return false;
      const digit = Math.floor((rest * 10) / bottom);
      units = units * 10 + digit;
      rest = rest * 10 - digit * bottom;
    }
    if (rest * 2 >= bottom) units++;
    this.#units[row] = top < 0 ? 0 - units : units;
    this.#scales[row] = scale;
    return true;
  }
}
