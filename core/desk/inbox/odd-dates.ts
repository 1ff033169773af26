import { dayOfIso, isoDate, MS_PER_DAY } from '../../base/values/days.ts';
import { expectedDate } from './due.ts';
import type { Opened } from './pass.ts';
import type { Arrival } from './survey.ts';

const MOST_DAYS_AHEAD = 366;

/** A mistyped year would stand as the model's latest day, and hide every real one. */
export function whyTooFarAhead({ watch, date }: Arrival, now: number): string | undefined {
  const today = Math.max(dayOfIso(watch.expected), watch.zone.dayOf(now));
  if (date === null || dayOfIso(date) - today <= MOST_DAYS_AHEAD) return undefined;
  return 'The date in its name is more than a year ahead. Rename the file.';
}

/** A file with no date in its name takes the day on which it is found, however long it has lain there. */
export function doubtAboutDate({ watch: { rule, zone }, name, digits, changed, date }: Opened): string[] {
  if (digits || expectedDate(rule, zone, changed + MS_PER_DAY) >= date) return [];
  return [
    `${name} has no date in its name, and was written on ${isoDate(zone.dayOf(changed))}. Check that it is this date's.`,
  ];
}
