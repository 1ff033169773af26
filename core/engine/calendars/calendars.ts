import builtIn from '../../../assets/calendars.json' with { type: 'json' };
import type { Place } from '../../base/place.ts';
import { quoted } from '../../base/problem.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { isTimeZone } from '../../base/values/zone.ts';
import type { BlockJson, CalendarJson, CalendarsJson, HolidayJson } from './schema.ts';

export const DEFAULT_CALENDAR = 'EAST';

export type Calendar = Omit<CalendarJson, 'holidays'> & { name: string; holidays: readonly HolidayJson[] };

/** The built-in holidays, calendars and blocks with a model's own, each under its `spellingKey`. Plain data. */
export interface Calendars {
  holidays: Map<string, readonly HolidayJson[]>;
  calendars: Map<string, Calendar>;
  blocks: Map<string, BlockJson>;
}

/** `Off-Peak`, `off peak` and `OFFPEAK` are one name, and so are `7×24` and `7x24`. */
export const spellingKey = (name: string): string =>
  canonicalCode(name)
    .replace(/[\s_-]/g, '')
    .replace('×', 'X');

function merged<T>(...records: (Record<string, T> | undefined)[]): [key: string, name: string, value: T][] {
  return records.flatMap((record) =>
    Object.entries(record ?? {}).map(([name, value]): [string, string, T] => [spellingKey(name), name, value]),
  );
}

/** The holidays that are no business days: the Federal Reserve's, or the model's own list of that name. */
export const businessHolidays = (own: CalendarsJson): readonly HolidayJson[] =>
  merged((builtIn as unknown as CalendarsJson).holidays, own.holidays).findLast(
    ([key]) => key === 'FEDERALRESERVE',
  )?.[2] ?? [];

export function planCalendars(own: CalendarsJson, root: Place): Calendars {
  const base = builtIn as unknown as CalendarsJson;
  const holidays = new Map(merged(base.holidays, own.holidays).map(([key, , list]) => [key, list]));
  for (const [, name, { timezone }] of merged(own.calendars)) {
    if (!isTimeZone(timezone)) root.at('calendars', name, 'timezone').refuse(`${quoted(timezone)} is not a time zone.`);
  }
  const calendars = merged(base.calendars, own.calendars).map(([key, name, json]): [string, Calendar] => {
    const kept =
      json.holidays && root.at('calendars', name).find('list of holidays', spellingKey(json.holidays), holidays);
    return [key, { ...json, name, holidays: kept || [] }];
  });
  const blocks = merged(base.blocks, own.blocks).flatMap(([, name, block]) =>
    [name, ...(block.spellings ?? [])].map((spelling): [string, BlockJson] => [spellingKey(spelling), block]),
  );
  return { holidays, calendars: new Map(calendars), blocks: new Map(blocks) };
}
