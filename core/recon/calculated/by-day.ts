import { cellText } from '../../base/tables/column.ts';
import { columnOf } from '../../base/tables/table.ts';
import { filledWith } from '../../engine/calculation/master.ts';
import type { Db } from '../../store/workspace.ts';
import { planOfRecipe } from './output.ts';
import { listCalculations, loadCalculation } from './store.ts';

export interface CalculatedDay {
  calculation: number;
  model: string;
  /** Whose prices the model takes, if it says. */
  iso: string | undefined;
  day: string;
  /** The line, by the calculation's keys. */
  keys: Record<string, string>;
  /** Null for a gap. */
  amount: string | null;
}

/** For each model, line and day from `from` to `to`, the figure of the latest stored calculation that has one. */
export async function latestByDay(db: Db, from: string, to: string): Promise<CalculatedDay[]> {
  const latest = new Map<string, CalculatedDay>();
  for (const { calculation, model } of listCalculations(db).filter((one) => one.from <= to && one.to >= from)) {
    const { daily, recipe } = await loadCalculation(db, calculation);
    const own = planOfRecipe(recipe).calculation;
    const textOf = (field: string | undefined, row: number): string => cellText(columnOf(daily, field ?? ''), row);
    for (let row = 0; row < daily.rowCount; row++) {
      const day = textOf(filledWith(own, 'day'), row);
      const keys = Object.fromEntries(own.keys.map((key) => [key, textOf(key, row)]));
      const id = JSON.stringify([model, day, keys]);
      if (day < from || day > to || latest.has(id)) continue;
      latest.set(id, {
        calculation,
        model,
        iso: own.iso,
        day,
        keys,
        amount: textOf(filledWith(own, 'amount'), row) || null,
      });
    }
  }
  return [...latest.values()];
}
