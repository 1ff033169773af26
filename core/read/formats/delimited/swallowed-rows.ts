import { refuse } from '../../../base/problem.ts';
import { readDate } from '../../../base/values/date-text.ts';
import { readNumber } from '../../../base/values/number-text.ts';
import type { Header, Row } from '../../rows/raw-table.ts';

const LINE_END = /\r\n?|\n/;
/** A row may leave out its last cells, so this much of the usual length is a whole row. */
const LEAST_SHARE = 0.75;

function kindOf(cell: string): 'blank' | 'number' | 'date' | 'text' {
  if (cell.trim() === '') return 'blank';
  if (!/\d/.test(cell)) return 'text';
  if (Object.values(readNumber(cell)).some((number) => number !== undefined)) return 'number';
  return readDate(cell) ? 'date' : 'text';
}

/** Whether two lines have their numbers and dates mostly in the same places. */
function areAlike(first: readonly string[], second: readonly string[]): boolean {
  let balance = 0;
  for (const [position, cell] of first.slice(0, second.length).entries()) {
    const [own, other] = [kindOf(cell), kindOf(second[position])];
    if (own === 'blank' || other === 'blank') continue;
    if (own !== other) balance--;
    else if (own !== 'text') balance++;
  }
  return balance > 0;
}

/** The cells that each of a row's lines would have if the quotes that join the lines were only marks. */
function linesApart(cells: readonly string[], separator: string): string[][] {
  const lines: string[][] = [[]];
  for (const cell of cells) {
    const parts = cell.split(LINE_END);
    const isJoined = parts.length > 1 || cell.startsWith(separator);
    for (const [index, part] of parts.entries()) {
      if (index > 0) lines.push([]);
      for (const piece of isJoined ? part.split(separator) : [part]) lines[lines.length - 1].push(piece);
    }
  }
  return lines;
}

/**
 * Refuses a row of several lines that is really several rows. A ditto mark opens a quoted cell, and the next ditto or
 * inch mark closes it.
 */
export function checkNoRowSwallowed({ cells, line }: Row, separator: string, file: string): void {
  const [first, ...later] = linesApart(cells, separator);
  const separators =
    cells
      .filter((cell) => LINE_END.test(cell))
      .join('')
      .split(separator).length - 1;
  const isWhole = ({ length }: string[]): boolean => length >= Math.max(2, LEAST_SHARE * cells.length);
  if (separators === 0 || !isWhole(first)) return;
  const swallowed = later.findIndex((own) => isWhole(own) && areAlike(first, own));
  if (swallowed < 0) return;
  refuse({
    code: 'import.quote',
    file,
    line,
    cause: `A quote opens here and takes in line ${line + swallowed + 1}, which looks like a row of its own. It may be a ditto mark or an inch mark.`,
    remedy:
      'Write out the value that a ditto mark stands for, or remove the quote. A cell of one quote is written """".',
  });
}

/** Two ditto marks on one line make one cell of all between them, which leaves the row short and its cells shifted. */
export function withDittoFault(row: Row, header: Header, separator: string): Row {
  const isJoined = (cell: string): boolean => cell.startsWith(separator) && cell.endsWith(separator);
  if (row.cells.length >= header.cells.length || !row.cells.some(isJoined)) return row;
  return { ...row, fault: 'two quotes that stand alone, as ditto marks do, join several cells' };
}
