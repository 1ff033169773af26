import { fullYear, monthNumber } from './days.ts';

/** A contract period as one integer that sorts by its first month, then by its length. */
export const contractOf = (firstMonth: number, months: number): number => firstMonth * 16 + months;

/** Months since January of year 0. */
export const firstMonthOf = (contract: number): number => contract >> 4;

export const monthsIn = (contract: number): number => contract & 15;

function period(year: string, month: number, months: number): number | undefined {
  return month >= 1 && month <= 12 ? contractOf(fullYear(year) * 12 + month - 1, months) : undefined;
}

const quarter = (year: string, number: string): number | undefined => period(year, Number(number) * 3 - 2, 3);

export function readContract(text: string): number | undefined {
  const tidy = text.trim().toUpperCase();
  let m = /^(\d{4})(?:[- ]?M|[-/])(\d\d?)$/.exec(tidy) ?? /^(20\d\d)(\d\d)$/.exec(tidy);
  if (m) return period(m[1], Number(m[2]), 1);
  if ((m = /^(\d\d?)[-/](\d{4})$/.exec(tidy))) return period(m[2], Number(m[1]), 1);
  if ((m = /^(\d{4})[- ]?Q0?([1-4])$/.exec(tidy))) return quarter(m[1], m[2]);
  if ((m = /^Q0?([1-4])[-/ ']?(\d{4}|\d\d)$/.exec(tidy))) return quarter(m[2], m[1]);
  if (/^(?:19|2[01])\d\d$/.test(tidy)) return period(tidy, 1, 12);
  if (!(m = /^([A-Z]{3,9})[-/ ']?(\d{4}|\d\d)$/.exec(tidy))) return undefined;
  if (m[1] === 'CAL') return period(m[2], 1, 12);
  if (m[1] === 'SUM' || m[1] === 'SUMMER') return period(m[2], 4, 6);
  if (m[1] === 'WIN' || m[1] === 'WINTER') return period(m[2], 10, 6);
  return period(m[2], monthNumber(m[1]), 1);
}

/** The one spelling of a contract: `2027M01`, `2027Q1`, `Sum-2027`, `Win-2027`, `Cal-2027`. */
export function contractText(contract: number): string {
  const year = Math.floor(firstMonthOf(contract) / 12);
  const month = (firstMonthOf(contract) % 12) + 1;
  switch (monthsIn(contract)) {
    case 1:
      return `${year}M${String(month).padStart(2, '0')}`;
    case 3:
      return `${year}Q${(month + 2) / 3}`;
    case 6:
      return `${month === 4 ? 'Sum' : 'Win'}-${year}`;
    default:
      return `Cal-${year}`;
  }
}
