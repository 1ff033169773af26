import type { Table } from '../../base/tables/table.ts';
import { isoDate } from '../../base/values/days.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { Period } from '../calculation/period.ts';
import type { Calculation, Part } from '../calculation/plan-types.ts';
import { namesIn, type Expression } from '../formulas/expression.ts';
import type { Quotes } from '../formulas/quotes.ts';
import { DEFAULT_PLACES, Lack } from '../formulas/value.ts';
import { GRAINS } from '../grain/schema.ts';
import type { Plan } from '../models/plan-types.ts';
import { datesFrom, hoursOfDay } from './calendar.ts';
import { evaluate } from './evaluate.ts';
import { plainPrices } from './quotes.ts';
import { plus, ratio, ratioText, roundedTo, times, type Ratio } from './ratio.ts';
import { rowsOf } from './rows.ts';
import {
  absentRows,
  asNumber,
  countedRows,
  termsOfRow,
  type InputRow,
  type PlainGround,
  type PlainTerm,
} from './terms.ts';

/** One line in one hour. An unknown figure is undefined. */
interface PlainCell {
  keys: string[];
  date: string;
  hour: number;
  quantity: Ratio | undefined;
  amount: Ratio | undefined;
}

const NOTHING = ratio(0n);
const MOST_DIFFERENCES = 5;

const added = (a: Ratio | undefined, b: Ratio | undefined): Ratio | undefined => a && b && plus(a, b);
const sumOf = (values: readonly (Ratio | undefined)[]): Ratio | undefined => values.reduce(added, NOTHING);

export interface Recalculation {
  quotes: Quotes;
  period: Period;
}

function hourlyCells(
  plan: Plan,
  calculation: Calculation,
  tables: ReadonlyMap<string, Table>,
  { quotes, period }: Recalculation,
): PlainCell[] {
  const totals = new Map<string, Map<number, Ratio | undefined>>();
  const hourOf = (instant: number): number => Math.floor(instant / 3_600_000);
  const ground: PlainGround = {
    tables: plan.tables,
    calendars: plan.calendars,
    timezone: plan.timezone,
    intervalsPerHour: calculation.intervalsPerHour,
    prices: plainPrices(quotes),
    from: isoDate(period.from),
    to: isoDate(period.to),
    totalOf(determinant, instant) {
      const own = totals.get(determinant);
      return (own && (own.has(hourOf(instant)) ? own.get(hourOf(instant)) : NOTHING)) ?? new Lack('it has a gap');
    },
  };
  const given = new Map(
    [...calculation.inputs.values()].flatMap((input) => {
      const [table, source] = [tables.get(input.name), plan.sources.get(input.name)];
      return table && source ? [[input.name, { input, rows: countedRows(input, table, source, ground) }] as const] : [];
    }),
  );
  const rowsOfPart = ({ input }: Part): InputRow[] => {
    const own = given.get(input.name)?.rows ?? [];
    return own.concat(absentRows(input, own, given.get(input.follows?.input ?? ''), ground));
  };

  const [cells, lines] = [new Map<string, PlainCell>(), new Map<string, string[]>()];
  const cellAt = (keys: string[], date: string, hour: number): PlainCell => {
    const id = [...keys, date, hour].join('\n');
    const cell = cells.get(id) ?? { keys, date, hour, quantity: NOTHING, amount: NOTHING };
    cells.set(id, cell);
    lines.set(keys.join('\n'), keys);
    return cell;
  };
  const charge = (part: Part, { date, hour, quantity, valueOf }: PlainTerm): void => {
    for (const pricing of part.pricings) {
      const keys = pricing.keys.map(valueOf).map((key) => (typeof key === 'string' ? canonicalCode(key) : ''));
      const [cell, price] = [cellAt(keys, date, hour), quantity && asNumber(valueOf(pricing.price))];
      cell.quantity = added(cell.quantity, quantity);
      cell.amount = added(cell.amount, quantity && price && times(quantity, price));
    }
  };
  for (const [determinant, parts] of calculation.determinants) {
    if (!parts.some(({ input }) => given.has(input.name))) continue;
    const total = new Map<number, Ratio | undefined>();
    for (const part of parts) {
      const rows = rowsOfPart(part);
      for (const term of rows.values().flatMap((row) => termsOfRow(part, row, ground))) {
        const hour = hourOf(term.start);
        total.set(hour, added(total.has(hour) ? total.get(hour) : NOTHING, term.quantity));
        charge(part, term);
      }
      // A charge whose line is written out has that line even if no row is in it.
      for (const { keys } of given.has(part.input.name) || rows.length > 0 ? part.pricings : []) {
        const fixed = fixedKeys(keys, ground);
        if (fixed) lines.set(fixed.join('\n'), fixed);
      }
    }
    totals.set(determinant, total);
  }
  for (const keys of calculation.everyHour ? [...lines.values()] : [])
    for (const date of datesFrom(ground.from, ground.to))
      for (const index of hoursOfDay(date, plan.timezone).keys()) cellAt(keys, date, index + 1);
  return [...cells.values()];
}

