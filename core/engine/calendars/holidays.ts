import { isoDate, MS_PER_DAY } from '../../base/values/days.ts';
import { WEEKDAYS, type HolidayJson } from './schema.ts';

const [MONDAY, SATURDAY] = [0, 5];

/** 0 for Monday to 6 for Sunday. */
export const weekdayOf = (day: number): number => (((day + 3) % 7) + 7) % 7;

const dateOf = (day: number): Date => new Date(day * MS_PER_DAY);

function fallsOn(holiday: HolidayJson, day: number): boolean {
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
export const holidayOn = (holidays: readonly HolidayJson[], day: number): string | undefined =>
  holidays.find((holiday) => fallsOn(holiday, day))?.name;

export const isBusinessDay = (holidays: readonly HolidayJson[], day: number): boolean =>
  weekdayOf(day) < SATURDAY && holidayOn(holidays, day) === undefined;
