import { isBlank } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';
import { THIS_DAY, THIS_HOUR, type InputPlan, type Part } from '../calculation/plan-types.ts';
import type { Expression } from '../formulas/expression.ts';
import { Lack } from '../formulas/value.ts';
import type { SourcePlan } from '../models/plan-types.ts';
import { datesFrom, hoursOfDay, plainBlock } from './calendar.ts';
import { evaluate, valueOfCell, type PlainScope } from './evaluate.ts';
import type { PlainValue } from './functions.ts';
import { ratio, times, type Ratio } from './ratio.ts';
import { rowsOf, type Row } from './rows.ts';
import { setAside } from './set-aside.ts';

/** An `absent` row stands for one that should be there. */
export interface InputRow {
  cells: Row['cells'];
  state: 'sound' | 'invalid' | 'absent';
}

export interface PlainGround extends Omit<PlainScope, 'valueOf' | 'time'> {
  timezone: string;
  intervalsPerHour: number;
  from: string;
  to: string;
  totalOf(determinant: string, instant: number): PlainValue;
}

export interface PlainTerm {
  date: string;
  hour: number;
  start: number;
  /** Undefined for a gap. */
  quantity: Ratio | undefined;
  valueOf(expression: Expression): PlainValue;
}

export const asNumber = (value: PlainValue): Ratio | undefined =>
  value === null || value instanceof Lack ? undefined : (value as Ratio);

const ofRow = (expression: Expression, { cells }: InputRow, ground: PlainGround): PlainValue =>
  evaluate(expression, { ...ground, valueOf: (name, type) => valueOfCell(cells[name] ?? '', type) });

export function countedRows(input: InputPlan, table: Table, source: SourcePlan, ground: PlainGround): InputRow[] {
  const rows = rowsOf(table, 'master');
  setAside(rows, table, source, undefined);
  return rows
    .filter(({ result }) => !result || result.status === 'invalid')
    .map(({ cells, number }): InputRow => ({ cells, state: isBlank(table.faults, number) ? 'sound' : 'invalid' }))
    .filter((row) => !input.skip || ofRow(input.skip, row, ground) !== true);
}

/** An input's hours that lack intervals or pieces, and those that its leader has and it has not. */
export function absentRows(
  input: InputPlan,
  own: readonly InputRow[],
  leader: { input: InputPlan; rows: readonly InputRow[] } | undefined,
  ground: PlainGround,
): InputRow[] {
  if (!input.hour) return [];
  const placeOf = (of: InputPlan, { cells }: InputRow): string =>
    JSON.stringify([...input.keys, of.day, of.hour ?? ''].map((field) => cells[field]));
  const hours = Map.groupBy(own, (row) => placeOf(input, row));
  const keysOf = ([{ cells }]: readonly InputRow[]): string => JSON.stringify(input.keys.map((key) => cells[key]));
  const filled = (rows: readonly InputRow[], field = ''): string[] => rows.flatMap(({ cells }) => cells[field] || []);
  const mostPieces = new Map<string, number>();
  for (const rows of hours.values())
    mostPieces.set(keysOf(rows), Math.max(mostPieces.get(keysOf(rows)) ?? 0, filled(rows, input.piece).length));
  const places = new Set<string>();
  for (const [place, rows] of hours) {
    const intervals = new Set(
      filled(
        rows.filter(({ state }) => state === 'sound'),
        input.interval,
      ),
    ).size;
    const pieces = filled(rows, input.piece).length;
    if (intervals > 0 && intervals < ground.intervalsPerHour) places.add(place);
    if (pieces > 0 && pieces !== mostPieces.get(keysOf(rows))) places.add(place);
  }
  const where = input.follows?.where;
  for (const row of leader?.rows ?? []) {
    const isDue = row.state === 'sound' && (!where || ofRow(where, row, ground) !== false);
    if (leader && isDue && !hours.has(placeOf(leader.input, row))) places.add(placeOf(leader.input, row));
  }
  const fields = [...input.keys, input.day, input.hour];
  return Array.from(places, (place) => ({
    cells: Object.fromEntries((JSON.parse(place) as string[]).map((text, index) => [fields[index], text])),
    state: 'absent',
  }));
}

/** The hours of the period that a row is about. An end that cannot be read is left open. */
function hoursOfRow(
  input: InputPlan,
  { cells }: InputRow,
  ground: PlainGround,
): Pick<PlainTerm, 'date' | 'hour' | 'start'>[] {
  const [first, last] = [cells[input.day], cells[input.lastDay ?? input.day]];
  const [early, late] = first && last ? [first, last].sort() : [first || ground.from, last || ground.to];
  const [from, to] = [early > ground.from ? early : ground.from, late < ground.to ? late : ground.to];
  const block = input.block && plainBlock(ground.calendars, cells[input.block], cells[input.calendar ?? ''] ?? '');
  const only = from === to ? cells[input.hour ?? ''] : undefined;
  return (from > to ? [] : datesFrom(from, to)).flatMap((date) => {
    const hours = typeof block === 'function' ? block(date) : hoursOfDay(date, ground.timezone);
    return hours.flatMap((one, index) => {
      const isIn = only ? Number(only) === index + 1 : !('isIn' in one) || one.isIn;
      return isIn ? [{ date, hour: index + 1, start: one.start }] : [];
    });
  });
}

export function* termsOfRow(part: Part, row: InputRow, ground: PlainGround): Generator<PlainTerm> {
  const applies = part.where && row.state !== 'invalid' ? ofRow(part.where, row, ground) : true;
  if (applies === false) return;
  const isKnown = row.state === 'sound' && applies === true;
  const perHour = ground.intervalsPerHour;
  const own = row.state === 'sound' ? Number(row.cells[part.input.interval ?? ''] ?? '') : 0;
  const isSpread = own === 0 && part.byInterval && isKnown;
  for (const { date, hour, start: hourStart } of hoursOfRow(part.input, row, ground)) {
    for (const interval of isSpread ? Array.from({ length: perHour }, (_, index) => index + 1) : [own]) {
      const seconds = interval === 0 ? 3600 : 3600 / perHour;
      const start = hourStart + Math.max(interval - 1, 0) * seconds * 1000;
      const named: PlainScope['valueOf'] = (name, type) => {
        if (part.input.fields.has(name)) return valueOfCell(row.cells[name] ?? '', type);
        return name === THIS_DAY ? date : name === THIS_HOUR ? ratio(BigInt(hour)) : ground.totalOf(name, start);
      };
      const scope = { ...ground, valueOf: named, time: { start, seconds } };
      const valueOf = (expression: Expression): PlainValue => evaluate(expression, scope);
      const quantity = isKnown ? asNumber(valueOf(part.quantity)) : undefined;
      yield {
        date,
        hour,
        start,
        valueOf,
        quantity: quantity && isSpread ? times(quantity, ratio(1n, BigInt(perHour))) : quantity,
      };
    }
  }
}
