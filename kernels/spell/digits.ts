/** Scaled integers as plain decimals. A write may spoil up to eight bytes past its end. */

const MINUS: u8 = 45;
const POINT: u8 = 46;
const ZERO: u8 = 48;
const ZEROS: u64 = 0x3030303030303030;
const EIGHT_DIGITS: u64 = 100_000_000;

/** The eight digits of a number, one to a byte, in the order in which they are written. */
function digitsOf(value: u64): u64 {
  const high = (value * 109_951_163) >> 40;
  const fours = high | ((value - high * 10_000) << 32);
  const hundreds = ((fours * 10_486) >> 20) & 0x0000007f0000007f;
  const pairs = hundreds | ((fours - hundreds * 100) << 16);
  const tens = ((pairs * 103) >> 10) & 0x000f000f000f000f;
  return tens | ((pairs - tens * 10) << 8);
}

/** For at most eight digits, of which one or more are before the point. */
function writeShort(size: u64, scale: i32, isFixed: bool, start: usize): usize {
  const digits = inline.always(digitsOf(size));
  const leadingZeros = min(<i32>ctz(digits) >> 3, 7 - scale);
  store<u64>(start, (digits | ZEROS) >> (8 * leadingZeros));
  const point = start + 8 - scale - leadingZeros;
  store<u8>(point, POINT);
  store<u64>(point, (digits | ZEROS) >> (8 * (8 - scale)), 1);
  const places = isFixed ? scale : max(0, scale - (<i32>clz(digits) >> 3));
  return point + places + <usize>(places > 0);
}

function writeLong(size: u64, scale: i32, isFixed: bool, start: usize): usize {
  for (; !isFixed && scale > 0 && size % 10 === 0; scale--) size /= 10;
  let count = 0;
  for (let rest = size; rest > 0 || count <= scale; rest /= 10) count++;
  const end = start + count + <usize>(scale > 0);
  for (let at = end, written = 0; at > start; size /= 10) {
    store<u8>(--at, ZERO + <u8>(size % 10));
    if (++written === scale) store<u8>(--at, POINT);
  }
  return end;
}

/** Writes `units` at `start`, and gives its end. Unless `isFixed`, trailing zeros are dropped. */
export function writeUnits(units: f64, scale: i32, isFixed: bool, start: usize): usize {
  store<u8>(start, MINUS);
  const at = start + <usize>(units < 0);
  // Added to 2^52, a whole number is the low bits of the double.
  if (abs(units) < <f64>EIGHT_DIGITS && scale < 8)
    return inline.always(writeShort(<u64>(<u32>reinterpret<u64>(abs(units) + 4503599627370496.0)), scale, isFixed, at));
  return writeLong(<u64>abs(units), scale, isFixed, at);
}
