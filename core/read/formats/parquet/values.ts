import type { SchemaElement } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { isoDate } from '../../../base/values/days.ts';
import { Exact, plain } from '../../../base/values/decimal.ts';

/** A value as it is stored, before its column's type gives it a meaning. */
export type StoredValue = number | bigint | boolean | Uint8Array;

export interface ValueReader {
  textOf(value: StoredValue): string;
  isNumber: boolean;
}

const NANOS = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };
const NANOS_PER_DAY = 86_400_000_000_000n;
/** Far past any decimal type, and short of where turning one into digits is slow. */
const LONGEST_DECIMAL = 256;

const strictText = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const hexOf = (bytes: StoredValue): string => Buffer.from(bytes as Uint8Array).toString('hex');

function decimalText(value: StoredValue, scale: number): string {
  const isBytes = value instanceof Uint8Array;
  if ((isBytes && value.length > LONGEST_DECIMAL) || !(scale >= 0 && scale <= LONGEST_DECIMAL))
    throw new RangeError('a decimal is too long');
  const units = isBytes ? BigInt.asIntN(value.length * 8, BigInt(`0x0${hexOf(value)}`)) : BigInt(value);
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  const point = digits.length - scale;
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${scale > 0 ? '.' : ''}${digits.slice(point)}`;
}

/** The fewest digits that give the same float again. `narrow` rounds a double to the float's own width. */
function floatText(value: number, narrow?: (wide: number) => number): string {
  let shortest = value;
  for (let digits = 9; narrow && digits > 0; digits--) {
    const rounded = Number(value.toPrecision(digits));
    if (narrow(rounded) === value) shortest = rounded;
  }
  const text = String(shortest);
  return text.includes('e') ? plain(new Exact(text)) : text;
}

/** A half float has 11 bits. */
function halfRound(wide: number): number {
  const step = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(wide))), -14) - 10);
  return Math.round(wide / step) * step;
}

function clockText(nanos: bigint): string {
  const fraction = String(nanos % 1_000_000_000n)
    .padStart(9, '0')
    .replace(/(?:000)+$/, '');
  return new Date(Number(nanos / 1_000_000n)).toISOString().slice(11, 19) + (fraction && `.${fraction}`);
}

function timestampText(nanos: bigint, isUtc: boolean): string {
  const time = ((nanos % NANOS_PER_DAY) + NANOS_PER_DAY) % NANOS_PER_DAY;
  const day = isoDate(Number((nanos - time) / NANOS_PER_DAY));
  if (isUtc) return `${day}T${clockText(time)}Z`;
  return time === 0n ? day : `${day} ${clockText(time)}`;
}

const JULIAN_DAY_OF_1970 = 2_440_588;

const int96Nanos = (bytes: Buffer): bigint =>
  BigInt(bytes.readInt32LE(8) - JULIAN_DAY_OF_1970) * NANOS_PER_DAY + bytes.readBigInt64LE();

function bytesText(bytes: StoredValue): string {
  try {
    return strictText.decode(bytes as Uint8Array);
  } catch {
    return `0x${hexOf(bytes)}`;
  }
}

const numbers = (textOf: ValueReader['textOf']): ValueReader => ({ textOf, isNumber: true });
const texts = (textOf: ValueReader['textOf']): ValueReader => ({ textOf, isNumber: false });

/** The library would make a float of a decimal and cut a time to milliseconds, so values are taken as stored. */
export function valueReader({
  type,
  logical_type: logical,
  converted_type: older,
  scale = 0,
}: SchemaElement): ValueReader {
  const kind: string = logical?.type ?? older ?? '';
  const unit = NANOS[logical && 'unit' in logical ? logical.unit : kind.endsWith('MICROS') ? 'MICROS' : 'MILLIS'];
  const nanosOf = (value: StoredValue): bigint => BigInt(value as bigint) * unit;
  if (kind === 'DECIMAL')
    return numbers((value) => decimalText(value, logical?.type === 'DECIMAL' ? logical.scale : scale));
  if (kind === 'DATE') return texts((value) => isoDate(Number(value)));
  if (kind.startsWith('TIMESTAMP')) {
    const isUtc = logical?.type !== 'TIMESTAMP' || logical.isAdjustedToUTC;
    return texts((value) => timestampText(nanosOf(value), isUtc));
  }
  if (kind.startsWith('TIME')) return texts((value) => clockText(nanosOf(value)));
  if (kind === 'UUID') return texts((value) => hexOf(value).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'));
  if (kind === 'FLOAT16') return numbers((value) => floatText(parseFloat16(value as Uint8Array) ?? NaN, halfRound));
  if (kind.startsWith('UINT') || (logical?.type === 'INTEGER' && !logical.isSigned))
    return numbers((value) => String(BigInt.asUintN(type === 'INT64' ? 64 : 32, BigInt(value as bigint))));
  if (type === 'INT96') return texts((value) => timestampText(int96Nanos(Buffer.from(value as Uint8Array)), false));
  if (type === 'BOOLEAN') return texts((value) => (value ? 'TRUE' : 'FALSE'));
  if (type === 'FLOAT') return numbers((value) => floatText(Number(value), Math.fround));
  if (type === 'DOUBLE') return numbers((value) => floatText(Number(value)));
  if (type === 'INT32' || type === 'INT64') return numbers(String);
  if (['STRING', 'UTF8', 'ENUM', 'JSON'].includes(kind))
    return texts((value) => strictText.decode(value as Uint8Array));
  return texts(kind === '' ? bytesText : (value) => `0x${hexOf(value)}`);
}
