import type { Days } from '../../../core/prices/coverage.ts';
import { dayOfIso, isoDate } from '../../../core/base/values/days.ts';

const A_YEAR = 365;
const A_MONTH = 30;

/** The days with one end moved. Where that leaves no range, or one of over a year, the other end comes along. */
export function withEnd(days: Days, end: keyof Days, date: string): Days {
  const moved = { ...days, [end]: date };
  const length = dayOfIso(moved.to) - dayOfIso(moved.from);
  if (length >= 0 && length <= A_YEAR) return moved;
  return end === 'from'
    ? { from: date, to: isoDate(dayOfIso(date) + A_MONTH) }
    : { from: isoDate(dayOfIso(date) - A_MONTH), to: date };
}
