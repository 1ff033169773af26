import { SERIAL_EPOCH } from '../../../base/values/date-text.ts';
import { dayNumber, isoDate, MS_PER_DAY, MS_PER_HOUR } from '../../../base/values/days.ts';
import { Exact, plain } from '../../../base/values/decimal.ts';

/** What a cell's number format makes of its number. A number is how many digits it is padded to with zeros. */
export type Look = 'date' | 'time' | 'duration' | number;

export const EXCEL_DIGITS = 15;
/** Days from the start of the 1900 date system to the start of the 1904 one. */
const SHIFT_1904 = 1462;
/** 31 December 9999. */
const LAST_SERIAL = 2_958_465;

/** ECMA-376 part 1, 18.8.30: the formats that a workbook need not spell out. */
export function builtInLook(id: number): Look {
  if (id === 46) return 'duration';
  if ((id >= 18 && id <= 21) || id === 32 || id === 33 || (id >= 45 && id <= 47)) return 'time';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : 0;
}

export function lookOf(formatCode: string): Look {
  if (/^0{2,30}$/.test(formatCode)) return formatCode.length;
  const marks = formatCode.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General/gi, '');
  if (/[0#?]/.test(marks.split(';')[0].replace(/s\.0+/i, 's'))) return 0;
  if (/\[[hms]+\]/i.test(marks)) return 'duration';
  if (/[dy]|mmm/i.test(marks)) return 'date';
  return /[hs]/i.test(marks) ? 'time' : 0;
}

/** A stored number as Excel shows it at most: `19.989999999999998` is 19.99. */
export function numberText(stored: string, width: number): string {
  if (stored.length <= EXCEL_DIGITS && /^-?\d+(?:\.\d*[1-9])?$/.test(stored)) {
    return width > 0 && /^\d+$/.test(stored) ? stored.padStart(width, '0') : stored;
  }
  if (!/^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(stored) || !Number.isFinite(Number(stored))) return stored;
  const shortest = String(Number(Number(stored).toPrecision(EXCEL_DIGITS)));
  return shortest.includes('e') ? plain(new Exact(shortest)) : shortest;
}

function clockText(milliseconds: number): string {
  const hours = String(Math.floor(milliseconds / MS_PER_HOUR)).padStart(2, '0');
  return hours + new Date(milliseconds % MS_PER_HOUR).toISOString().slice(13, milliseconds % 1000 === 0 ? 19 : 23);
}

/** Milliseconds since 1970 as a day, with its time if it has one. */
function momentText(milliseconds: number): string {
  const day = Math.floor(milliseconds / MS_PER_DAY);
  const time = milliseconds - day * MS_PER_DAY;
  return time === 0 ? isoDate(day) : `${isoDate(day)} ${clockText(time)}`;
}

/** A date, time or duration in ISO form, to the millisecond and with no zone; undefined if the number can be none. */
export function dateText(serial: number, look: Exclude<Look, number>, uses1904: boolean): string | undefined {
  if (!(Math.abs(serial) < LAST_SERIAL + 1)) return undefined;
  const milliseconds = Math.round(Math.abs(serial) * MS_PER_DAY);
  if (look === 'duration') return (serial < 0 ? '-' : '') + clockText(milliseconds);
  if (serial < 0) return undefined;
  // A whole day under a time format is the hour ending 24:00.
  if (serial < 1 || (look === 'time' && serial < 2)) return clockText(milliseconds);
  // Before March 1900, Excel's days are one off: it counts a 29 February that never was.
  return momentText(milliseconds + (SERIAL_EPOCH + (uses1904 ? SHIFT_1904 : Number(serial < 61))) * MS_PER_DAY);
}

const ISO_MOMENT = /^(?:(\d{4})-(\d\d)-(\d\d))?T?(?:(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?(?:Z|([+-]\d\d:\d\d))?$/;
const ISO_DURATION = /^P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;

const millisecondsOf = (hours = '0', minutes = '0', seconds = '0'): number =>
  Math.round((Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * 1000);

/** A date cell of strict OOXML, which Excel writes with a binary fraction's error: `23:59:59.99999979` is midnight. */
export function isoCellText(stored: string, look: Look, uses1904: boolean): string {
  const span = ISO_DURATION.exec(stored);
  if (span)
    return dateText(Number(span[1] ?? 0) + millisecondsOf(...span.slice(2)) / MS_PER_DAY, 'duration', false) ?? stored;
  const [, year, month, dayOfMonth, hours, minutes, seconds, offset] = ISO_MOMENT.exec(stored) ?? [];
  const time = millisecondsOf(hours, minutes, seconds);
  if (year === undefined) return hours === undefined ? stored : clockText(time);
  const day = dayNumber(Number(year), Number(month), Number(dayOfMonth));
  if (day === undefined || time > MS_PER_DAY) return stored;
  const moment = day * MS_PER_DAY + time;
  if (offset) return new Date(moment).toISOString().replace('Z', offset);
  // A time of day or a duration is written as so long after the day 0.
  const serial = moment / MS_PER_DAY - SERIAL_EPOCH - (uses1904 ? SHIFT_1904 : 0);
  const isSpan = look === 'duration' || (look === 'time' && serial < 2);
  return (isSpan && dateText(serial, look, uses1904)) || momentText(moment);
}
