import { DEFAULT_CALENDAR, spellingKey, type Calendar, type Calendars } from '../calendars/calendars.ts';
import { WEEKDAYS } from '../../base/values/holidays.ts';
import type { HolidayJson } from '../calendars/schema.ts';
import { Lack } from '../formulas/value.ts';

/** The twin's calendar. Dates are ISO text, and hours are found by asking the runtime's clock about each one. */

const [HOUR, DAY] = [3_600_000, 86_400_000];

const noonOf = (date: string): number => Date.parse(`${date}T12:00:00Z`);
const dateAt = (instant: number): string => new Date(instant).toISOString().slice(0, 10);
const weekdayName = (date: string): string => new Date(noonOf(date)).toUTCString().slice(0, 3);

export const daysLater = (date: string, days: number): string => dateAt(noonOf(date) + days * DAY);
export const daysFrom = (first: string, last: string): number => (noonOf(last) - noonOf(first)) / DAY;

export const datesFrom = (first: string, last: string): string[] =>
  Array.from({ length: daysFrom(first, last) + 1 }, (_, index) => daysLater(first, index));

/** A month is from 1, and may run past 12. Day 0 is the last of the month before. */
export const dateOf = (year: number, month: number, day: number): string => dateAt(Date.UTC(year, month - 1, day));

export interface PlainHour {
  /** The instant at which it starts. */
  start: number;
  /** Its hour ending, by the clock. */
  label: number;
}

const clocks = new Map<string, { format: Intl.DateTimeFormat; days: Map<string, PlainHour[]> }>();

/** A day's hours in a time zone, in order. */
export function hoursOfDay(date: string, timeZone: string): PlainHour[] {
  const clock = clocks.get(timeZone) ?? {
    format: new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' }),
    days: new Map<string, PlainHour[]>(),
  };
  clocks.set(timeZone, clock);
  const known = clock.days.get(date);
  if (known) return known;
  // Some zones are a part of an hour away from UTC.
  const first = noonOf(date) - 27 * HOUR - Number(clock.format.format(noonOf(date)).slice(-2)) * 60_000;
  const hours = Array.from({ length: 52 }, (_, index) => first + index * HOUR).flatMap((start) => {
    const shown = clock.format.format(start);
    return shown.startsWith(date) ? [{ start, label: Number(shown.slice(11, 13)) + 1 }] : [];
  });
  clock.days.set(date, hours);
  return hours;
}

function datesKept(holiday: HolidayJson, year: number): (string | undefined)[] {
  if ('date' in holiday) return [holiday.date];
  const month = datesFrom(dateOf(year, holiday.month, 1), dateOf(year, holiday.month + 1, 0));
  if ('nth' in holiday)
    return [month.filter((date) => weekdayName(date) === holiday.weekday).at(holiday.nth < 0 ? -1 : holiday.nth - 1)];
  const date = month.at(holiday.day - 1);
  return date && weekdayName(date) === 'Sun' ? [date, daysLater(date, 1)] : [date];
}

const holidaysByYear = new WeakMap<Calendar, Map<number, (string | undefined)[]>>();

function isPeakDay(calendar: Calendar, date: string): boolean {
  const peakDays: readonly string[] = WEEKDAYS.slice(0, WEEKDAYS.indexOf(calendar.lastPeakDay) + 1);
  const years = holidaysByYear.get(calendar) ?? new Map<number, (string | undefined)[]>();
  const year = Number(date.slice(0, 4));
  const kept =
    years.get(year) ?? calendar.holidays.flatMap((one) => [year - 1, year].flatMap((of) => datesKept(one, of)));
  holidaysByYear.set(calendar, years.set(year, kept));
  return peakDays.includes(weekdayName(date)) && !kept.includes(date);
}

/** Every hour of a date, in the calendar's zone, and whether the block has it. */
export type PlainBlock = (date: string) => (PlainHour & { isIn: boolean })[];

export function plainBlock({ blocks, calendars }: Calendars, name: string, calendarName: string): PlainBlock | Lack {
  const block = blocks.get(spellingKey(name));
  const calendar = calendars.get(spellingKey(calendarName || DEFAULT_CALENDAR));
  if (!block || !calendar || (block.lastPeakDay && block.lastPeakDay !== calendar.lastPeakDay))
    return new Lack('there is no such block in that calendar');
  const [from, to] = calendar.peakHours;
  return (date) => {
    const taken = isPeakDay(calendar, date) ? block.peakDays : block.otherDays;
    return hoursOfDay(date, calendar.timezone).map(({ start, label }, index) => {
      const peak = label >= from && label <= to;
      const verdicts = { peak, night: !peak, all: true, none: false, once: index === 0 };
      return { start, label, isIn: typeof taken === 'string' ? verdicts[taken] : taken.includes(label) };
    });
  };
}