function fixedKeys(keys: readonly Expression[], ground: PlainGround): string[] | undefined {
  if (keys.some((key) => namesIn(key).length > 0)) return undefined;
  const values = keys.map((key) => evaluate(key, { ...ground, valueOf: () => null }));
  return values.map((key) => (typeof key === 'string' ? canonicalCode(key) : ''));
}

/** A stored table, and the grain that each line and day should have in it. */
export interface StoredRows {
  table: Table;
  grainOf(keys: Record<string, string>, date: string): string;
}

const spanOf = (grain: string, { date, hour }: PlainCell): [day: string, hour: string] =>
  grain === 'hour' ? [date, String(hour)] : [grain === 'day' ? date : `${date.slice(0, 7)}-01`, ''];

/** Each row that is due, as its keys and the fields that the calculation fills. Of a gap, only that there is one. */
function dueRows(cells: readonly PlainCell[], { keys, fills, round }: Calculation, { grainOf }: StoredRows): string[] {
  const grainOfCell = (cell: PlainCell): string =>
    grainOf(Object.fromEntries(keys.map((key, index) => [key, cell.keys[index]])), cell.date);
  const rows = Map.groupBy(cells, (cell) =>
    [...cell.keys, grainOfCell(cell), ...spanOf(grainOfCell(cell), cell)].join('\n'),
  );
  return Array.from(rows.values(), (own) => {
    const grain = grainOfCell(own[0]);
    const [day, hour] = spanOf(grain, own[0]);
    const isFiner = GRAINS.slice(0, GRAINS.indexOf(round)).some((one) => one === grain);
    const spans = [...Map.groupBy(own, (cell) => spanOf(round, cell).join()).values()];
    const exact = spans.map((span) => sumOf(span.map((cell) => cell.amount)));
    const amount = sumOf(exact.map((value) => value && roundedTo(value, isFiner ? DEFAULT_PLACES : 2)));
    const quantity = sumOf(own.map((cell) => cell.quantity));
    const figures = {
      day,
      month: `${day.slice(0, 7)}-01`,
      hour,
      grain,
      hours: String(spans.length),
      quantity: quantity ? ratioText(quantity, DEFAULT_PLACES) : '',
      amount: amount ? ratioText(amount, DEFAULT_PLACES) : '',
      gap: amount ? '' : 'gap',
    };
    return [...own[0].keys, ...Array.from(fills.values(), (fill) => figures[fill])].join(', ');
  });
}

/**
 * Works a calculation out again on row objects and big integers, from the published quotes, and lists the first few
 * ways in which stored rows differ. Which input rows are invalid is taken from their tables.
 */
export function calculationDifferences(
  plan: Plan,
  tables: ReadonlyMap<string, Table>,
  setting: Recalculation,
  stored: readonly StoredRows[],
): string[] {
  const { calculation } = plan;
  if (!calculation) return [];
  const cells = hourlyCells(plan, calculation, tables, setting);
  return stored.flatMap((one) => {
    const due = new Set(dueRows(cells, calculation, one));
    const found = rowsOf(one.table, 'master').map(({ cells: own }) => {
      const filled = Array.from(calculation.fills, ([field, fill]) =>
        fill === 'gap' ? own[field] && 'gap' : fill === 'grain' ? own[field].split(' ')[0] : own[field],
      );
      return [...calculation.keys.map((key) => own[key]), ...filled].join(', ');
    });
    const spare = found.filter((row) => !due.delete(row));
    return [
      ...spare
        .slice(0, MOST_DIFFERENCES)
        .map((row) => `The stored row (${row}) is not one that the replay calculates.`),
      ...[...due].slice(0, MOST_DIFFERENCES).map((row) => `The replay calculates a row (${row}) that is not stored.`),
    ];
  });
}
