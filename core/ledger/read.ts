import type { ReadOptions } from '../read/fields/field.ts';
import { loadFixedTable } from '../read/fields/load.ts';
import type { SourceFile } from '../base/files/source-file.ts';
import type { Origin } from '../base/tables/table.ts';
import { EASTERN } from '../base/values/zone.ts';
import { BILL, withBills } from './bills.ts';
import { STATEMENT, statedLines, type Stated } from './statement.ts';

export interface Reading {
  stated: Stated;
  origins: Origin[];
  warnings: string[];
}

export async function readStatements(files: readonly SourceFile[], options: ReadOptions): Promise<Reading> {
  const inputs = files.map((file) => ({ file, options }));
  const headers = STATEMENT.fields.filter((field) => !('constant' in field)).map(({ name }) => name);
  const remedy = `Head the columns ${headers.join(', ')}, or give a PJM monthly bill.`;
  const { table, warnings } = await loadFixedTable(
    inputs,
    { layouts: [STATEMENT, BILL], timezone: EASTERN, onlyDollars: true },
    remedy,
  );
  return { stated: withBills(statedLines(table), table), origins: table.origins, warnings };
}
