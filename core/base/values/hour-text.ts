import { hourOfClock } from './date-text.ts';

export interface HourLabel {
  hour: number;
  /** Marked as the second of autumn's two hours with this label: `2*`, `02X`. */
  repeated: boolean;
}

export function readHour(text: string): HourLabel | undefined {
  const found = /^(?:(?:HE|H|HOUR)[ -]?)?(\d\d?)(?:[.,]0+|(?::00){1,2})? ?([AP]M)? ?([*X])?$/.exec(
    text.trim().toUpperCase(),
  );
  if (!found) return undefined;
  // An hour that ends at 12 AM is the day's last.
  const hour = found[2] === 'AM' && found[1] === '12' ? 24 : hourOfClock(Number(found[1]), found[2]);
  return hour >= 1 && hour <= 25 ? { hour, repeated: found[3] !== undefined } : undefined;
}

/** The ordinal hour that a wall-clock label names among a day's labels, or 0 if the day has no such hour. */
export function ordinalOfLabel({ hour, repeated }: HourLabel, labels: readonly number[]): number {
  if (!repeated && hour !== 25) return labels.indexOf(hour) + 1;
  const second = labels.findIndex((label, index) => label === labels[index - 1]);
  return second >= 0 && (hour === 25 || labels[second] === hour) ? second + 1 : 0;
}
