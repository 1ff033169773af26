import { DEFAULT_PLACES, type Lack } from '../formulas/value.ts';
import { ZERO, type Fraction } from '../../base/values/fraction.ts';
import { GRAINS, NO_GRAIN, type Grain } from '../grain/schema.ts';
import { dayOfSlot, hourOfSlot, slotFinder, type Amounts, type Cell } from './amounts.ts';
import { firstLack } from './calculator.ts';

/** One line in one hour, day or month. */
export interface CalculatedRow {
  keys: string[];
  /** Rows that are compared with nothing are added up by month. */
  grain: Grain | typeof NO_GRAIN;
  /** For a month, its first day. */
  day: number;
  /** 0 unless the grain is the hour. */
  hour: number;
  /** How many rounded figures it adds up. */
  roundings: number;
  quantity: Fraction | undefined;
  amount: Fraction | undefined;
  lack: Lack | undefined;
}

const CENTS = 2;

export const finerOf = (a: Grain, b: Grain): Grain => (GRAINS.indexOf(a) < GRAINS.indexOf(b) ? a : b);

const sumOf = (values: readonly Fraction[]): Fraction => values.reduce((sum, value) => sum.plus(value), ZERO);

/**
 * The rows by line and then time, each at the grain that `grainOf` gives its day, which is no finer than the amounts'.
 * Each span of `round` is rounded to the cent, and longer ones add those up. A shorter one keeps its fractions of a cent.
 */
export function rollUp(
  amounts: Amounts,
  grainOf: (keys: readonly string[], day: number) => CalculatedRow['grain'],
  round: Grain,
): CalculatedRow[] {
  const slots = { hour: slotFinder('hour'), day: slotFinder('day'), month: slotFinder('month') };
  const slotAt = (grain: CalculatedRow['grain'], own: number): number =>
    slots[grain === NO_GRAIN ? 'month' : grain](dayOfSlot(own), hourOfSlot(own));
  return amounts.lines.flatMap(({ keys, cells }) => {
    const placed = [...cells]
      .sort(([a], [b]) => a - b)
      .map(([own, cell]) => ({ own, cell, grain: grainOf(keys, dayOfSlot(own)) }));
    return Array.from(Map.groupBy(placed, ({ own, grain }) => `${grain} ${slotAt(grain, own)}`).values(), (parts) => {
      const [{ grain, own }] = parts;
      const slot = slotAt(grain, own);
      const places = grain === NO_GRAIN || finerOf(grain, round) === round ? CENTS : DEFAULT_PLACES;
      const spans = [...Map.groupBy(parts, (part) => slotAt(round, part.own)).values()];
      const total = (of: readonly { cell: Cell }[], figure: 'amount' | 'quantity'): Fraction =>
        sumOf(of.map(({ cell }) => cell[figure].value));
      const lack = parts.reduce<Lack | undefined>(
        (so, { cell }) => (cell.lack ? firstLack(so, cell.lack) : so),
        undefined,
      );
      return {
        keys,
        grain,
        day: dayOfSlot(slot),
        hour: hourOfSlot(slot),
        roundings: spans.length,
        quantity: parts.some(({ cell }) => cell.lacksQuantity) ? undefined : total(parts, 'quantity'),
        amount: lack ? undefined : sumOf(spans.map((span) => total(span, 'amount').rounded(places))),
        lack,
      };
    });
  });
}
