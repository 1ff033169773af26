import { join } from 'node:path';
import type { FileAccess } from '../../base/files/file-access.ts';
import { INVALID, RECONCILED, type RunResult } from '../../engine/matching/result.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { csvHashes } from '../../present/output/csv-hash.ts';
import { csvPieces } from '../../present/output/csv.ts';
import type { Sheet } from '../../present/output/sheet.ts';
import { indexesBetween, joined } from '../../base/tables/arrays.ts';
import { lineagePieces } from './lineage.ts';
import { lineColumns } from './lines.ts';
import type { Hashes, Recipe, RunSummary } from './run.ts';

export interface ResultSheets {
  reconciled: Sheet;
  exceptions: Sheet;
}

export function resultSheets(plan: Plan, result: RunResult): ResultSheets {
  const columns = lineColumns(plan, result);
  const status = joined(result.matchers.map((matcher) => matcher.status));
  return {
    reconciled: { columns, lines: indexesBetween(status, RECONCILED, RECONCILED) },
    exceptions: { columns, lines: indexesBetween(status, INVALID, 255) },
  };
}

/** The SHA-256 of `reconciled.csv` and of `exceptions.csv`, written or not. `otherWork` goes on meanwhile. */
export async function hashesOf(
  { reconciled, exceptions }: ResultSheets,
  otherWork?: Promise<unknown>,
): Promise<Hashes> {
  const [reconciledHash, exceptionHash] = await csvHashes([reconciled, exceptions], otherWork);
  return { reconciledHash, exceptionHash };
}

const [MANIFEST, WORKBOOK] = ['manifest.json', 'results.xlsx'];

export interface Destination {
  files: FileAccess;
  folder: string;
  workbook?: boolean;
}

/** Every output but the manifest, which needs the run's number. */
export async function writeResults(
  { files, folder, workbook }: Destination,
  plan: Plan,
  result: RunResult,
  period?: string,
): Promise<void> {
  files.reserveIn(folder, MANIFEST);
  const { parquetOf } = await import('../../present/output/parquet.ts');
  const { reconciled, exceptions } = resultSheets(plan, result);
  const sheets = Object.entries({ exceptions, reconciled }).map(([name, sheet]) => ({ name, sheet }));
  for (const { name, sheet } of sheets) {
    await files.writeInto(folder, `${name}.csv`, csvPieces(sheet));
    await files.writeInto(folder, `${name}.parquet`, await parquetOf(sheet));
  }
  await files.writeInto(folder, 'lineage.csv', lineagePieces(plan, result));
  if (plan.calculation?.netting) {
    const { writeNetting } = await import('../netting/files.ts');
    await writeNetting(files, folder, { plan, tables: result.tables, result: result.matchers[0], period });
  }
  if (!workbook) return;
  const { workbookOf } = await import('../../present/output/xlsx.ts');
  await files.writeInto(folder, WORKBOOK, workbookOf(sheets));
}

/** Writes the manifest. Gives the summary, with a warning if the folder keeps an output of an earlier run. */
export async function finishOutputs(
  { files, folder }: Destination,
  summary: RunSummary,
  recipe: Recipe,
): Promise<RunSummary> {
  const { bundle, inputs, pins, engine } = recipe;
  const manifest = { version: engine, summary, model: bundle.model, scripts: bundle.scripts, inputs, pins };
  await files.writeInto(folder, MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`);
  if (!files.leavesIn(folder, WORKBOOK)) return summary;
  const stale = `${join(folder, WORKBOOK)} was there before, and may be of another run than the files beside it. Delete it, or write the workbook too.`;
  return { ...summary, warnings: [...summary.warnings, stale] };
}
