import { warnBriefly, type NamedRows } from '../rows/named-rows.ts';
import type { Row } from '../rows/raw-table.ts';
import { counted, quoted } from '../../base/problem.ts';
import { readDate } from '../../base/values/date-text.ts';
import { isoDate, MS_PER_DAY } from '../../base/values/days.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { readNumber } from '../../base/values/number-text.ts';
import type { Condition, Profile, ProfileColumn } from './catalogue.ts';

/** A file's records, each with a cell for each of the names asked for. */
export type Records = (names: readonly string[], warnings: string[]) => Iterable<Row>;

/** A profile's files use the point. The comma is what a spreadsheet abroad makes of it. */
export function numberIn(text: string): string | undefined {
  const readings = readNumber(text);
  return readings['.'] ?? readings[','];
}

/** A profile's files put the month first. A time of day is kept. */
function dateIn(text: string): string {
  const { mdy, time = 0, offset } = readDate(text) ?? {};
  if (mdy === undefined || offset !== undefined || time >= MS_PER_DAY) return text;
  return time === 0 ? isoDate(mdy) : `${isoDate(mdy)} ${new Date(time).toISOString().slice(11, 19)}`;
}

type ValueOf = (name: string) => string;

const canonical = (text: string): string => numberIn(text) ?? text;

const holds = (condition: Condition, valueOf: ValueOf): boolean =>
  'matches' in condition
    ? condition.matches.test(valueOf(condition.when))
    : canonical(valueOf(condition.when)) === canonical(valueOf(condition.equals));

function cellOf({ type, from, constant, codes, cases, negate }: ProfileColumn, valueOf: ValueOf): string {
  const special = cases.find((rule) => holds(rule.if, valueOf));
  if (special) return special.value;
  const text = from.map(valueOf).find((value) => value !== '') ?? constant ?? '';
  if (type === 'date') return dateIn(text);
  if (type !== 'decimal') return Object.hasOwn(codes, text) ? codes[text] : text;
  const number = numberIn(text);
  if (number === undefined || number === '0' || !negate || !holds(negate, valueOf)) return number ?? text;
  return number.startsWith('-') ? number.slice(1) : `-${number}`;
}

function namesUsed({ columns, keep, cautions, total }: Profile): string[] {
  const all = Object.values(columns);
  const rules = [...keep, ...cautions, ...all.flatMap(({ cases }) => cases)];
  const conditions = [...rules.map((rule) => rule.if), ...all.flatMap(({ negate }) => negate ?? [])];
  const tested = conditions.flatMap((rule) => ('equals' in rule ? [rule.when, rule.equals] : rule.when));
  return [...new Set([...all.flatMap(({ from }) => from), ...tested, ...(total === undefined ? [] : [total])])];
}

/** Says so if amounts do not come to the total that the file states for them. */
export function checkTotal(label: string, stated: string, found: Exact, warnings: string[]): void {
  const number = numberIn(stated);
  if (number === undefined || money(new Exact(number)) === money(found)) return;
  warnBriefly(warnings, `${quoted(label)} is ${money(new Exact(number))}, and the lines add up to ${money(found)}.`);
}

function* profileRows(profile: Profile, records: Records, warnings: string[]): Generator<Row> {
  const { keep, cautions, total, whenMixed } = profile;
  const names = namesUsed(profile);
  const columns = Object.values(profile.columns);
  const [amountAt, mixedAt] = ['amount', whenMixed?.column ?? ''].map((name) =>
    Object.keys(profile.columns).indexOf(name),
  );
  const dropped = keep.map(() => 0);
  let [sum, stated] = [new Exact(0), ''];
  let first: string[] | undefined;
  for (const record of records(names, warnings)) {
    const valueOf: ValueOf = (name) => record.cells[names.indexOf(name)].trim();
    const failed = keep.findIndex((rule) => !holds(rule.if, valueOf));
    if (total !== undefined) stated = valueOf(total);
    if (failed >= 0) {
      dropped[failed]++;
      continue;
    }
    for (const caution of cautions) if (holds(caution.if, valueOf)) warnBriefly(warnings, caution.warning);
    const cells = columns.map((column) => cellOf(column, valueOf));
    const isNumber = cells.map((cell, at) => columns[at].type === 'decimal' && /^-?\d+(?:\.\d+)?$/.test(cell));
    if (total !== undefined && isNumber[amountAt]) sum = sum.plus(cells[amountAt]);
    if (whenMixed && (first ??= cells)[mixedAt] !== cells[mixedAt]) warnBriefly(warnings, whenMixed.warning);
    yield { ...record, cells, isNumber };
  }
  for (const [at, count] of dropped.entries())
    if (count > 0) warnings.push(`left out ${counted(count, 'record')} ${keep[at].others}.`);
  if (total !== undefined) checkTotal(total, stated, sum, warnings);
}

/** A file's records under a profile's columns. */
export const profileView = (profile: Profile, records: Records, textAt?: NamedRows['textAt']): NamedRows => ({
  format: profile.name,
  columns: Object.keys(profile.columns),
  rows: (warnings) => profileRows(profile, records, warnings),
  textAt,
});
