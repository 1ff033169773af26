import { dayNumber, fullYear, monthNumber, MS_PER_DAY } from './days.ts';

export type DateOrder = 'mdy' | 'dmy';

export interface DateReading {
  /** The day under each order. They differ only for forms such as `6/1/2026`. */
  mdy: number | undefined;
  dmy: number | undefined;
  /** Milliseconds since midnight as written; `24:00` is a whole day. */
  time: number;
  /** Milliseconds ahead of UTC, where the text says. */
  offset: number | undefined;
  /** The text was a spreadsheet's day number. */
  serial: boolean;
}

const ZONE_HOURS = new Map(
  Object.entries({ EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7, CET: 1, CEST: 2 }),
);
const TIME =
  /(?:T|,? |[;,] ?|-(?=\d\d:)|:(?=\d\d:\d\d:))(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([AP]M)? ?(.*)$/;
const OFFSET = /^(?:Z|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?$/;
const WEEKDAY = /^(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*\.?,? /;
/** The day number of a spreadsheet's day 0. */
export const SERIAL_EPOCH = -25_569;

type Days = Pick<DateReading, 'mdy' | 'dmy'>;

function either(year: string, month: number, dayOfMonth: string): Days {
  const day = dayNumber(fullYear(year), month, Number(dayOfMonth));
  return { mdy: day, dmy: day };
}

function readDays(text: string): Days | undefined {
  let m = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^((?:19|2[01])\d\d)(\d\d)(\d\d)$/.exec(text);
  if (m) return either(m[1], Number(m[2]), m[3]);
  if ((m = /^(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)$/.exec(text))) return either(m[3], Number(m[2]), m[1]);
  if ((m = /^(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)$/.exec(text))) {
    return { mdy: either(m[3], Number(m[1]), m[2]).mdy, dmy: either(m[3], Number(m[2]), m[1]).dmy };
  }
  if ((m = /^(\d\d?)(?:ST|ND|RD|TH|\.)?[-/ ]?([A-Z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)$/.exec(text))) {
    return either(m[3], monthNumber(m[2]), m[1]);
  }
  if ((m = /^([A-Z]{3,9})\.?[-/ ](\d\d?)(?:ST|ND|RD|TH)?(?:, ?|[-/ ])(\d{4}|\d\d)$/.exec(text))) {
    return either(m[3], monthNumber(m[1]), m[2]);
  }
  if ((m = /^(\d{4})[-/ ]([A-Z]{3,9})[-/ ](\d\d?)$/.exec(text))) return either(m[1], monthNumber(m[2]), m[3]);
  return undefined;
}

/** The hour of the day for a clock's reading; NaN for one such as `13 PM`. */
export function hourOfClock(hour: number, half: string | undefined): number {
  if (half === undefined) return hour;
  return hour > 12 ? NaN : (hour % 12) + (half === 'PM' ? 12 : 0);
}

/** Milliseconds ahead of UTC; NaN for a zone that is not understood. */
function readOffset(zone: string): number {
  const named = ZONE_HOURS.get(zone);
  if (named !== undefined) return named * 3_600_000;
  const found = OFFSET.exec(zone);
  if (!found || Number(found[2]) > 14 || Number(found[3]) > 59) return NaN;
  return (found[1] === '-' ? -60_000 : 60_000) * (Number(found[2] ?? 0) * 60 + Number(found[3] ?? 0));
}

function readTime(found: RegExpExecArray): Pick<DateReading, 'time' | 'offset'> | undefined {
  const [, hour, minute, second = '0', fraction = '', half, zone] = found;
  const seconds = hourOfClock(Number(hour), half) * 3600 + Number(minute) * 60 + Number(second);
  const time = seconds * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3));
  const offset = zone === '' ? undefined : readOffset(zone);
  const real = time <= MS_PER_DAY && Number(minute) < 60 && Number(second) < 60 && !Number.isNaN(offset);
  return real ? { time, offset } : undefined;
}

const LONGEST_DATE = 80;

/** Reads a date, with or without a time, as people and programs write it. */
export function readDate(text: string): DateReading | undefined {
  const trimmed = text.trim();
  if (trimmed.length > LONGEST_DATE) return undefined;
  const tidy = trimmed
    .toUpperCase()
    .replace(/\s+/g, ' ')
    .replace(WEEKDAY, '')
    .replace(/^(\d{8}|\d{4}-\d\d-\d\d)(?:[T -]|[;,] ?)(\d\d)(\d\d)(\d\d)/, '$1T$2:$3:$4');
  const serial = /^([1-9]\d{4})(?:[.,](\d+))?$/.exec(tidy);
  if (serial) {
    const day = Number(serial[1]) + SERIAL_EPOCH;
    const time = Math.round(Number(`0.${serial[2] ?? 0}`) * 86_400) * 1000;
    return { mdy: day, dmy: day, time, offset: undefined, serial: true };
  }
  const clock = TIME.exec(tidy);
  const days = readDays(clock ? tidy.slice(0, clock.index) : tidy);
  const time = clock ? readTime(clock) : { time: 0, offset: undefined };
  if (!days || !time || (days.mdy ?? days.dmy) === undefined) return undefined;
  return { ...days, ...time, serial: false };
}
