import type { SourceFile } from '../../base/files/source-file.ts';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import type { Sheet } from './sheet.ts';
import { counted } from '../../base/problem.ts';
import { blankTexts, cellText, type TextColumn } from '../../base/tables/column.ts';
import { joinTexts } from '../../base/tables/reshape.ts';
import { originName } from '../../base/tables/table.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { headerKey } from '../../read/rows/header.ts';
import type { RawTable, ReadRequest } from '../../read/rows/raw-table.ts';
import { readTables } from '../../read/open/read.ts';
import { leftOutWarning } from '../../read/rows/trailers.ts';

export interface PlainTable {
  sheet: Sheet;
  rows: number;
  invalid: number;
  formats: string[];
  warnings: string[];
}

/** The tables' columns, lined up by name. A name that a table has twice makes two columns. */
function alignColumns(tables: readonly RawTable[]): { title: string; parts: (TextColumn | undefined)[] }[] {
  const columns = new Map<string, { title: string; parts: (TextColumn | undefined)[] }>();
  for (const [index, table] of tables.entries()) {
    const seen = new Map<string, number>();
    for (const [position, title] of table.header.cells.entries()) {
      const count = (seen.get(headerKey(title)) ?? 0) + 1;
      seen.set(headerKey(title), count);
      const key = `${count} ${headerKey(title)}`;
      const column = columns.get(key) ?? { title, parts: [] };
      column.parts[index] = table.columns[position];
      columns.set(key, column);
    }
  }
  return [...columns.values()];
}

/** Any readable file as one table of text. A row of the wrong shape is kept, and says so in a last column. */
export async function plainTable(file: SourceFile, request: Omit<ReadRequest, 'layouts'>): Promise<PlainTable> {
  const tables = await readTables(file, { ...request, layouts: [] });
  const aligned = alignColumns(tables);
  if (aligned.length > LIMITS.columns) pastLimit('columns', file.name);
  const columns = aligned.map(({ title, parts }) => ({
    title,
    data: joinTexts(tables.map((table, index) => parts[index] ?? blankTexts(table.lines.length))),
  }));
  if (tables.length > 1) {
    const members = tables.map(({ member, lines }) => ({
      ...textColumn([member]),
      codes: new Int32Array(lines.length).fill(member ? 1 : 0),
    }));
    columns.push({ title: 'source_member', data: joinTexts(members) });
  }

  const warnings: string[] = [];
  let invalid = 0;
  for (const { member, leftOut, faults, lines, warnings: own } of tables) {
    const name = originName({ name: file.name, member });
    warnings.push(...own, ...(leftOut.count > 0 ? [`${name}: ${leftOutWarning(leftOut)}`] : []));
    const first = faults.codes.findIndex((code) => code !== 0);
    if (first < 0) continue;
    const count = faults.codes.filter((code) => code !== 0).length;
    invalid += count;
    warnings.push(
      `${name}: ${counted(count, 'row is', 'rows are')} invalid, as the column invalid_reason says. Line ${lines[first]}: ${cellText(faults, first)}.`,
    );
  }
  if (invalid > 0) columns.push({ title: 'invalid_reason', data: joinTexts(tables.map(({ faults }) => faults)) });
  const rows = tables.reduce((count, { lines }) => count + lines.length, 0);
  return {
    sheet: { columns, lines: rows },
    rows,
    invalid,
    formats: [...new Set(tables.map(({ format }) => format))],
    warnings,
  };
}
