import * as z from 'zod';
import type { Place } from '../../base/place.ts';
import { quoted } from '../../base/problem.ts';
import { lastDayOf, monthOfDay } from '../../base/values/contract.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { canonicalCode } from '../../base/values/text.ts';

const cell = z.union([z.string(), z.number().transform(String)], { error: 'must be text or a number' });

export const lookupTableSchema = z.strictObject({
  keys: z.array(z.string().min(1).max(200)).max(10).optional(),
  /** A daily or monthly price must not stand in for a later one that is missing. */
  lasts: z.enum(['day', 'month']).optional(),
  rows: z.array(z.record(z.string(), cell)),
});

export interface LookupRow {
  /** Day numbers, both included. */
  from: number;
  to: number;
  value: string;
}

export interface LookupTable {
  keys: string[];
  isDated: boolean;
  /** By `lookupKey`, each list from its earliest row. */
  rows: Map<string, LookupRow[]>;
}

const OWN_COLUMNS = ['from', 'to', 'value'];
/** Further than any date, and still a JSON number. */
const FOREVER = 2 ** 30;

export const lookupKey = (keys: readonly string[]): string => keys.map(canonicalCode).join('\n');

function dayIn(text: string | undefined, place: Place): number | undefined {
  if (!text) return undefined;
  if (!z.iso.date().safeParse(text).success) place.refuse(`${quoted(text)} is not a date such as "2026-11-01".`);
  return dayOfIso(text);
}

export function planLookupTable(json: z.output<typeof lookupTableSchema>, place: Place): LookupTable {
  const { keys = [], lasts } = json;
  const clash = keys.find((key, index) => OWN_COLUMNS.includes(key) || keys.indexOf(key) !== index);
  if (clash) place.at('keys').refuse(`the name ${quoted(clash)} is taken.`);
  const table: LookupTable = { keys, isDated: lasts !== undefined, rows: new Map() };
  const seen = new Set<string>();
  for (const [index, row] of json.rows.entries()) {
    const at: Place = place.at('rows', index);
    const stray = Object.keys(row).find((column) => !keys.includes(column) && !OWN_COLUMNS.includes(column));
    if (stray !== undefined) at.unknown('column', stray, [...keys, ...OWN_COLUMNS]);
    const empty = [...keys, 'value', ...(lasts ? ['from'] : [])].find((column) => !row[column]?.trim());
    if (empty) at.at(empty).refuse('this is needed.');
    const value = readNumber(row.value)['.'] ?? at.at('value').refuse(`${quoted(row.value)} is not a number.`);
    const from = dayIn(row.from, at.at('from')) ?? -FOREVER;
    const lastDay = lasts === 'day' ? from : lasts === 'month' ? lastDayOf(monthOfDay(from)) : FOREVER;
    const to = dayIn(row.to, at.at('to')) ?? lastDay;
    if (to < from) at.at('to').refuse('this is before "from".');
    const key = lookupKey(keys.map((column) => row[column]));
    if (seen.size === seen.add(`${key}\n${from}`).size) at.refuse('an earlier row has the same keys and "from".');
    table.isDated ||= from !== -FOREVER || to !== FOREVER;
    if (!table.rows.get(key)?.push({ from, to, value })) table.rows.set(key, [{ from, to, value }]);
  }
  for (const rows of table.rows.values()) rows.sort((a, b) => a.from - b.from);
  return table;
}
