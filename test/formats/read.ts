import { readSourceFile } from '../../core/base/files/source-file.ts';
import { readTables } from '../../core/read/open/read.ts';
import { cellsOfRow } from '../../core/read/rows/table-builder.ts';
import { cellText } from '../../core/base/tables/column.ts';
import { bureau } from '../bureau.ts';

export const NEEDS = ['day', 'code', 'amount', 'note'].map((name) => ({
  name,
  headers: [name],
  required: name !== 'note',
  identifies: name === 'day' || name === 'code',
  numeric: name === 'amount',
}));

/** A file's cells under `NEEDS`, as written. */
export async function read(content: string | Uint8Array) {
  const [table] = await readTables(await readSourceFile(bureau().file('in.dat', content)), { layouts: [NEEDS] });
  return {
    rows: Array.from(table.lines, (_, row) => cellsOfRow(table, row)),
    faults: Array.from(table.lines, (_, row) => cellText(table.faults, row)),
    warnings: table.warnings,
  };
}

export async function converted(content: string | Uint8Array, options = {}) {
  const desk = bureau();
  const file = desk.file('in.dat', content);
  const { warnings } = await desk.call('files.convert', { file, out: desk.path('out.csv'), options });
  return { rows: desk.records('out.csv'), warnings };
}
