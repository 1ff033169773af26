import { divideRounded, MAX_UNITS, placesOf, POWERS_OF_TEN, unitsOf, unitsText } from './units.ts';

const BIG_MAX = BigInt(MAX_UNITS);

function greatestDivisor(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}

const fits = (whole: number): boolean => whole <= MAX_UNITS && whole >= -MAX_UNITS;

/**
 * An exact ratio, so that a third stays a third. While its two whole numbers fit in doubles they are kept so, and not
 * reduced. Past that `top` is NaN, which sends every operation on to big integers.
 */
export class Fraction {
  readonly top: number;
  /** Above zero. */
  readonly bottom: number;
  readonly #large: readonly [bigint, bigint] | undefined;

  /** Both are whole numbers of at most `MAX_UNITS`. */
  constructor(top: number, bottom = 1, large?: readonly [bigint, bigint]) {
    this.top = top;
    this.bottom = bottom;
    this.#large = large;
  }

  static ofBig(top: bigint, bottom: bigint): Fraction {
    const divisor = greatestDivisor(top, bottom) * (bottom < 0n ? -1n : 1n);
    const [over, under] = [top / divisor, bottom / divisor];
    const isSmall = over <= BIG_MAX && over >= -BIG_MAX && under <= BIG_MAX;
    return isSmall ? new Fraction(Number(over), Number(under)) : new Fraction(NaN, NaN, [over, under]);
  }

  static ofUnits(units: number, scale: number): Fraction {
    const bottom = POWERS_OF_TEN[scale];
    return bottom <= MAX_UNITS ? new Fraction(units, bottom) : Fraction.ofBig(BigInt(units), 10n ** BigInt(scale));
  }

  /** From a plain decimal. */
  static ofText(text: string): Fraction {
    const [scale, units] = [placesOf(text), Number(text.replace('.', ''))];
    return fits(units) ? Fraction.ofUnits(units, scale) : Fraction.ofBig(unitsOf(text, scale), 10n ** BigInt(scale));
  }

  get #parts(): readonly [bigint, bigint] {
    return this.#large ?? [BigInt(this.top), BigInt(this.bottom)];
  }

  get sign(): number {
    return this.#large ? (this.#large[0] < 0n ? -1 : 1) : Math.sign(this.top) + 0;
  }

  /** The value, if it is a whole number small enough to count with. */
  get whole(): number | undefined {
    if (this.bottom === 1) return this.top + 0;
    return this.top % this.bottom === 0 ? this.top / this.bottom + 0 : undefined;
  }

  plus(other: Fraction): Fraction {
    const bottom = Math.max(this.bottom, other.bottom);
    if (bottom % this.bottom === 0 && bottom % other.bottom === 0) {
      const ours = this.top * (bottom / this.bottom);
      const theirs = other.top * (bottom / other.bottom);
      if (fits(ours) && fits(theirs) && fits(ours + theirs)) return new Fraction(ours + theirs, bottom);
    }
    const [[a, b], [c, d]] = [this.#parts, other.#parts];
    return Fraction.ofBig(a * d + c * b, b * d);
  }

  minus(other: Fraction): Fraction {
    return this.plus(other.negated());
  }

  negated(): Fraction {
    return new Fraction(-this.top, this.bottom, this.#large && [-this.#large[0], this.#large[1]]);
  }

  times(other: Fraction): Fraction {
    const top = this.top * other.top;
    const bottom = this.bottom * other.bottom;
    if (fits(top) && fits(bottom)) return new Fraction(top, bottom);
    const [[a, b], [c, d]] = [this.#parts, other.#parts];
    return Fraction.ofBig(a * c, b * d);
  }

  /** `other` is not zero. */
  over(other: Fraction): Fraction {
    if (!other.#large) return this.times(new Fraction(other.bottom * other.sign, Math.abs(other.top)));
    return this.times(Fraction.ofBig(other.#large[1], other.#large[0]));
  }

  /** In units of some decimal places, with halves rounded away from zero. */
  units(places: number): bigint {
    const [top, bottom] = this.#parts;
    const shift = 10n ** BigInt(Math.abs(places));
    return places < 0 ? divideRounded(top, bottom * shift) : divideRounded(top * shift, bottom);
  }

  rounded(places: number): Fraction {
    const shift = 10n ** BigInt(Math.abs(places));
    return places < 0 ? Fraction.ofBig(this.units(places) * shift, 1n) : Fraction.ofBig(this.units(places), shift);
  }

  /** A plain decimal of at most these places. */
  text(places: number): string {
    return unitsText(this.units(places), places);
  }
}

export const ZERO = new Fraction(0);

/** An exact running total. Terms mostly share a denominator, and then each costs one addition of doubles. */
export class FractionSum {
  #bottom = 1;
  #small = 0;
  #large = 0n;
  #rest = ZERO;

  add(term: Fraction): void {
    if (term.bottom === this.#bottom && fits(this.#small + term.top)) this.#small += term.top;
    else this.#addUnlike(term);
  }

  /** As `add(a.times(b))`, but mostly with no object made. */
  addProduct(a: Fraction, b: Fraction): void {
    const top = a.top * b.top;
    if (a.bottom * b.bottom === this.#bottom && fits(top) && fits(this.#small + top)) this.#small += top;
    else this.#addUnlike(a.times(b));
  }

  #addUnlike(term: Fraction): void {
    if (term.bottom > this.#bottom) {
      this.#rest = this.value;
      [this.#bottom, this.#small, this.#large] = [term.bottom, 0, 0n];
    }
    const factor = this.#bottom / term.bottom;
    const top = term.top * factor;
    if (!fits(top) || (factor !== 1 && this.#bottom % term.bottom !== 0)) {
      this.#rest = this.#rest.plus(term);
    } else if (!fits((this.#small += top))) {
      this.#large += BigInt(this.#small);
      this.#small = 0;
    }
  }

  get value(): Fraction {
    if (this.#large === 0n) return this.#rest.plus(new Fraction(this.#small, this.#bottom));
    return this.#rest.plus(Fraction.ofBig(this.#large + BigInt(this.#small), BigInt(this.#bottom)));
  }
}
