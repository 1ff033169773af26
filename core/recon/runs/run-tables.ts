import { sourceFileOf, type SourceFile } from '../../base/files/source-file.ts';
import type { Table } from '../../base/tables/table.ts';
import { periodOfText, type Period } from '../../engine/calculation/period.ts';
import type { Environment } from '../../engine/formulas/compile.ts';
import type { RunResult } from '../../engine/matching/result.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { csvPieces } from '../../present/output/csv.ts';
import { loadSources, type SourceInput } from './sources.ts';
import { quoted, refuse } from '../../base/problem.ts';

export interface RunTables extends Pick<RunResult, 'tables' | 'uses'> {
  warnings: string[];
  /** A calculated master as a CSV file, which is kept with the run's own so that its rows can be cited as theirs are. */
  made?: SourceFile;
  /** The days that were calculated. */
  days?: Period;
}

/** Every table of a run: those that are read, and the master if it is calculated from them. */
export async function runTables(
  plan: Plan,
  inputs: readonly SourceInput[],
  environment: Environment,
  period: string | undefined,
): Promise<RunTables> {
  const asked = periodOfText(period);
  if (asked && !plan.calculation && !plan.matchers.some(({ grain }) => grain)) {
    const cause = `The model ${quoted(plan.name)} has no calculation and no grain, so it takes no period.`;
    refuse({ code: 'run.period', cause, remedy: 'Leave the period out.' });
  }
  const read = await loadSources(plan, inputs, environment);
  if (!plan.calculation) return read;
  const { calculateMaster } = await import('../../engine/calculate.ts');
  const calculated = calculateMaster({ ...plan, calculation: plan.calculation }, read.tables, environment, asked);
  const { columns, rowCount, origins } = calculated.master;
  const sheet = { columns: Array.from(columns, ([title, data]) => ({ title, data })), lines: rowCount };
  const made = await sourceFileOf(origins[0].name, csvPieces(sheet));
  const master: Table = { ...calculated.master, origins: [{ ...origins[0], sha256: made.sha256 }] };
  return {
    tables: new Map([[plan.master.name, master], ...read.tables, ...calculated.inputs]),
    uses: calculated.uses,
    warnings: [...read.warnings, ...calculated.warnings],
    made,
    days: calculated.period,
  };
}
