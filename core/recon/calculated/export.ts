import { isDeepStrictEqual } from 'node:util';
import type { FileAccess } from '../../base/files/file-access.ts';
import { refuse } from '../../base/problem.ts';
import { cellText } from '../../base/tables/column.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { filledWith } from '../../engine/calculation/master.ts';
import type { Grain } from '../../engine/grain/schema.ts';
import type { Db } from '../../store/workspace.ts';
import { workOutAgain } from './calculate.ts';
import { planOfRecipe, writeCalculated } from './output.ts';
import { loadCalculation, type CalculationSummary, type StoredCalculation } from './store.ts';

/** Only one grain's rows are stored. Another's are worked out again, and must give the stored days. */
async function atGrain(db: Db, stored: StoredCalculation, by: Grain): Promise<StoredCalculation> {
  if (by === stored.summary.by) return stored;
  const { rows, daily, figures } = await workOutAgain(db, stored, by);
  const amount = filledWith(planOfRecipe(stored.recipe).calculation, 'amount') ?? '';
  const amountsOf = (table: Table): string[] =>
    Array.from({ length: table.rowCount }, (_, row) => cellText(columnOf(table, amount), row));
  if (isDeepStrictEqual(amountsOf(daily), amountsOf(stored.daily)))
    return { ...stored, rows, summary: { ...stored.summary, ...figures } };
  refuse({
    code: 'calculation.differs',
    cause: `Worked out again by ${by}, calculation ${stored.summary.calculation} does not give its stored amounts.`,
    remedy: `Export it by ${stored.summary.by}, as it is stored, or calculate it again.`,
  });
}

export async function exportCalculation(
  db: Db,
  files: FileAccess,
  { calculation, by, out }: { calculation: number; by?: Grain; out: string },
): Promise<CalculationSummary> {
  const stored = await loadCalculation(db, calculation);
  const { summary, recipe, rows } = await atGrain(db, stored, by ?? stored.summary.by);
  await writeCalculated(files, out, planOfRecipe(recipe), rows, summary.by);
  return summary;
}
