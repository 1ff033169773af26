import { Exact, plain } from '../../../base/values/decimal.ts';
import { fullYear } from '../../../base/values/days.ts';
import { LIMITS } from '../../../base/limits.ts';
import type { Row } from '../../rows/raw-table.ts';

/** What the segments of a heading or a loop have said so far, by column. */
export type Scope = Record<string, string | undefined>;

export function isoDay(written = ''): string {
  const [, year, month, day] = /^(\d{4}|\d\d)(\d\d)(\d\d)$/.exec(written) ?? [];
  return year === undefined ? written : `${fullYear(year)}-${month}-${day}`;
}

export const isNumber = (written = ''): boolean =>
  written.length <= LIMITS.digits && /^[+-]?(?:\d+\.?\d*|\.\d+)$/.test(written);

/** `.0312` as `0.0312`. What is no number stays as written, to be found invalid. */
export const numberText = (written = ''): string => (isNumber(written) ? plain(new Exact(written)) : written);

const REFERENCES = new Map([
  ['12', 'account'],
  ['Q5', 'esi_id'],
  ['11', 'supplier_account'],
  ['MG', 'meter'],
  ['JH', 'role'],
  ['MT', 'meter_type'],
]);
const PARTIES = new Map([
  ...['SE', 'SJ', 'SU', 'VN'].map((code) => [code, 'seller'] as const),
  ...['BY', 'BT', '8R'].map((code) => [code, 'buyer'] as const),
  ['8S', 'utility'],
  ['RE', 'remit_to'],
]);
const PERIODS = new Map([
  ['150', 'period_start'],
  ['151', 'period_end'],
]);
/** Hours from UTC for the time codes (element 623) that name one offset. */
const OFFSETS = new Map(Object.entries({ UT: 0, GM: 0, ED: 4, ES: 5, CD: 5, CS: 6, MD: 6, MS: 7, PD: 7, PS: 8 }));
const LONGEST_LIST = 2000;

export function addToList(scope: Scope, column: string, item: string): void {
  const list = scope[column];
  if (item !== '' && (list ?? '').length < LONGEST_LIST) scope[column] = list ? `${list}; ${item}` : item;
}

/** A date stands in DTM02 and its time in DTM03, or both together in DTM06. */
function noteDate(scope: Scope, [, qualifier, date, time, code = '', , combined = '']: string[]): void {
  const day = isoDay(date || combined.slice(0, 8));
  const period = PERIODS.get(qualifier);
  if (period) scope[period] = day;
  // A meter exchange ends the old meter's period, or starts the new one's.
  else if (qualifier === '514') scope[scope.period_start ? 'period_end' : 'period_start'] = day;
  else if (qualifier === '582' || qualifier === '194') {
    // X12 has no time 2400, so a day's last interval is written as ending at 2359.
    const clock = (time || combined.slice(8)).replace(/^(\d\d)(\d\d)\d*$/, '$1:$2').replace('23:59', '24:00');
    const offset = OFFSETS.has(code) ? `-0${OFFSETS.get(code)}:00` : '';
    scope.interval_end = clock === '' ? day : `${day} ${clock}${offset}`;
    scope.time_code = code;
  }
}

/** Takes what a REF, DTM or N1 says, which is the same in an invoice and in a usage report. */
export function noteCommon(scope: Scope, elements: string[]): void {
  const [id, qualifier, value = '', more = '', code = ''] = elements;
  if (id === 'DTM') noteDate(scope, elements);
  if (id === 'N1') addToList(scope, 'parties', `${qualifier}=${value || code}`);
  const column = id === 'REF' ? REFERENCES.get(qualifier) : id === 'N1' ? PARTIES.get(qualifier) : undefined;
  if (column) scope[column] ??= value || (id === 'REF' ? more : code);
}

/** A row from nested scopes, the innermost first. */
export function rowOf(columns: readonly string[], scopes: readonly Scope[], line: number): Row {
  const cells = columns.map((column) => scopes.find((scope) => scope[column] !== undefined)?.[column] ?? '');
  return { cells, line, isNumber: cells.map(isNumber) };
}

/** Purposes (element 353) under which a document takes back an earlier one. */
export const takesBack = (purpose: string | undefined): boolean => purpose === '01' || purpose === '17';
