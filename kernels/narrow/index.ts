/** Measures and narrows a batch of a column for `core/store/narrowing.ts`. A count is a multiple of 16. */

export const BATCH_ITEMS = 1 << 13;
/** As in `core/base/tables/column.ts`. */
const BLANK = -(1 << 30);

export const doubles = memory.data(8 * BATCH_ITEMS, 16);
/** The item before the batch stands just before these. */
export const integers = memory.data(4 * BATCH_ITEMS + 16, 16) + 16;
export const narrowed = memory.data(2 * BATCH_ITEMS, 16);

/** Of the batch last measured: its bounds, blanks aside, and whether each item adds 0 to 255 to the one before. */
export let least = 0;
export let most = 0;
export let hasSmallSteps = 0;

/** Turns `doubles` into `integers`, and says whether nothing is lost by that. */
export function makeIntegers(count: i32): bool {
  const blanks = i32x4.splat(BLANK);
  const blankDoubles = f64x2.splat(BLANK);
  let lost = i32x4.splat(0);
  for (let item = 0; item < count; item += 2) {
    const values = v128.load(doubles + 8 * item);
    const isNumber = f64x2.eq(values, values);
    const whole = i32x4.trunc_sat_f64x2_s_zero(values);
    const change = v128.xor(f64x2.convert_low_i32x4_s(whole), values);
    lost = v128.or(lost, v128.or(v128.and(change, isNumber), f64x2.eq(values, blankDoubles)));
    const kept = v128.bitselect(whole, blanks, i32x4.shuffle(isNumber, isNumber, 0, 2, 0, 2));
    v128.store64_lane(integers + 4 * item, kept, 0);
  }
  return !v128.any_true(lost);
}

function stepsAt(at: usize): v128 {
  return i32x4.sub(v128.load(at), v128.load(at - 4));
}

export function measure(count: i32): void {
  const blanks = i32x4.splat(BLANK);
  let lows = i32x4.splat(i32.MAX_VALUE);
  let highs = i32x4.splat(i32.MIN_VALUE);
  let stepBits = i32x4.splat(0);
  for (let at = integers; at < integers + 4 * count; at += 16) {
    const values = v128.load(at);
    const isBlank = i32x4.eq(values, blanks);
    lows = v128.bitselect(lows, i32x4.min_s(lows, values), isBlank);
    highs = v128.bitselect(highs, i32x4.max_s(highs, values), isBlank);
    stepBits = v128.or(stepBits, inline.always(stepsAt(at)));
  }
  lows = i32x4.min_s(lows, i32x4.shuffle(lows, lows, 2, 3, 0, 1));
  highs = i32x4.max_s(highs, i32x4.shuffle(highs, highs, 2, 3, 0, 1));
  least = min(i32x4.extract_lane(lows, 0), i32x4.extract_lane(lows, 1));
  most = max(i32x4.extract_lane(highs, 0), i32x4.extract_lane(highs, 1));
  hasSmallSteps = <i32>!v128.any_true(i32x4.shr_u(stepBits, 8));
}

/** Writes eight small numbers, in cells of one or two bytes. */
function writeEight(first: v128, second: v128, item: i32, width: i32): void {
  const pairs = i16x8.narrow_i32x4_u(first, second);
  if (width === 2) v128.store(narrowed + 2 * item, pairs);
  else v128.store64_lane(narrowed + item, i8x16.narrow_i16x8_u(pairs, pairs), 0);
}

export function writeSteps(count: i32): void {
  for (let item = 0, at = integers; item < count; item += 8, at += 32)
    inline.always(writeEight(inline.always(stepsAt(at)), inline.always(stepsAt(at + 16)), item, 1));
}

function distancesAt(at: usize, base: v128, blanks: v128): v128 {
  return v128.andnot(i32x4.sub(v128.load(at), base), i32x4.eq(v128.load(at), blanks));
}

export function writeDistances(count: i32, base: i32, width: i32): void {
  const bases = i32x4.splat(base);
  const blanks = i32x4.splat(BLANK);
  for (let item = 0, at = integers; item < count; item += 8, at += 32) {
    const first = inline.always(distancesAt(at, bases, blanks));
    inline.always(writeEight(first, inline.always(distancesAt(at + 16, bases, blanks)), item, width));
  }
}
