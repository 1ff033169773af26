import { LIMITS } from '../../core/base/limits.ts';
import { dayNumber, isoDate } from '../../core/base/values/days.ts';

/** The last part has a fixed length, or a date would be whole before its last key. */
const FORMS = [
  /^(?<year>(?:19|2\d)\d\d)(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<month>\d\d)(?<day>\d\d)(?<year>\d{4})$/,
  /^(?<year>\d{4})[-/](?<month>\d\d?)[-/](?<day>\d\d)$/,
  /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d{4})$/,
];

export type TypedDate = { date: string; fault?: undefined } | { fault: string; isPartial: boolean };

/** What a date box holds: an ISO date, nothing, or the reason why it is neither. */
export function readTypedDate(text: string, isRequired = false): TypedDate {
  if (text.trim() === '' && !isRequired) return { date: '' };
  const parts = FORMS.map((form) => form.exec(text.trim())?.groups).find(Boolean);
  if (!parts) return { fault: 'Type a whole date, such as 06/01/2026 or 2026-06-01.', isPartial: true };
  const [year, month, dayOfMonth] = [parts.year, parts.month, parts.day].map(Number);
  if (year < LIMITS.firstYear || year > LIMITS.lastYear)
    return { fault: `The year must be from ${LIMITS.firstYear} to ${LIMITS.lastYear}.`, isPartial: false };
  const day = dayNumber(year, month, dayOfMonth);
  return day === undefined
    ? { fault: 'There is no such date. The month comes before the day.', isPartial: false }
    : { date: isoDate(day) };
}
