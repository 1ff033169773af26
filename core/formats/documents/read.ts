import { refuse } from '../../problem.ts';
import { emptyFile } from '../header.ts';
import type { Member } from '../members.ts';
import type { RawTable, ReadRequest } from '../raw-table.ts';
import { tableOf } from '../table-builder.ts';
import { chooseRecords } from './records.ts';
import { recordRows } from './rows.ts';
import { Tree } from './tree.ts';

export async function parseDocument(member: Member, request: ReadRequest): Promise<Tree> {
  const tree = new Tree(member.file);
  const parse = member.format === 'xml' ? (await import('./xml.ts')).parseXml : (await import('./json.ts')).parseJson;
  await parse(member, request, tree);
  return tree;
}

/** `[]` or `<trades/>` is a day with no rows, which has no way to show its columns. */
function noRecords(member: Member, request: ReadRequest): RawTable {
  const [needs] = request.layouts;
  if (!needs) refuse({ ...emptyFile(member.file), cause: 'The file is empty: it holds no records.' });
  const cells = needs.map(({ headers, name }) => headers[0] ?? name);
  const header = { cells, line: 1, layout: 0, needs, positions: needs.map((_, index) => index), titles: [] };
  return tableOf(header, [], request, member, ['the file holds no records.']);
}

/** An XML or JSON document as a table, with a row for each record. */
export function documentTable(tree: Tree, member: Member, request: ReadRequest): RawTable {
  if (tree.values.every(({ texts }) => texts.finish().bytes.length === 0)) return noRecords(member, request);
  const { header, records, warnings } = chooseRecords(tree, request, member.file);
  return tableOf(header, recordRows(records, request.layouts.length > 0), request, member, warnings);
}
