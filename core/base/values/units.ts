/** Scaled integers: the value 12.5 at scale 2 is 1250 units. */

export const POWERS_OF_TEN: readonly number[] = Array.from({ length: 31 }, (_, power) => Number(`1e${power}`));

/** The most units that a column holds as numbers. The sum or difference of two stays exact in a double. */
export const MAX_UNITS = 2 ** 52 - 1;

/** Decimal places of a plain decimal. */
export function placesOf(text: string): number {
  const point = text.indexOf('.');
  return point < 0 ? 0 : text.length - point - 1;
}

/** A plain decimal in units of a scale that is at least its own. */
export const unitsOf = (text: string, scale: number): bigint =>
  BigInt(text.replace('.', '') + '0'.repeat(scale - placesOf(text)));

/** Units with exactly `scale` decimals. */
export function fixedText(units: number | bigint, scale: number): string {
  const digits = String(units < 0 ? -units : units).padStart(scale + 1, '0');
  const sign = units < 0 ? '-' : '';
  return scale === 0 ? sign + digits : `${sign}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** Units as a plain decimal, with no trailing zeros. */
export const unitsText = (units: number | bigint, scale: number): string =>
  scale === 0 ? fixedText(units, 0) : fixedText(units, scale).replace(/\.?0*$/, '');

/** Division that rounds halves away from zero. */
export function divideRounded(dividend: bigint, divisor: bigint): bigint {
  const [top, bottom] = divisor < 0n ? [-dividend, -divisor] : [dividend, divisor];
  return top < 0n ? -((-2n * top + bottom) / (2n * bottom)) : (2n * top + bottom) / (2n * bottom);
}
