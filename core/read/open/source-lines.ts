import type { SourceFile } from '../../base/files/source-file.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { NO_PROFILE } from '../profiles/recognise.ts';
import { summaryOf } from '../profiles/summaries.ts';
import { excerptsOf } from '../formats/delimited/excerpts.ts';
import { joinPath, Unpacker, type Member } from '../formats/members.ts';
import { hasSheets } from '../formats/sniff.ts';
import type { RawTable, ReadRequest } from '../rows/raw-table.ts';
import { readMember } from './read-member.ts';
import { cellsOfRow } from '../rows/table-builder.ts';

/** A file that rows came from. An `Origin` is one; with its hash and member alone, the header is guessed. */
export interface Citation {
  name?: string;
  sha256: string;
  member: string;
  format?: string;
  headers?: readonly (readonly [field: string, header: string])[];
  encoding?: string;
  records?: string;
  guide?: string;
}

export interface SourceLine {
  line: number;
  /** The line, element, object or segments as written. For a sheet, its cells with tabs between. */
  text: string;
  /** Under `header`. Where a line gave several rows, a cell has each row's value, with "; " between. */
  cells: string[];
}

export interface SourceLines {
  /** All of the file's columns, not only the model's. */
  header: string[];
  /** In the file's order. A line that the file does not have is left out. */
  lines: SourceLine[];
}

interface Opened {
  member: Member;
  table: RawTable;
}

function requestFor({ format, headers = [], encoding, records }: Citation): ReadRequest {
  const needs = headers.map(([name, header]) => ({ name, headers: [header], required: true }));
  return {
    layouts: needs.length === 0 ? [] : [needs.map((need) => ({ ...need, identifies: false, numeric: false }))],
    profile: format && (summaryOf(format)?.name ?? NO_PROFILE),
    whole: true,
    encoding,
    records,
  };
}

async function open(file: SourceFile, cited: Citation): Promise<Opened> {
  for await (const member of new Unpacker(file, cited.encoding).members()) {
    const prefix = joinPath(member.name, '');
    const sheet = hasSheets(member.format) && cited.member.startsWith(prefix) && cited.member.slice(prefix.length);
    if (!sheet && member.name !== cited.member) continue;
    // Plain text is not kept: its header is enough, since lines can be counted.
    const glance = member.format === 'delimited' && !summaryOf(cited.format ?? '');
    const [table] = await readMember(member, { ...requestFor(cited), sheet: sheet || undefined, glance });
    return { member, table };
  }
  const cause = `It has no file or sheet ${quoted(cited.member)}.`;
  refuse({ code: 'source.member', file: file.name, cause, remedy: 'Name one that a run or an import read.' });
}

/** An analyst goes from one break to the next in the same few files, and a large workbook takes seconds to read. */
const recent = new Map<string, Opened>();
const MOST_RECENT = 4;

const keyOf = (cited: Citation): string => JSON.stringify([cited.sha256, cited.member, cited.guide, requestFor(cited)]);

function keep(cited: Citation, found: Opened): Opened {
  const key = keyOf(cited);
  recent.delete(key);
  recent.set(key, found);
  for (const old of [...recent.keys()].slice(0, -MOST_RECENT)) recent.delete(old);
  return found;
}

function linesOfTable(table: RawTable, wanted: ReadonlySet<number>): SourceLine[] {
  const rows = table.lines.keys().filter((row) => wanted.has(table.lines[row]));
  return Array.from(
    Map.groupBy(rows, (row) => table.lines[row]),
    ([line, own]) => {
      const all = own.map((row) => cellsOfRow(table, row));
      const cells = all[0].map((first, at) =>
        all.every((row) => row[at] === first) ? first : all.map((row) => row[at]).join('; '),
      );
      return { line, cells, text: table.textAt?.(line) ?? cells.join('\t') };
    },
  );
}

async function linesIn({ member, table }: Opened, lines: Iterable<number>): Promise<SourceLines> {
  const wanted = new Set(lines);
  const header = table.header.cells;
  if (member.format !== 'delimited') return { header, lines: linesOfTable(table, wanted) };
  const excerpts = await excerptsOf(member, table.separator ?? ',', wanted);
  if (table.format === 'delimited')
    return { header, lines: excerpts.map(({ line, text, cells }) => ({ line, text, cells })) };
  const texts = new Map(excerpts.map(({ line, text }) => [line, text]));
  return { header, lines: linesOfTable(table, wanted).map((row) => ({ ...row, text: texts.get(row.line) ?? '' })) };
}

/** Cited rows as the file has them, in any format. `load` is called only if the file was not opened lately. */
export async function linesOfFile(
  cited: Citation,
  lines: Iterable<number>,
  load: () => SourceFile,
): Promise<SourceLines> {
  return linesIn(keep(cited, recent.get(keyOf(cited)) ?? (await open(load(), cited))), lines);
}

export interface LinesTask {
  cited: Citation;
  lines: number[];
  file?: SourceFile;
}

/** For the worker. With no answer, it has not opened the file lately, and must be sent it. */
export async function answerLines({ cited, lines, file }: LinesTask): Promise<SourceLines | undefined> {
  if (file) return linesOfFile(cited, lines, () => file);
  const found = recent.get(keyOf(cited));
  return found && linesIn(keep(cited, found), lines);
}
