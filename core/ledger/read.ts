import type { ReadOptions } from '../fields/field.ts';
import { loadTable } from '../fields/load.ts';
import type { SourceFile } from '../files/source-file.ts';
import type { Origin } from '../tables/table.ts';
import { EASTERN } from '../values/zone.ts';
import { BILL, withBills } from './bills.ts';
import { STATEMENT, statedLines, type Stated } from './statement.ts';

export interface Reading {
  stated: Stated;
  origins: Origin[];
  warnings: string[];
}

export async function readStatements(files: readonly SourceFile[], options: ReadOptions): Promise<Reading> {
  const inputs = files.map((file) => ({ file, options }));
  const { table, warnings } = await loadTable(inputs, { layouts: [STATEMENT, BILL], timezone: EASTERN });
  return { stated: withBills(statedLines(table), table), origins: table.origins, warnings };
}
