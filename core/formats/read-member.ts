import { refuse } from '../problem.ts';
import { findDialect, openingRows } from './delimited/dialect.ts';
import { readDelimited, readDelimitedFile } from './delimited/read.ts';
import { emptyFile } from './header.ts';
import type { Member } from './members.ts';
import type { RawTable, ReadRequest } from './raw-table.ts';
import { tableOf } from './table-builder.ts';
import { textBlocks } from './text-blocks.ts';

async function glanceAtDelimited(member: Member, request: ReadRequest): Promise<RawTable> {
  for await (const block of textBlocks(member.bytes(), request.encoding, member.file)) {
    const { header, separator } = findDialect(block, request.layouts, member.file);
    const rows = openingRows(block, separator).filter(({ line }) => line > header.line);
    return { ...tableOf(header, rows, request, member), separator };
  }
  refuse(emptyFile(member.file));
}

/** A member's tables, by its format. Each reader is loaded only for a file that needs it. */
export async function readMember(member: Member, request: ReadRequest): Promise<RawTable[]> {
  const { format, source, file, name } = member;
  if (format === 'xlsx') return (await import('./xlsx/read.ts')).readWorkbook(member, request);
  if (format === 'xml' || format === 'json') {
    const { documentTable, parseDocument } = await import('./documents/read.ts');
    return [documentTable(await parseDocument(member, request), member, request)];
  }
  if (request.glance) return [await glanceAtDelimited(member, request)];
  const table = await (source ? readDelimitedFile(source, request) : readDelimited(member.bytes(), request, file));
  return [{ ...table, member: name }];
}
