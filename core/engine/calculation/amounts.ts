import { compile } from '../formulas/compile.ts';
import { namesIn } from '../formulas/expression.ts';
import { Lack } from '../formulas/value.ts';
import { LIMITS } from '../../base/limits.ts';
import { counted, refuse } from '../../base/problem.ts';
import { firstDayOf, monthOfDay } from '../../base/values/contract.ts';
import { FractionSum } from '../../base/values/fraction.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { citation } from './row-sets.ts';
import { firstLack, type Calculator } from './calculator.ts';
import type { Pricing } from './plan-types.ts';
import type { Grain } from '../grain/schema.ts';
import type { Terms } from './terms.ts';
import { hourPricer, type HourQuantities } from './whole-hours.ts';

/** An hour, a day or a month as one number, in the order of time: a day's number and an hour, which is 0 for a span. */
export const slotOf = (day: number, hour: number): number => day * 32 + hour;
export const dayOfSlot = (slot: number): number => slot >> 5;
export const hourOfSlot = (slot: number): number => slot & 31;

/** The slot of some grain that holds a day and hour. */
export function slotFinder(grain: Grain): (day: number, hour: number) => number {
  if (grain === 'hour') return slotOf;
  if (grain === 'day') return (day) => slotOf(day, 0);
  let [latestDay, slot] = [NaN, 0];
  return (day) => (day === latestDay ? slot : (slot = slotOf(firstDayOf(monthOfDay((latestDay = day))), 0)));
}

/** The exact figures of one line in one slot. */
export class Cell {
  readonly quantity = new FractionSum();
  readonly amount = new FractionSum();
  /** Why there is no amount. */
  lack: Lack | undefined = undefined;
  lacksQuantity = false;
}

export interface Line {
  /** Codes, in the order of the calculation's keys. One that could not be worked out is empty. */
  keys: string[];
  cells: Map<number, Cell>;
}

/** What one remedy would mend. */
export interface Gap {
  topic: string;
  from: number;
  to: number;
  /** Of the first row that met it, as `file:line`. */
  place: string;
}

export interface Amounts {
  grain: Grain;
  lines: Line[];
  gaps: Gap[];
  /** For each input with a file, 1 for each row of its table that made a term. */
  used: Map<string, Uint8Array>;
}

/** Gives the keys of the line that the term's row is on. */
export function keysReader({ scope }: Terms, { keys }: Pricing): () => string[] {
  const readers = keys.map((key) => compile(key, scope));
  return () => readers.map((read) => read()).map((text) => (typeof text === 'string' ? canonicalCode(text) : ''));
}

function tooManyLines(): never {
  refuse({
    code: 'limit.calculated',
    cause: `This is past Tieout's limit of ${counted(LIMITS.calculatedRows, 'calculated row')}.`,
    remedy: 'Calculate a shorter period, or by day or month.',
  });
}

/** Adds up every charge's terms, exactly, into slots of a grain. */
export function addUp(calculator: Calculator, grain: Grain): Amounts {
  const { calculation, period, zone } = calculator;
  const lines = new Map<string, Line>();
  const gaps = new Map<string, Gap>();
  const used = new Map<string, Uint8Array>();
  const slotFor = slotFinder(grain);
  let cellCount = 0;

  const lineOf = (keys: string[]): Line => {
    const line = lines.get(keys.join('\n')) ?? { keys, cells: new Map() };
    lines.set(keys.join('\n'), line);
    return line;
  };
  const cellOf = ({ cells }: Line, slot: number): Cell => {
    let cell = cells.get(slot);
    if (cell) return cell;
    if (++cellCount > LIMITS.calculatedRows) tooManyLines();
    cells.set(slot, (cell = new Cell()));
    return cell;
  };

  const addTerms = (terms: Terms): void => {
    const { term, part, rowSet } = terms;
    const isUsed = rowSet.rows && (used.get(part.input.name) ?? new Uint8Array(calculator.rowCountOf(part.input.name)));
    if (isUsed) used.set(part.input.name, isUsed);
    // A determinant with no charge of its own only marks its rows as used.
    if (part.pricings.length === 0 && !isUsed?.includes(0)) return;
    const charges = part.pricings.map((pricing) => ({
      keysOf: keysReader(terms, pricing),
      isFixed: pricing.keys.every((key) => namesIn(key).length === 0),
      priceOf: terms.number(pricing.price),
      line: undefined as Line | undefined,
      slot: NaN,
      cell: new Cell(),
    }));
    const findLines = (): void => {
      for (const charge of charges) {
        if (charge.line && charge.isFixed) continue;
        charge.line = lineOf(charge.keysOf());
        charge.slot = NaN;
      }
    };
    const noteLack = (cell: Cell, lack: Lack): void => {
      cell.lack = firstLack(cell.lack, lack);
      const { topic } = lack;
      const gap = gaps.get(topic) ?? { topic, from: term.day, to: term.day, place: citation(rowSet.table, term.row) };
      [gap.from, gap.to] = [Math.min(gap.from, term.day), Math.max(gap.to, term.day)];
      gaps.set(topic, gap);
    };
    const cellIn = (charge: (typeof charges)[number], slot: number): Cell => {
      if (charge.slot !== slot && charge.line) charge.cell = cellOf(charge.line, (charge.slot = slot));
      return charge.cell;
    };
    const markUsed = (row: number): void => {
      if (isUsed && rowSet.rows) isUsed[rowSet.rows[row]] = 1;
    };
    const onRow = (): void => {
      markUsed(term.row);
      findLines();
    };
    const onTerm = (): void => {
      const { quantity } = term;
      const slot = slotFor(term.day, term.hour);
      for (const charge of charges) {
        const cell = cellIn(charge, slot);
        if (quantity instanceof Lack) {
          cell.lacksQuantity = true;
          noteLack(cell, quantity);
          continue;
        }
        cell.quantity.add(quantity);
        const price = charge.priceOf();
        if (price instanceof Lack) noteLack(cell, price);
        else cell.amount.addProduct(quantity, price);
      }
    };
    const priceHour = hourPricer(part, terms.scope);
    const onHour = (quantities: HourQuantities): boolean => {
      const amounts = priceHour?.(quantities);
      if (!amounts) return false;
      const { total, unit } = quantities;
      const slot = slotFor(term.day, term.hour);
      charges.forEach((charge, index) => {
        const cell = cellIn(charge, slot);
        cell.quantity.add(total);
        cell.amount.addProduct(unit, amounts[index]);
      });
      for (let row = term.row; row < term.row + calculation.intervalsPerHour; row++) markUsed(row);
      return true;
    };
    terms.walk(charges.length > 0 ? onTerm : undefined, onRow, priceHour && onHour);
    for (const charge of charges) if (charge.isFixed && calculation.everyHour) lineOf(charge.keysOf());
  };

  for (const determinant of calculation.determinants.keys()) calculator.termsOf(determinant).forEach(addTerms);
  for (const line of calculation.everyHour ? lines.values() : []) {
    for (let day = period.from; day <= period.to; day++)
      for (let hour = zone.hoursIn(day); hour > 0; hour--) cellOf(line, slotFor(day, hour));
  }
  const sorted = [...lines].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, line]) => line);
  return { grain, lines: sorted, gaps: [...gaps.values()].sort((a, b) => (a.topic < b.topic ? -1 : 1)), used };
}
