import { BLANK, integerText, type IntegerColumn, type TextColumn } from '../../base/tables/column.ts';
import { entryReader } from '../../base/tables/entries.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { folded } from '../../present/views/filter.ts';
import type { Grid } from '../../present/views/grid.ts';
import type { SoughtWord } from '../../present/views/search.ts';
import { addAmounts, addPieces, mayHold, sieveOf } from './sieve.ts';

/** What a search can find in a grid. A term is one of a column's different texts, as a search sees it. */
export interface GridTerms {
  /** For each listed column, its terms, one to a line. */
  listed: string[];
  /** Of the amounts, and of the columns that have too many terms to list, such as ids. */
  sieve: Uint8Array;
}

/** For each listed column, the number of each line's term. */
export type TermNumbers = Uint16Array[];

/** Terms are numbered in 16 bits. Past a few thousand, reading them all costs more than the sieve's mistakes. */
const mostListedFor = (lineCount: number): number => Math.min(2 ** 16, Math.max(2 ** 11, lineCount / 4));

/** Terms are numbered as they are met, so the answer does not depend on the column's dictionary. */
function termsOfColumn(column: TextColumn | IntegerColumn): { terms: string[]; numbers: Uint16Array } {
  const [cells, textOf] =
    column.kind === 'text'
      ? [column.codes, entryReader(column)]
      : [column.values, (value: number) => (value === BLANK ? '' : integerText(column.kind, value))];
  const [ofCell, ofTerm] = [new Map<number, number>(), new Map<string, number>()];
  const numbers = new Uint16Array(cells.length);
  for (let line = 0; line < cells.length; line++) {
    let number = ofCell.get(cells[line]);
    if (number === undefined) {
      // No word has white space, so all of it is alike to a search.
      const term = folded(textOf(cells[line])).replace(/\s/g, ' ');
      number = ofTerm.get(term) ?? ofTerm.size;
      ofTerm.set(term, number);
      ofCell.set(cells[line], number);
    }
    numbers[line] = number;
  }
  return { terms: [...ofTerm.keys()], numbers };
}

export function termsOf(grid: Grid, mostListed = mostListedFor(grid.lineCount)): [GridTerms, TermNumbers] {
  const keys = new Set<number>();
  const listed: ReturnType<typeof termsOfColumn>[] = [];
  for (const { data, rows } of grid.columns.filter(({ unsearched }) => !unsearched)) {
    const column = rows ? pickRows(data, rows) : data;
    if (column.kind === 'decimal' || column.kind === 'wide') {
      addAmounts(keys, column);
      continue;
    }
    const own = termsOfColumn(column);
    if (own.terms.length > mostListed) for (const term of own.terms) addPieces(keys, term);
    else if (own.terms.some(Boolean)) listed.push(own);
  }
  return [
    { listed: listed.map(({ terms }) => terms.join('\n')), sieve: sieveOf(keys) },
    listed.map(({ numbers }) => numbers),
  ];
}

/** Whether no line has all the words; or the listed terms say which lines do; or only the grid itself can. */
export function whoKnows({ listed, sieve }: GridTerms, words: readonly SoughtWord[]): 'no line' | 'terms' | 'grid' {
  const sure = words.filter((word) => !mayHold(sieve, word));
  if (sure.some(({ text }) => !listed.some((terms) => terms.includes(text)))) return 'no line';
  return sure.length === words.length ? 'terms' : 'grid';
}

/** The lines whose listed terms have all the words. */
export function linesByTerms({ listed }: GridTerms, numbers: TermNumbers, words: readonly SoughtWord[]): Int32Array {
  const lineCount = numbers[0].length;
  const lacksOne = new Uint8Array(lineCount);
  for (const { text } of words) {
    const lacks = new Uint8Array(lineCount).fill(1);
    listed.forEach((terms, column) => {
      if (!terms.includes(text)) return;
      const [own, passes] = [numbers[column], terms.split('\n').map((term) => term.includes(text))];
      for (let line = 0; line < lineCount; line++) if (passes[own[line]]) lacks[line] = 0;
    });
    for (let line = 0; line < lineCount; line++) lacksOne[line] |= lacks[line];
  }
  return indexesWhere(lineCount, (line) => lacksOne[line] === 0);
}
