import { readSourceFile } from '../../core/base/files/source-file.ts';
import { cellReader } from '../../core/present/output/cell-reader.ts';
import { loadTable } from '../../core/read/fields/load.ts';
import { bureau } from '../bureau.ts';

/** The column `amount` of files that are read as one source. */
export async function amountsOf(...contents) {
  const desk = bureau();
  const files = await Promise.all(contents.map((content, at) => readSourceFile(desk.file(`${at}.dat`, content))));
  const spec = { timezone: 'UTC', layouts: [{ name: 'amounts', fields: [{ name: 'amount', type: 'decimal' }] }] };
  const { table } = await loadTable(
    files.map((file) => ({ file })),
    spec,
  );
  return Array.from(table.lines, (_, row) => cellReader(table.columns.get('amount'))(row));
}
