import type { DeskCall } from '../commands/subjects.ts';
import { dayOfIso } from '../../base/values/days.ts';

/** What each part of the demo works with. It fills the workspace only through ordinary commands. */
export interface DemoDesk {
  call: DeskCall;
  /** The demo's last business date, in ISO form. */
  today: string;
  /** Writes a scratch input file and gives its path. */
  file(name: string, content: string | Uint8Array): string;
  /** Sets the clock, and who acts, for the commands that follow. */
  as(user: string, time: string): void;
  /** Seeded, from 0 up to 1. */
  random(): number;
}

/** The month-end demo's scratch file that is kept beside its workspace, for the user to import. */
export const AWAITED_BILL = 'awaited-bill.csv';

const isWeekday = (day: number): boolean => (day + 5) % 7 >= 2;

/** The last so many weekdays up to a date, oldest first. */
export function businessDays(upTo: string, count: number): number[] {
  const last = dayOfIso(upTo);
  return Array.from({ length: 2 * count + 2 }, (_, back) => last - back)
    .filter(isWeekday)
    .slice(0, count)
    .reverse();
}
