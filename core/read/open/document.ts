import { refuse } from '../../base/problem.ts';
import { documentView } from '../profiles/document.ts';
import { profilesFor } from '../profiles/recognise.ts';
import { emptyFile, everyColumn } from '../rows/header.ts';
import type { Member } from '../formats/members.ts';
import { namedTableOr } from '../rows/named-rows.ts';
import type { RawTable, ReadRequest } from '../rows/raw-table.ts';
import { tableOf } from '../rows/table-builder.ts';
import { wholeText, xmlEncoding } from '../formats/text-blocks.ts';
import { excerptOf } from '../formats/documents/excerpts.ts';
import { parseJson } from '../formats/documents/json.ts';
import { listedViews } from '../formats/documents/listed-rows.ts';
import { markLists } from '../formats/documents/reach.ts';
import { chooseEverything, chooseRecords } from '../formats/documents/records.ts';
import { recordRows } from '../formats/documents/rows.ts';
import { Tree } from '../formats/documents/tree.ts';
import { parseXml } from '../formats/documents/xml.ts';

async function parseDocument(member: Member, request: ReadRequest): Promise<Tree> {
  const tree = new Tree(member.file);
  await (member.format === 'xml' ? parseXml : parseJson)(member, request, tree);
  markLists(tree);
  if (request.whole)
    tree.text = await wholeText(member.bytes(), xmlEncoding(member.head, request.encoding), member.file);
  return tree;
}

/** `[]` or `<trades/>` is a day with no rows, which has no way to show its columns. */
function noRecords(member: Member, request: ReadRequest): RawTable {
  const [needs] = request.layouts;
  if (!needs) refuse({ ...emptyFile(member.file), cause: 'The file is empty: it holds no records.' });
  const cells = needs.map(({ headers, name }) => headers[0] ?? name);
  const header = { ...everyColumn({ cells, line: 1 }, member.file), needs };
  return tableOf(header, [], request, member, ['the file holds no records.']);
}

function ownTable(tree: Tree, member: Member, request: ReadRequest): RawTable {
  if (tree.values.every(({ texts }) => texts.finish().bytes.length === 0)) return noRecords(member, request);
  const { header, records, warnings } = chooseRecords(tree, request, member.file);
  if (!request.whole)
    return tableOf(header, recordRows(records, request.layouts.length > 0), request, member, warnings);
  const shapes = records.map(({ shape }) => shape);
  const all = chooseEverything(tree, shapes, true, member.file);
  const table = tableOf(all.header, recordRows(all.records, false), request, member);
  return { ...table, textAt: (line) => excerptOf(tree, shapes, line) };
}

async function readRecords(member: Member, request: ReadRequest): Promise<RawTable> {
  const { format, head, file } = member;
  const profiles = request.records === undefined ? profilesFor(format, head, request.profile, file) : [];
  const tree = await parseDocument(member, request);
  const views = profiles.flatMap((profile) =>
    profile.reader?.kind === 'xml' ? documentView(profile, profile.reader, tree, request.whole ? undefined : file) : [],
  );
  return namedTableOr(views, request, member, () => ownTable(tree, member, request));
}

/** An XML or JSON document as a table, with a row for each record. A path to the records sets any profile aside. */
export async function readDocument(member: Member, request: ReadRequest): Promise<RawTable> {
  const listed = member.format === 'json' && request.records === undefined ? await listedViews(member, request) : [];
  return namedTableOr(listed, request, member, () => readRecords(member, request));
}
