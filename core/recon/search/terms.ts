import { BLANK, integerText, type IntegerColumn, type TextColumn } from '../../base/tables/column.ts';
import { entryReader } from '../../base/tables/entries.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { folded } from '../../present/views/filter.ts';
import type { Grid } from '../../present/views/grid.ts';
import type { SoughtWord } from '../../present/views/search.ts';
import { mayHold, sieveOf, type Sieve } from './sieve.ts';

/** What a search can find in a grid. A term is one of a column's different texts, as a search sees it. */
export interface GridTerms {
  /** For each listed column, its terms, one to a line. */
  listed: string[];
  /** Of the amounts, and of the columns that have too many terms to list, such as ids. */
  sieve: Sieve;
}

/** For each listed column, the number of each line's term. */
export type TermNumbers = Uint16Array[];

/** Terms are numbered in 16 bits. Past a few thousand, reading them all costs more than the sieve's mistakes. */
const mostListedFor = (lineCount: number): number => Math.min(2 ** 16, Math.max(2 ** 11, lineCount / 4));

/** A column's cells as whole numbers, and the term for each. */
interface CodedTerms {
  cells: Int32Array;
  termOf(cell: number): string;
}

function codedTerms(column: TextColumn | IntegerColumn): CodedTerms {
  if (column.kind !== 'text')
    return {
      cells: column.values,
      termOf: (value) => (value === BLANK ? '' : folded(integerText(column.kind, value))),
    };
  const textOf = entryReader(column);
  return { cells: column.codes, termOf: (code) => folded(textOf(code)) };
}

/** Terms are numbered as they are met, so the list does not depend on a dictionary. Undefined if there are too many. */
function listOf({ cells, termOf }: CodedTerms, most: number): { terms: string[]; numbers: Uint16Array } | undefined {
  const [ofCell, ofTerm] = [new Map<number, number>(), new Map<string, number>()];
  const numbers = new Uint16Array(cells.length);
  for (let line = 0; line < cells.length; line++) {
    let number = line > 0 && cells[line] === cells[line - 1] ? numbers[line - 1] : ofCell.get(cells[line]);
    if (number === undefined) {
      const term = termOf(cells[line]);
      number = ofTerm.get(term) ?? ofTerm.size;
      if (number >= most) return undefined;
      ofTerm.set(term, number);
      ofCell.set(cells[line], number);
    }
    numbers[line] = number;
  }
  // No word has white space, so all of it is alike to a search.
  return { terms: Array.from(ofTerm.keys(), (term) => term.replace(/\s/g, ' ')), numbers };
}

export function termsOf(grid: Grid, mostListed = mostListedFor(grid.lineCount)): [GridTerms, TermNumbers] {
  const columns = grid.columns.flatMap(({ data, rows, unsearched }) =>
    unsearched ? [] : rows ? pickRows(data, rows) : data,
  );
  const coded = columns.flatMap((column) => ('scale' in column ? [] : codedTerms(column)));
  const lists = coded.map((column) => listOf(column, mostListed));
  const unlisted = coded.filter((_, at) => !lists[at]).values();
  const sieve = sieveOf(
    grid.lineCount,
    columns.filter((column) => 'scale' in column),
    unlisted.flatMap(({ cells, termOf }) => cells.values().map(termOf)),
  );
  const listed = lists.flatMap((list) => (list?.terms.some(Boolean) ? list : []));
  return [{ listed: listed.map(({ terms }) => terms.join('\n')), sieve }, listed.map(({ numbers }) => numbers)];
}

/** Whether no line has all the words; or the listed terms say which lines do; or only the grid itself can. */
export function whoKnows({ listed, sieve }: GridTerms, words: readonly SoughtWord[]): 'no line' | 'terms' | 'grid' {
  const sure = words.filter((word) => !mayHold(sieve, word));
  if (sure.some(({ text }) => !listed.some((terms) => terms.includes(text)))) return 'no line';
  return sure.length === words.length ? 'terms' : 'grid';
}

function markLines(found: Uint8Array, numbers: Uint16Array, passes: Uint8Array): void {
  for (let line = 0; line < found.length; line++) found[line] |= passes[numbers[line]];
}

/** 1 for each line whose listed terms have the word. */
function linesWith({ listed }: GridTerms, numbers: TermNumbers, { text }: SoughtWord): Uint8Array {
  const found = new Uint8Array(numbers[0].length);
  for (const [column, terms] of listed.entries()) {
    if (!terms.includes(text)) continue;
    markLines(found, numbers[column], new Uint8Array(terms.split('\n').map((term) => Number(term.includes(text)))));
  }
  return found;
}

/** 1 for each line whose listed terms have all the words. */
export const linesByTerms = (terms: GridTerms, numbers: TermNumbers, words: readonly SoughtWord[]): Uint8Array =>
  words.map((word) => linesWith(terms, numbers, word)).reduce((all, more) => all.map((has, line) => has & more[line]));
