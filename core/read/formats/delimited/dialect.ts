import { LIMITS } from '../../../base/limits.ts';
import { refuse } from '../../../base/problem.ts';
import {
  emptyFile,
  guessHeader,
  HeaderSearch,
  ROWS_TO_GUESS_FROM,
  untagged,
  widthOf,
  withTitles,
} from '../../rows/header.ts';
import type { Header, Need, Row } from '../../rows/raw-table.ts';
import { afterByteOrderMark, afterLine } from '../text-blocks.ts';
import { LineSplitter } from './line-splitter.ts';

/** How a file is separated, and which row heads it. */
export interface Dialect {
  separator: string;
  header: Header;
}

const SEPARATORS = [',', ';', '\t', '|'];
const SEPARATOR_LINE = /^"?sep=([,;\t|])"?[,;\t|]*\s*$/i;

function openingLines(block: Buffer): string[] {
  const lines: string[] = [];
  for (let at = afterByteOrderMark(block); at < block.length && lines.length <= LIMITS.titleLines;) {
    lines.push(block.toString('utf8', at, (at = afterLine(block, at))));
  }
  return lines;
}

function* rowsOf(lines: readonly string[], separator: string): Generator<Row> {
  const splitter = new LineSplitter(separator);
  for (const [index, text] of lines.entries()) {
    const row = index === 0 && SEPARATOR_LINE.test(text) ? undefined : splitter.push(text, index + 1);
    if (row) yield { ...row, cells: untagged(row.cells) };
    if (splitter.isHopeless) return;
  }
}

/** With no columns named, the separator is the one under which the most rows are as long as their header. */
function guessDialect(lines: readonly string[], separators: readonly string[], file: string): Dialect {
  let best: (Dialect & { score: number }) | undefined;
  for (const separator of separators) {
    const rows = rowsOf(lines, separator).take(ROWS_TO_GUESS_FROM).toArray();
    const header = guessHeader(rows, file);
    if (!header) continue;
    const width = header.cells.length;
    const agreeing = rows.filter(({ cells }) => width > 1 && cells.length >= width && widthOf(cells) <= width).length;
    const score = agreeing * LIMITS.columns + width;
    if (score > (best?.score ?? 0)) best = { separator, header, score };
  }
  return best ? { separator: best.separator, header: best.header } : refuse(emptyFile(file));
}

const byCountIn = (text: string): string[] =>
  SEPARATORS.toSorted((a, b) => text.split(b).length - text.split(a).length);

export const commonestSeparator = (text: string): string => byCountIn(text.replace(/"[^"]*"/g, ''))[0];

function separatorsOf(lines: readonly string[]): string[] {
  const declared = SEPARATOR_LINE.exec(lines[0] ?? '')?.[1];
  if (declared) return [declared];
  // A header of tags fits under any separator, so the row below it decides.
  const tags = lines.findIndex((line) => untagged([line]).length > 1);
  const below = tags < 0 ? '' : (lines.slice(tags + 1).find((line) => line.trim() !== '') ?? '');
  return byCountIn(below);
}

function searchDialect(lines: readonly string[], layouts: readonly Need[][], file: string): Dialect {
  const separators = separatorsOf(lines);
  if (layouts.length === 0) return guessDialect(lines, separators, file);

  const search = new HeaderSearch(layouts, file);
  const readings = separators.map((separator) => ({ separator, rows: rowsOf(lines, separator) }));
  for (let turn = 0; turn < lines.length; turn++) {
    for (const { separator, rows } of readings) {
      const next = rows.next();
      const header = next.done ? undefined : search.offer(next.value);
      if (header) return { separator, header };
    }
  }
  refuse(search.failure());
}

/** Finds the separator and the header in a file's first block. */
export function findDialect(block: Buffer, layouts: readonly Need[][], file: string): Dialect {
  const lines = openingLines(block);
  const { separator, header } = searchDialect(lines, layouts, file);
  return { separator, header: withTitles(header, [...rowsOf(lines.slice(0, header.line - 1), separator)]) };
}

/** The first rows of a file's first block, title lines included. */
export const openingRows = (block: Buffer, separator: string): Row[] => [...rowsOf(openingLines(block), separator)];
