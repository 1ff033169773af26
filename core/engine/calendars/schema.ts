import * as z from 'zod';
import { WEEKDAYS } from '../../base/values/holidays.ts';

const name = z.string().min(1, 'must not be empty').max(200);
const weekday = z.enum(WEEKDAYS);
const month = z.int().min(1).max(12);
const hourEnding = z.int().min(1).max(24);

/** A date of each year, which moves to Monday from a Sunday; the nth such weekday of a month (-1 is the last); or one date. */
const holiday = z.union([
  z.strictObject({ name, month, day: z.int().min(1).max(31) }),
  z.strictObject({ name, month, weekday, nth: z.literal([-1, 1, 2, 3, 4]) }),
  z.strictObject({ name, date: z.iso.date() }),
]);

const calendar = z.strictObject({
  timezone: name,
  /** The first and last hour ending, by the clock. */
  peakHours: z.tuple([hourEnding, hourEnding]).refine(([first, last]) => first <= last, 'must be in order'),
  /** Peak days run from Monday to this. */
  lastPeakDay: weekday,
  holidays: name.optional(),
});

/** `once` is one unit for the day, counted in its first hour. A list is of hours ending, by the clock. */
const hours = z.union([z.enum(['peak', 'night', 'all', 'none', 'once']), z.array(hourEnding).max(24)]);

const block = z.strictObject({
  peakDays: hours,
  otherDays: hours,
  /** For a name such as 5x16, which is true only of calendars with these peak days. */
  lastPeakDay: weekday.optional(),
  spellings: z.array(name).optional(),
});

/** The keys by which a model adds to the built-in calendars. */
export const calendarKeys = {
  holidays: z.record(name, z.array(holiday).max(1000)).optional(),
  calendars: z.record(name, calendar).optional(),
  blocks: z.record(name, block).optional(),
};

export type HolidayJson = z.output<typeof holiday>;
export type CalendarJson = z.output<typeof calendar>;
export type BlockJson = z.output<typeof block>;
export type CalendarsJson = z.output<z.ZodObject<typeof calendarKeys>>;
