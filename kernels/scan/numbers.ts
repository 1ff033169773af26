/** The twin of `packNumber` in `core/read/rows/packed-number.ts`, which describes the code. A property test holds them equal. */

const MOST_DIGITS: u64 = (1 << 27) - 1;
const MOST_PLACES = 7;
const MOST_BYTES = 10;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;

const LANES = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);

/** The number that sixteen digits spell, one to a lane. */
function valueOf(digits: v128): u64 {
  const pairs = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(10 * 256 + 1)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, i16x8(100, 1, 100, 1, 100, 1, 100, 1));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), i16x8(10000, 1, 10000, 1, 0, 0, 0, 0));
  return <u64>i32x4.extract_lane(eights, 0) * 100_000_000 + <u64>i32x4.extract_lane(eights, 1);
}

/** The code for text such as `-12.50`, or 0 if it is any other text. It has no branch, and so none to mispredict. */
export function packNumber(from: usize, to: usize): i32 {
  const negative = <i32>(<i32>load<u8>(from) === MINUS);
  const first = from + negative;
  const length = <i32>(to - first);
  // The cell ends in the last lane. Lanes before it become zeros.
  const isOwn = i8x16.gt_s(LANES, i8x16.splat(<i8>(15 - length)));
  const lanes = v128.and(i8x16.sub(v128.load(to - 16), i8x16.splat(<i8>ZERO)), isOwn);
  const others = i8x16.bitmask(i8x16.gt_u(lanes, i8x16.splat(9)));
  const points = i8x16.bitmask(i8x16.eq(lanes, i8x16.splat(<i8>(POINT - ZERO))));
  const pointLane = 31 - clz(points);
  const places = (15 - pointLane) & 15;
  const wholeLength = length - places - <i32>(points !== 0);
  // Lanes up to the point take the digit before them.
  const digits = valueOf(i8x16.swizzle(lanes, i8x16.add(LANES, i8x16.le_s(LANES, i8x16.splat(<i8>pointLane)))));

  const isWellFormed = <i32>(others === points) & <i32>(popcnt(points) <= 1) & <i32>(pointLane < 15);
  const hasPlainWhole = <i32>(wholeLength === 1) | (<i32>(wholeLength > 1) & <i32>(<i32>load<u8>(first) !== ZERO));
  const fits = <i32>(length <= MOST_BYTES) & <i32>(digits <= MOST_DIGITS) & <i32>(places <= MOST_PLACES);
  return ~(((<i32>digits) << 4) | (places << 1) | negative) & -(isWellFormed & hasPlainWhole & fits);
}
