import { isoDate, MS_PER_DAY } from './days.ts';

export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'] as const;

export type Holiday = { name: string } & (
  | { month: number; day: number }
  | { month: number; weekday: (typeof WEEKDAYS)[number]; nth: number }
  | { date: string }
);

const [MONDAY, SATURDAY] = [0, 5];

/** 0 for Monday to 6 for Sunday. */
export const weekdayOf = (day: number): number => (((day + 3) % 7) + 7) % 7;

const dateOf = (day: number): Date => new Date(day * MS_PER_DAY);

function fallsOn(holiday: Holiday, day: number): boolean {
  if ('date' in holiday) return holiday.date === isoDate(day);
  const isInMonth = (other: number): boolean => dateOf(other).getUTCMonth() + 1 === holiday.month;
  if ('day' in holiday) {
    const isTheDate = (other: number): boolean => isInMonth(other) && dateOf(other).getUTCDate() === holiday.day;
    return isTheDate(day) || (weekdayOf(day) === MONDAY && isTheDate(day - 1));
  }
  if (!isInMonth(day) || WEEKDAYS[weekdayOf(day)] !== holiday.weekday) return false;
  return holiday.nth === -1 ? !isInMonth(day + 7) : Math.ceil(dateOf(day).getUTCDate() / 7) === holiday.nth;
}

/** The name of the holiday that is kept on a day, if one is. */
export const holidayOn = (holidays: readonly Holiday[], day: number): string | undefined =>
  holidays.find((holiday) => fallsOn(holiday, day))?.name;

export const isBusinessDay = (holidays: readonly Holiday[], day: number): boolean =>
  weekdayOf(day) < SATURDAY && holidayOn(holidays, day) === undefined;
