import {
  contractOf,
  contractOfDays,
  contractText,
  firstMonthOf,
  lastDayOf,
  monthOfDay,
  monthsIn,
  MOST_MONTHS,
  rangeOf,
} from './contract.ts';
import { dayNumber, fullYear, monthNumber } from './days.ts';
import { isBusinessDay, type Holiday } from './holidays.ts';

export type Seasons = 'european' | 'us-gas';

/** Each season's first month, and how many it has. */
const SEASONS: Record<Seasons, Record<'summer' | 'winter', [month: number, months: number]>> = {
  european: { summer: [4, 6], winter: [10, 6] },
  'us-gas': { summer: [4, 7], winter: [11, 5] },
};

/** The exchanges' letters for January to December. */
const MONTH_CODES = 'FGHJKMNQUVXZ';
const LONGEST_TEXT = 60;

function period(year: string, month: number, months: number): number | undefined {
  return month >= 1 && month <= 12 ? contractOf(fullYear(year) * 12 + month - 1, months) : undefined;
}

const quarter = (year: string, number: string): number | undefined => period(year, Number(number) * 3 - 2, 3);

function namedPeriod(tidy: string, seasons: Seasons): number | undefined {
  let m = /^(\d{4})(?:[- ]?M|[-/])(\d\d?)$/.exec(tidy) ?? /^(20\d\d)(\d\d)$/.exec(tidy);
  if (m) return period(m[1], Number(m[2]), 1);
  if ((m = /^(\d\d?)[-/](\d{4})$/.exec(tidy))) return period(m[2], Number(m[1]), 1);
  if ((m = /^(\d{4})[- ]?Q0?([1-4])$/.exec(tidy))) return quarter(m[1], m[2]);
  if ((m = /^Q0?([1-4])[-/ ']?(\d{4}|\d\d)$/.exec(tidy))) return quarter(m[2], m[1]);
  if (/^(?:19|2[01])\d\d$/.test(tidy)) return period(tidy, 1, 12);
  // `Q01` and `M07` are more likely a quarter and a month that lack their year.
  if ((m = /^(?!Q0[1-4]$|M0\d$)([A-Z])[- ']?(20\d\d|\d\d)$/.exec(tidy)))
    return period(m[2], MONTH_CODES.indexOf(m[1]) + 1, 1);
  if (!(m = /^([A-Z]{3,9})[-/ ']?(\d{4}|\d\d)$/.exec(tidy))) return undefined;
  if (m[1] === 'CAL') return period(m[2], 1, 12);
  if (m[1] === 'SUM' || m[1] === 'SUMMER') return period(m[2], ...SEASONS[seasons].summer);
  if (m[1] === 'WIN' || m[1] === 'WINTER') return period(m[2], ...SEASONS[seasons].winter);
  return period(m[2], monthNumber(m[1]), 1);
}

/** Two months, which may have dashes of their own, so each separator is tried. */
function rangeOfMonths(tidy: string, seasons: Seasons): number | undefined {
  const monthIn = (text: string): number => {
    const month = namedPeriod(text.trim(), seasons);
    return month !== undefined && monthsIn(month) === 1 ? firstMonthOf(month) : NaN;
  };
  for (const { 0: separator, index } of tidy.matchAll(/[-–/]| TO /g)) {
    const first = monthIn(tidy.slice(0, index));
    const months = monthIn(tidy.slice(index + separator.length)) - first + 1;
    if (!(months >= 1 && months <= MOST_MONTHS)) continue;
    // October to March must not be spelled as winter where winter is other months.
    const isOtherSeason = seasons !== 'european' && months === 6 && first % 6 === 3;
    return isOtherSeason ? rangeOf(first, months) : contractOf(first, months);
  }
  return undefined;
}

function runOfDays(tidy: string): number | undefined {
  const parts = /^(\d{4})-(\d\d)-(\d\d)\.\.(\d{4})-(\d\d)-(\d\d)$/.exec(tidy)?.map(Number);
  const dayAt = (at: number): number => (parts && dayNumber(parts[at], parts[at + 1], parts[at + 2])) ?? NaN;
  return contractOfDays(dayAt(1), dayAt(4));
}

export function readContract(text: string, seasons: Seasons = 'european'): number | undefined {
  const tidy = text.trim().toUpperCase();
  if (tidy.length > LONGEST_TEXT) return undefined;
  return namedPeriod(tidy, seasons) ?? rangeOfMonths(tidy, seasons) ?? runOfDays(tidy);
}

const SYMBOL = new RegExp(`^([A-Z]{2})? ?([${MONTH_CODES}])(\\d\\d?)$`);

/** An exchange's symbol is not read: its year may lack the decade, and its product may contradict the row's. */
export function whyNoContract(text: string): string {
  const symbol = SYMBOL.exec(text.trim().toUpperCase());
  const isMisspelledMonth = symbol?.[1] !== undefined && monthNumber(symbol[1] + symbol[2]) > 0;
  if (!symbol || isMisspelledMonth || /^[QHM]\d/.test(symbol[0])) return 'is not a month, quarter, season or year';
  const [, , month, year] = symbol;
  return year.length === 1
    ? `has a year of one digit, which does not say its decade; write the month as ${month}2${year} or ${month}3${year}`
    : `starts with what may be a product; give just the month, as ${month}${year}`;
}

/** Reads a contract with no model at hand. A canonical spelling gives the very value that it was made from. */
export function readShownContract(text: string): number | undefined {
  const gas = readContract(text, 'us-gas');
  return gas !== undefined && contractText(gas).toUpperCase() === text.trim().toUpperCase() ? gas : readContract(text);
}

/** A contract that is counted from its trade date. */
export type PromptContract = (tradeDay: number, holidays: readonly Holiday[]) => number | undefined;

const nextDay: PromptContract = (tradeDay, holidays) => {
  let last = tradeDay + 1;
  while (last - tradeDay <= 31 && !isBusinessDay(holidays, last)) last++;
  return contractOfDays(tradeDay + 1, last);
};

const balanceOfMonth: PromptContract = (tradeDay) => contractOfDays(tradeDay + 1, lastDayOf(monthOfDay(tradeDay + 1)));

export function readPromptContract(text: string): PromptContract | undefined {
  const letters = text.toUpperCase().replace(/[\s._-]/g, '');
  if (letters === 'NEXTDAY') return nextDay;
  return /^(?:BAL(?:ANCE)?(?:OF)?(?:THE)?MONTH|BALMO|BOM)$/.test(letters) ? balanceOfMonth : undefined;
}
