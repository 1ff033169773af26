import type { FileAccess } from '../../base/files/file-access.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { rescaled } from '../../base/tables/numbers.ts';
import { columnOf, numbersOf, type Table } from '../../base/tables/table.ts';
import { isCalculated, type CalculatedPlan } from '../../engine/calculate.ts';
import type { Grain } from '../../engine/grain/schema.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { planModel } from '../../engine/models/plan.ts';
import { contentFor } from '../../present/output/by-extension.ts';
import type { SheetColumn } from '../../present/output/sheet.ts';
import type { CalculationRecipe } from './store.ts';

export function calculatedPlan(plan: Plan): CalculatedPlan {
  if (isCalculated(plan)) return plan;
  refuse({
    code: 'calculation.none',
    cause: `The model ${quoted(plan.name)} calculates nothing: its master is read from files.`,
    remedy: 'Choose a model that has a "calculation", such as pjm.',
  });
}

export const planOfRecipe = ({ bundle, functions }: CalculationRecipe): CalculatedPlan =>
  calculatedPlan(planModel(bundle.model, bundle.model.name, new Map(functions)));

/** The model's output columns, but for those that are finer than the grain. */
export function outputColumns({ calculation }: CalculatedPlan, rows: Table, by: Grain): SheetColumn[] {
  const { output, fills } = calculation;
  const hasMonth = output.columns.some((field) => fills.get(field) === 'month');
  return output.columns.flatMap((title): SheetColumn[] => {
    const fill = fills.get(title);
    if ((fill === 'hour' && by !== 'hour') || (fill === 'day' && by === 'month' && hasMonth)) return [];
    if (fill !== 'amount') return [{ title, data: columnOf(rows, title) }];
    const amounts = numbersOf(rows, title);
    const inCents = amounts.scale <= 2 ? rescaled(amounts, 2) : undefined;
    return [{ title, data: inCents ?? amounts, fixed: inCents !== undefined }];
  });
}

export async function writeCalculated(
  files: FileAccess,
  path: string,
  plan: CalculatedPlan,
  rows: Table,
  by: Grain,
): Promise<void> {
  await files.write(path, await contentFor(path, { columns: outputColumns(plan, rows, by), lines: rows.rowCount }));
}
