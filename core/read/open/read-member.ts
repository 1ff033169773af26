import { refuse } from '../../base/problem.ts';
import { isKnownOpening } from '../profiles/openings.ts';
import { commonestSeparator, findDialect, openingRows } from '../formats/delimited/dialect.ts';
import { withOddRowsMarked } from '../rows/row-lengths.ts';
import { readDelimited, readDelimitedFile } from '../formats/delimited/read.ts';
import { rowsOfText } from '../formats/delimited/rows.ts';
import { emptyFile } from '../rows/header.ts';
import type { Member } from '../formats/members.ts';
import { hasSheets } from '../formats/sniff.ts';
import { namedTable, namedTableOr, type NamedRows } from '../rows/named-rows.ts';
import type { RawTable, ReadRequest } from '../rows/raw-table.ts';
import { tableOf } from '../rows/table-builder.ts';
import { decoded, textBlocks, wholeBytes, wholeText } from '../formats/text-blocks.ts';

async function glanceAtDelimited(member: Member, request: ReadRequest): Promise<RawTable> {
  for await (const block of textBlocks(member.bytes(), request.encoding, member.file)) {
    const { header, separator } = findDialect(block, request.layouts, member.file);
    const rows = openingRows(block, separator).filter(({ line }) => line > header.line);
    return { ...tableOf(header, rows, request, member), separator };
  }
  refuse(emptyFile(member.file));
}

async function delimitedTable(member: Member, request: ReadRequest): Promise<RawTable> {
  const { source, file, name } = member;
  if (request.glance) return withOddRowsMarked(await glanceAtDelimited(member, request));
  const table = await (source ? readDelimitedFile(source, request) : readDelimited(member.bytes(), request, file));
  return withOddRowsMarked({ ...table, member: name });
}

/** The views of a file that is X12, FIX or a report that a profile knows. */
async function viewsOfText({ format, head, file, bytes }: Member, request: ReadRequest): Promise<NamedRows[]> {
  const text = (): Promise<string> => wholeText(bytes(), request.encoding, file);
  if (format === 'x12') return (await import('../formats/x12/read.ts')).x12Views(await text(), file);
  if (request.profile === undefined && !isKnownOpening(head)) return [];
  const { profilesFor } = await import('../profiles/recognise.ts');
  const profiles = profilesFor(format, head, request.profile, file);
  if (profiles.length === 0) return [];
  if (format === 'fix') {
    const sent = await wholeBytes(bytes(), 'documentBytes', file);
    return (await import('../profiles/fix.ts')).fixViews(profiles, decoded(sent, request.encoding, file), sent, file);
  }
  const whole = await text();
  const { reportViews } = await import('../profiles/report-views.ts');
  return reportViews(profiles, () => rowsOfText(whole, commonestSeparator(head), file), file, request);
}

/** A member's tables, by its format. Each reader is loaded only for a file that needs it. */
export async function readMember(member: Member, asked: ReadRequest): Promise<RawTable[]> {
  const { format, encoding } = member;
  const request = { ...asked, encoding };
  if (hasSheets(format)) return (await import('./workbook.ts')).readWorkbook(format, member, request);
  if (format === 'parquet') return [await (await import('../formats/parquet/read.ts')).readParquet(member, request)];
  if (format === 'pdf')
    return [namedTable(await (await import('../formats/pdf/read.ts')).pdfViews(member), request, member)];
  if (format === 'xml' || format === 'json')
    return [await (await import('./document.ts')).readDocument(member, request)];
  const views = await viewsOfText(member, request);
  if (format !== 'delimited') return [namedTable(views, request, member)];
  return [await namedTableOr(views, request, member, () => delimitedTable(member, request))];
}
