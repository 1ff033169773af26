import type { SourceFile } from '../../base/files/source-file.ts';
import { fittingNames, summaryOf, type ProfileSummary } from '../profiles/summaries.ts';
import { cellText } from '../../base/tables/column.ts';
import { Unpacker } from '../formats/members.ts';
import { hasSheets } from '../formats/sniff.ts';
import type { RawTable, ReadRequest } from '../rows/raw-table.ts';
import { readMember } from './read-member.ts';
import { cellsOfRow } from '../rows/table-builder.ts';

/** The opening of one table of a file. */
export interface TablePreview {
  /** The file inside an archive, or the sheet; empty for a plain file. */
  member: string;
  /** A `FileFormat`, such as `delimited` or `xlsx`. */
  format: string;
  /** What the option `sheet` calls it. */
  sheet?: string;
  separator?: string;
  /** Absent where no line of the file is a header. */
  headerLine?: number;
  /** The lines above the header. */
  titles: string[];
  headers: string[];
  rows: { line: number; cells: string[]; fault: string }[];
  /** The profile that read it. The headers are then the profile's. */
  profile?: ProfileSummary;
  /** Starting sets of column names that its headers fit, best first. */
  fits: ProfileSummary[];
}

export interface Preview extends Pick<SourceFile, 'name' | 'sha256' | 'size'> {
  /** A zip's files, or a workbook's sheets with the likeliest first. */
  tables: TablePreview[];
  /** There are more tables than these. */
  hasMore: boolean;
  warnings: string[];
}

const MOST_TABLES = 30;

function previewOf(table: RawTable, format: string, name: string, rowCount: number): TablePreview {
  const { member, header, separator, lines, faults } = table;
  const profile = summaryOf(table.format);
  return {
    member,
    format,
    sheet: hasSheets(format) ? member.slice(name === '' ? 0 : name.length + 1) : undefined,
    separator,
    headerLine: hasSheets(table.format) || table.format === 'delimited' ? header.line : undefined,
    titles: header.titles,
    headers: header.cells,
    rows: Array.from(lines.subarray(0, rowCount), (line, row) => ({
      line,
      cells: cellsOfRow(table, row),
      fault: cellText(faults, row),
    })),
    profile,
    fits: profile ? [] : fittingNames(header.cells),
  };
}

/** A file's first rows, with the header guessed. Damage further on is not found. */
export async function preview(
  file: SourceFile,
  options: Omit<ReadRequest, 'layouts'>,
  rowCount: number,
): Promise<Preview> {
  const unpacker = new Unpacker(file, options.encoding);
  const tables: TablePreview[] = [];
  for await (const member of unpacker.members()) {
    for (const table of await readMember(member, { ...options, layouts: [], glance: true, allSheets: true })) {
      tables.push(previewOf(table, member.format, member.name, rowCount));
      unpacker.warnings.push(...table.warnings);
    }
    if (tables.length > MOST_TABLES) break;
  }
  const { name, sha256, size } = file;
  const hasMore = tables.length > MOST_TABLES;
  return { name, sha256, size, tables: tables.slice(0, MOST_TABLES), hasMore, warnings: unpacker.warnings };
}
