import { isBlank } from '../../base/tables/column.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { numbersOf } from '../../base/tables/table.ts';
import type { Sides } from './sides.ts';
import { abs } from './tolerance.ts';

/** Whether the legs' quantities have one sign and add up to the master's, sign aside. Rows are joint rows. */
export function legsAddUp(
  sides: Sides,
  fields: { master: string; matcher: string },
  master: number,
  legs: readonly number[],
): boolean {
  const [whole, parts] = [numbersOf(sides.master, fields.master), numbersOf(sides.matcher, fields.matcher)];
  if (isBlank(whole, master) || legs.some((leg) => isBlank(parts, leg - sides.split))) return false;
  const scale = Math.max(whole.scale, parts.scale);
  const quantities = legs.map((leg) => bigUnits(parts, leg - sides.split, scale));
  if (quantities.some((units) => units < 0n) && quantities.some((units) => units > 0n)) return false;
  return abs(quantities.reduce((sum, units) => sum + units, 0n)) === abs(bigUnits(whole, master, scale));
}
