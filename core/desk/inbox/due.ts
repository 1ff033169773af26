import builtIn from '../../../assets/calendars.json' with { type: 'json' };
import { quoted, refuse } from '../../base/problem.ts';
import { dayOfIso, isoDate, MS_PER_DAY } from '../../base/values/days.ts';
import { isBusinessDay, type Holiday } from '../../base/values/holidays.ts';
import { EASTERN, Zone } from '../../base/values/zone.ts';
import { dateOfDigits } from './pattern.ts';
import type { RuleTerms } from './rules.ts';

const NERC = builtIn.holidays.NERC as Holiday[];

function expectedOn({ lag }: RuleTerms, today: number): string {
  let day = today;
  for (let left = lag; left > 0; day--) left -= Number(isBusinessDay(NERC, day - 1));
  return isoDate(day);
}

/** The date of the file that a rule expects at a moment. */
export const expectedDate = (rule: RuleTerms, zone: Zone, moment: number): string =>
  expectedOn(rule, zone.dayOf(moment));

/** The dates that a rule expected on the business days from one day until before another. */
export function datesDue(rule: RuleTerms, from: number, before: number): string[] {
  const dates = [];
  for (let day = from; day < before; day++) if (isBusinessDay(NERC, day)) dates.push(expectedOn(rule, day));
  return dates;
}

/** A longer gap than this is an old file that was copied, and says nothing of its sender's habits. */
const MOST_DAYS_BEHIND = 7;

/** The lag of a sender whose file of one date came on another. */
export function lagBetween(date: string, came: string): number {
  const [from, to] = [dayOfIso(date), dayOfIso(came)];
  let lag = 0;
  if (to - from <= MOST_DAYS_BEHIND) for (let day = from; day < to; day++) lag += Number(isBusinessDay(NERC, day));
  return lag;
}

export function isPastDue({ due }: RuleTerms, zone: Zone, moment: number): boolean {
  if (due === undefined || !isBusinessDay(NERC, zone.dayOf(moment))) return false;
  const [hours, minutes] = due.split(':').map(Number);
  return (moment + zone.offsetAt(moment)) % MS_PER_DAY >= (hours * 60 + minutes) * 60_000;
}

/** A time as ISO 8601 writes it. Without an offset it is Eastern. */
export function momentOf(text: string): number {
  const [, date, time, offset] =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?$/.exec(text) ?? [];
  const wall = date && dateOfDigits(date) ? Date.parse(`${date}T${time}${offset ?? 'Z'}`) : NaN;
  const moment =
    offset || Number.isNaN(wall) ? wall : new Zone(EASTERN).instantsOf(dayOfIso(date), wall % MS_PER_DAY)[0];
  if (Number.isFinite(moment)) return moment;
  refuse({
    code: 'command.input',
    cause: `${quoted(text)} is not a time.`,
    remedy: 'Write it as 2026-06-16T07:00, which is Eastern, or with an offset.',
  });
}
