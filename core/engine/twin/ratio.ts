/** An exact number as two big integers, the second above zero. The twin's arithmetic, apart from the engine's. */
export interface Ratio {
  readonly over: bigint;
  readonly under: bigint;
}

const size = (whole: bigint): bigint => (whole < 0n ? -whole : whole);

export function ratio(over: bigint, under = 1n): Ratio {
  let [common, rest] = [size(over), size(under)];
  while (rest > 0n) [common, rest] = [rest, common % rest];
  return { over: (under < 0n ? -over : over) / common, under: size(under) / common };
}

/** From a plain decimal. */
export function ratioOf(text: string): Ratio {
  const [whole, decimals = ''] = text.split('.');
  return ratio(BigInt(whole + decimals), 10n ** BigInt(decimals.length));
}

export const plus = (a: Ratio, b: Ratio): Ratio => ratio(a.over * b.under + b.over * a.under, a.under * b.under);
export const minus = (a: Ratio, b: Ratio): Ratio => plus(a, ratio(-b.over, b.under));
export const times = (a: Ratio, b: Ratio): Ratio => ratio(a.over * b.over, a.under * b.under);
export const divided = (a: Ratio, b: Ratio): Ratio => ratio(a.over * b.under, a.under * b.over);
export const absolute = ({ over, under }: Ratio): Ratio => ({ over: size(over), under });

/** Halves go away from zero. Places below zero round to tens, hundreds and so on. */
export function roundedTo(value: Ratio, places: number): Ratio {
  const power = 10n ** size(BigInt(places));
  const step = places < 0 ? ratio(power) : ratio(1n, power);
  const { over, under } = plus(divided(absolute(value), step), ratio(1n, 2n));
  return times(ratio((over / under) * (value.over < 0n ? -1n : 1n)), step);
}

/** Rounded, as a plain decimal with no trailing zeros. */
export function ratioText(value: Ratio, places: number): string {
  const { over, under } = roundedTo(value, places);
  const decimals = ((size(over) % under) * 10n ** BigInt(places)) / under;
  const ending = String(decimals).padStart(places, '0').replace(/0+$/, '');
  return `${over < 0n ? '-' : ''}${size(over) / under}${ending && `.${ending}`}`;
}
