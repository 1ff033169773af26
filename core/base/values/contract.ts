import { LIMITS } from '../limits.ts';
import { dayNumber, isoDate, MS_PER_DAY } from './days.ts';

/**
 * A contract is one integer, and stored runs hold it. Up to 15 months, it is the first month times 16 plus the number of
 * months, so it sorts by its start and then by its length. Runs of days come after those, and last the other ranges.
 */
export const FIRST_IRREGULAR = 2 ** 22;
const FIRST_RANGE = 2 ** 28;
const [DAY_SLOTS, MONTH_SLOTS] = [64, 1024];
const EARLIEST_DAY = dayNumber(1000, 1, 1) ?? 0;

/** Months that are always spelled as a range. */
export const rangeOf = (firstMonth: number, months: number): number => FIRST_RANGE + firstMonth * MONTH_SLOTS + months;

export const contractOf = (firstMonth: number, months: number): number =>
  months < 16 ? firstMonth * 16 + months : rangeOf(firstMonth, months);

const isDays = (contract: number): boolean => contract >= FIRST_IRREGULAR && contract < FIRST_RANGE;

/** Months since January of year 0, for a contract of whole months. */
export const firstMonthOf = (contract: number): number =>
  contract < FIRST_RANGE ? contract >> 4 : Math.floor((contract - FIRST_RANGE) / MONTH_SLOTS);

/** 0 for a run of days. */
export const monthsIn = (contract: number): number =>
  isDays(contract) ? 0 : contract % (contract < FIRST_RANGE ? 16 : MONTH_SLOTS);

const firstDayOfMonth = (month: number): number => Date.UTC(Math.floor(month / 12), month % 12, 1) / MS_PER_DAY;

/** The contract month that holds a day. */
export function monthOfDay(day: number): number {
  const date = new Date(day * MS_PER_DAY);
  return contractOf(date.getUTCFullYear() * 12 + date.getUTCMonth(), 1);
}

export const firstDayOf = (contract: number): number =>
  isDays(contract)
    ? Math.floor((contract - FIRST_IRREGULAR) / DAY_SLOTS) + EARLIEST_DAY
    : firstDayOfMonth(firstMonthOf(contract));

export const lastDayOf = (contract: number): number =>
  isDays(contract)
    ? firstDayOf(contract) + (contract % DAY_SLOTS)
    : firstDayOfMonth(firstMonthOf(contract) + monthsIn(contract)) - 1;

/** From one day through another, at most 31 in all. A whole month of them is that month. */
export function contractOfDays(first: number, last: number): number | undefined {
  if (!(first >= EARLIEST_DAY && first <= last && last - first < 31 && isoDate(last)[0] !== '+')) return undefined;
  const month = monthOfDay(first);
  if (firstDayOf(month) === first && lastDayOf(month) === last) return month;
  return FIRST_IRREGULAR + (first - EARLIEST_DAY) * DAY_SLOTS + last - first;
}

export const MOST_MONTHS = Math.min(LIMITS.spanYears * 12, MONTH_SLOTS - 1);

const monthText = (month: number): string => `${Math.floor(month / 12)}M${String((month % 12) + 1).padStart(2, '0')}`;

/** The one spelling of a contract: `2027M01`, `2027Q1`, `Sum-2027`, `Cal-2027`, `2027M11-2028M03`, `2027-01-09..2027-01-11`. */
export function contractText(contract: number): string {
  if (isDays(contract)) return `${isoDate(firstDayOf(contract))}..${isoDate(lastDayOf(contract))}`;
  const [first, months] = [firstMonthOf(contract), monthsIn(contract)];
  const [year, month] = [Math.floor(first / 12), (first % 12) + 1];
  if (months === 1) return monthText(first);
  if (months === 3 && month % 3 === 1) return `${year}Q${(month + 2) / 3}`;
  if (months === 6 && month % 6 === 4 && contract < FIRST_RANGE) return `${month === 4 ? 'Sum' : 'Win'}-${year}`;
  if (months === 12 && month === 1) return `Cal-${year}`;
  return `${monthText(first)}-${monthText(first + months - 1)}`;
}
