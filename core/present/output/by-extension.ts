import { extname, parse } from 'node:path';
import type { Content } from '../../base/files/file-access.ts';
import { refuse } from '../../base/problem.ts';
import { csvPieces } from './csv.ts';
import type { Sheet } from './sheet.ts';

/** Endings that promise a format which CSV text would not be. */
const NOT_WRITTEN = /^\.(?:xls[bm]?|ods|jsonl?|xml|pdf|html?|zip|gz|tsv|tieout)$/;

/** A sheet in the format that the path's ending names: a workbook, Parquet, or else CSV. */
export async function contentFor(path: string, sheet: Sheet): Promise<Content> {
  const extension = extname(path).toLowerCase();
  if (extension === '.xlsx') return (await import('./xlsx.ts')).workbookOf([{ name: parse(path).name, sheet }]);
  if (extension === '.parquet') return (await import('./parquet.ts')).parquetOf(sheet);
  if (!NOT_WRITTEN.test(extension)) return csvPieces(sheet);
  refuse({
    code: 'output.format',
    file: path,
    cause: `Tieout does not write a table as ${extension}.`,
    remedy: 'End the name in .csv, .xlsx or .parquet.',
  });
}
