import { DEFAULT_PLACES, type Lack } from '../formulas/value.ts';
import { ZERO, type Fraction } from '../../base/values/fraction.ts';
import { dayOfSlot, hourOfSlot, slotFinder, type Amounts } from './amounts.ts';
import { firstLack } from './calculator.ts';
import type { Grain } from './schema.ts';

/** One line in one hour, day or month. */
export interface CalculatedRow {
  keys: string[];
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

const GRAINS: readonly Grain[] = ['hour', 'day', 'month'];
const CENTS = 2;

export const finerOf = (a: Grain, b: Grain): Grain => (GRAINS.indexOf(a) < GRAINS.indexOf(b) ? a : b);

/**
 * The rows at a grain, by line and then time, from amounts of `finerOf(grain, round)`. Each span of `round` is rounded
 * to the cent, and longer ones add those up. A shorter one keeps its fractions of a cent, so that it adds up to its span.
 */
export function rollUp(amounts: Amounts, grain: Grain, round: Grain): CalculatedRow[] {
  const slotFor = slotFinder(grain);
  const places = amounts.grain === round ? CENTS : DEFAULT_PLACES;
  return amounts.lines.flatMap(({ keys, cells }) => {
    const rows = new Map<number, CalculatedRow>();
    for (const [own, cell] of [...cells].sort(([a], [b]) => a - b)) {
      const slot = slotFor(dayOfSlot(own), hourOfSlot(own));
      const [day, hour] = [dayOfSlot(slot), hourOfSlot(slot)];
      const row = rows.get(slot) ?? { keys, day, hour, roundings: 0, quantity: ZERO, amount: ZERO, lack: undefined };
      rows.set(slot, row);
      row.roundings++;
      row.quantity = cell.lacksQuantity ? undefined : row.quantity?.plus(cell.quantity.value);
      row.amount = cell.lack ? undefined : row.amount?.plus(cell.amount.value.rounded(places));
      if (cell.lack) row.lack = firstLack(row.lack, cell.lack);
    }
    return [...rows.values()];
  });
}
