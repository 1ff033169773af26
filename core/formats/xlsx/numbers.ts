import { SERIAL_EPOCH } from '../../values/date-text.ts';
import { isoDate } from '../../values/days.ts';
import { Exact, plain } from '../../values/decimal.ts';

/** What a cell's number format makes of its number. A number is how many digits it is padded to with zeros. */
export type Look = 'date' | 'time' | number;

const EXCEL_DIGITS = 15;
const SECONDS_A_DAY = 86_400;
/** Days from the start of the 1900 date system to the start of the 1904 one. */
const SHIFT_1904 = 1462;
/** 31 December 9999. */
const LAST_SERIAL = 2_958_465;

/** ECMA-376 part 1, 18.8.30: the formats that a workbook need not spell out. */
export function builtInLook(id: number): Look {
  if ((id >= 18 && id <= 21) || id === 32 || id === 33 || (id >= 45 && id <= 47)) return 'time';
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? 'date' : 0;
}

export function lookOf(formatCode: string): Look {
  if (/^0{2,30}$/.test(formatCode)) return formatCode.length;
  const marks = formatCode.slice(0, 255).replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General/gi, '');
  if (/[0#?]/.test(marks.split(';')[0].replace(/s\.0+/i, 's'))) return 0;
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

function clockText(seconds: number): string {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

/** A date or time cell in ISO form, with no zone; undefined if the number can be neither. */
export function dateText(serial: number, look: 'date' | 'time', uses1904: boolean): string | undefined {
  if (!(serial >= 0 && serial < LAST_SERIAL + 1)) return undefined;
  const seconds = Math.round(serial * SECONDS_A_DAY);
  // A whole day under a time format is the hour ending 24:00.
  if (serial < 1 || (look === 'time' && serial < 2)) return clockText(seconds);
  const days = Math.floor(seconds / SECONDS_A_DAY);
  // Before March 1900, Excel's days are one off: it counts a 29 February that never was.
  const day = isoDate(days + SERIAL_EPOCH + (uses1904 ? SHIFT_1904 : Number(days < 61)));
  return seconds % SECONDS_A_DAY === 0 ? day : `${day} ${clockText(seconds % SECONDS_A_DAY)}`;
}
