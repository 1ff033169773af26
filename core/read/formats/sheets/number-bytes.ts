import { EXCEL_DIGITS } from './numbers.ts';

const [MINUS, POINT, ZERO, TWO, SEVEN, NINE] = Buffer.from('-.0279');

export const LONGEST_NUMBER = 32;

/** The place of the point in `digits` or `digits.digits`, or `end` if it has none; -1 for other text, or for `007`. */
function pointIn(bytes: Uint8Array, first: number, end: number): number {
  let point = end;
  for (let at = first; at < end; at++) {
    if (bytes[at] >= ZERO && bytes[at] <= NINE) continue;
    if (bytes[at] !== POINT || point < end) return -1;
    point = at;
  }
  return point === first || point === end - 1 || (bytes[first] === ZERO && point > first + 1) ? -1 : point;
}

/** The place of the first digit that Excel does not show, which may be past the end. */
function cutIn(bytes: Uint8Array, first: number, point: number, end: number): number {
  let lead = first;
  while (lead < end && (bytes[lead] === ZERO || lead === point)) lead++;
  return lead + EXCEL_DIGITS + Number(lead < point);
}

/** Writes what `numberText` gives for a stored number, and gives its length; or gives 0, and leaves it to `numberText`. */
export function writeNumber(bytes: Uint8Array, start: number, end: number, to: Uint8Array): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  const point = end - start > LONGEST_NUMBER ? -1 : pointIn(bytes, first, end);
  if (point < 0 || point - first > EXCEL_DIGITS) return 0;
  let cut = end - first > EXCEL_DIGITS ? Math.min(cutIn(bytes, first, point, end), end) : end;
  const dropped = cut < end ? bytes[cut] : ZERO;
  // Near a half, the way to round depends on the binary fraction.
  if (dropped > TWO && dropped < SEVEN) return 0;
  const carry = Number(dropped >= SEVEN);
  while (cut > point && (cut - 1 === point || bytes[cut - 1] === (carry ? NINE : ZERO))) cut--;
  const isMinusZero = first > start && cut === first + 1 && bytes[first] + carry === ZERO;
  if (isMinusZero || bytes[cut - 1] + carry > NINE) return 0;
  for (let at = start; at < cut; at++) to[at - start] = bytes[at];
  to[cut - start - 1] += carry;
  return cut - start;
}
