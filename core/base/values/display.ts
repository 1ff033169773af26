import { dayOfIso } from './days.ts';
import { counted } from '../problem.ts';

/** Values as people read them. Numbers come as exact strings and never pass through a binary fraction. */

type Exact = string | number | null | undefined;

const DECIMAL = /^-?\d+(\.\d+)?$/;
const formats = new Map<string, Intl.NumberFormat>();

/** `Intl` formats a decimal string exactly. Blanks, and text that is no number, come back as they are. */
function formatted(value: Exact, options: Intl.NumberFormatOptions): string {
  const text = String(value ?? '');
  if (!DECIMAL.test(text)) return text;
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat('en-US', { signDisplay: 'negative', ...options }));
  return formats.get(key)?.format(text as `${number}`) ?? text;
}

const atLeast = (places: number): Intl.NumberFormatOptions => ({
  minimumFractionDigits: Math.min(places, 100),
  maximumFractionDigits: 100,
});

/** `1234.5` as `1,234.5`, padded to `places`. No digit is dropped. */
export const showNumber = (value: Exact, places = 0): string => formatted(value, atLeast(places));

/** `-1234.5` as `-$1,234.50`; with `signed`, a gain gets its plus. No digit is dropped. */
export const showMoney = (value: Exact, { signed = false } = {}): string =>
  formatted(value, { ...atLeast(2), style: 'currency', currency: 'USD', ...(signed && { signDisplay: 'exceptZero' }) });

/** `1234567` as `1.2M`, for axes and tight places. */
export const showCompact = (value: Exact): string =>
  formatted(value, { notation: 'compact', maximumFractionDigits: 1 });

export const showCompactMoney = (value: Exact): string =>
  formatted(value, {
    notation: 'compact',
    minimumFractionDigits: 0,
    maximumFractionDigits: 1,
    style: 'currency',
    currency: 'USD',
  });

/** A share such as `0.0213` as `2.13%`. */
export const showPercent = (share: Exact, places = 2): string =>
  formatted(share, { style: 'percent', minimumFractionDigits: places, maximumFractionDigits: places });

export function showBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['bytes', 'kB', 'MB', 'GB'][power]}`;
}

/** `2026-06-02` as `Tue, Jun 2, 2026`, for headings. Tables keep the ISO form. */
export function showDate(iso: string): string {
  const date = new Date(`${iso}T00:00:00Z`);
  if (Number.isNaN(date.getTime())) return iso;
  return date.toLocaleDateString('en-US', {
    timeZone: 'UTC',
    weekday: 'short',
    month: 'short',
    day: 'numeric',
    year: 'numeric',
  });
}

/** `2026-11` or `2026-11-01` as `November 2026`. */
export const showMonth = (month: string): string =>
  new Date(`${month.slice(0, 7)}-01T00:00:00Z`).toLocaleDateString('en-US', {
    timeZone: 'UTC',
    month: 'long',
    year: 'numeric',
  });

/** Rising ISO dates, with each stretch of them as `2026-11-03 to 2026-11-09`. */
export function showDays(days: readonly string[]): string {
  const follows = (place: number): boolean => dayOfIso(days[place] ?? '') - dayOfIso(days[place - 1] ?? '') === 1;
  return days
    .map((day, place) => (!follows(place) ? `${place > 0 ? ', ' : ''}${day}` : follows(place + 1) ? '' : ` to ${day}`))
    .join('');
}

export function showClose({ period, total, accrued }: Record<'period' | 'total' | 'accrued', string>): string {
  const accrual = accrued === '0.00' ? '' : `${showMoney(accrued)} accrued for it and `;
  return `Closed through ${period}, with ${accrual}${showMoney(total)} posted in all`;
}

/** A net as "We pay ALDER $10.00" or "ALDER pays us $10.00". */
export function showPayment(amount: string, party: string, desk?: string): string {
  if (amount === '0.00') return 'Nothing is payable';
  if (amount.startsWith('-')) return `${party} pays ${desk ?? 'us'} ${showMoney(amount.slice(1))}`;
  return `${desk ? `${desk} pays` : 'We pay'} ${party} ${showMoney(amount)}`;
}

/** An instant as `2026-06-02 07:15`, in this computer's time zone. */
export function showTime(iso: string): string {
  const date = new Date(iso);
  return Number.isNaN(date.getTime()) ? iso : date.toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' });
}

/** `price_break` as `Price break`. */
export function showName(name: string): string {
  const words = name.replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Some breaks, added up. */
export interface Tally {
  count: number;
  /** Dollars, with signs and without. */
  net: string;
  gross: string;
  /** How many of the breaks are for an unknown amount, and so are in neither total. */
  unknown: number;
}

/** "$20.00 gross, and 2 of unknown amount". Unknown dollars are never shown as none. */
export function showGross({ count, gross, unknown }: Tally): string {
  if (unknown === 0) return `${showMoney(gross)} gross`;
  return unknown === count ? 'amount unknown' : `${showMoney(gross)} gross, ${showNumber(unknown)} of unknown amount`;
}

export function showTally(tally: Tally): string {
  const net = tally.unknown < tally.count ? `, ${showMoney(tally.net, { signed: true })} net` : '';
  return `${counted(tally.count, 'break')}, ${showGross(tally)}${net}`;
}
