/** Calendar dates as day numbers: 0 is 1970-01-01. */

export const MS_PER_HOUR = 3_600_000;
export const MS_PER_DAY = 24 * MS_PER_HOUR;

/** The day number of a date, or undefined if the calendar has no such date. */
export function dayNumber(year: number, month: number, dayOfMonth: number): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, dayOfMonth));
  const real = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === dayOfMonth;
  return real ? date.getTime() / MS_PER_DAY : undefined;
}

export const isoDate = (day: number): string => new Date(day * MS_PER_DAY).toISOString().slice(0, 10);

export const dayOfIso = (date: string): number => Date.parse(`${date}T00:00:00Z`) / MS_PER_DAY;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** 1 to 12 for an English month name of three letters or more, else 0. */
export const monthNumber = (name: string): number =>
  name.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

/** A two-digit year is in 1970 to 2069. */
export function fullYear(text: string): number {
  const year = Number(text);
  return text.length > 2 ? year : year + (year < 70 ? 2000 : 1900);
}
