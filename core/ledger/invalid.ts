import { oncePer } from '../base/once.ts';
import { refuse } from '../base/problem.ts';
import { cellText, entryText, isBlank, BLANK } from '../base/tables/column.ts';
import { originName } from '../base/tables/table.ts';
import { BILL } from './bills.ts';
import { chainCountOf, rowOfId, type Book } from './book.ts';
import { entriesOf } from './history.ts';
import type { Lines } from './lines.ts';
import { once } from './periods.ts';

/** An invalid line is kept for good, and warns until a later import replaces it or a person dismisses it. */
export type Resolution = 'unresolved' | 'replaced' | 'dismissed';

/** A cell of a row; empty if it could not be read. */
type CellOf = (row: number) => string | number;

/** The cells that name a line, and then the others. A bill gives no sequence, and its amount is an increment. */
function cellsOf({ node, day, cycle, seq, amount, increment, postingTime, bill }: Lines) {
  const [nodeOf, cycleOf] = [node, cycle].map((column) => {
    const textOf = once((code: number) => entryText(column, code).replace(/^'/, ''));
    return (row: number) => textOf(column.codes[row]);
  });
  const number = (value: number) => (value === BLANK || Number.isNaN(value) ? '' : value);
  const key: CellOf[] = [(row) => number(day[row]), nodeOf, cycleOf, (row) => (bill.codes[row] ? 0 : number(seq[row]))];
  const rest: CellOf[] = [
    (row) => number(postingTime[row]),
    (row) => cellText(isBlank(increment, row) ? amount : increment, row),
  ];
  return { key, all: [...key, ...rest] };
}

/** With fewer readable cells than this, too many lines would pass for its correction. */
const FEWEST_CELLS = 4;

/**
 * The cells in which a correction agrees with the line. If its name can be read, that is its name; or, since a
 * readable name may still be wrong, all cells but the node or the cycle. Otherwise it is every cell that can be read,
 * as it is for a bill's line, whose name the adjustments of later bills share.
 */
function likenessesOf(row: number, { key, all }: ReturnType<typeof cellsOf>, isBilled: boolean): CellOf[][] {
  const readable = all.filter((cell) => cell(row) !== '');
  if (!isBilled && readable.length === all.length) return [key, all.toSpliced(1, 1), all.toSpliced(2, 1)];
  if (!isBilled && key.every((cell) => readable.includes(cell))) return [key];
  return readable.length >= FEWEST_CELLS ? [readable] : [];
}

function replacedRows(book: Book, invalid: readonly number[]): Set<number> {
  const { lines, origins, starts } = book;
  const cells = cellsOf(lines);
  const entryOf = (row: number): number => origins[lines.origin[row]].imported.id;
  const isBilled = (row: number): boolean => origins[lines.origin[row]].origin.layout === BILL.name;
  const sought = invalid.flatMap((row) =>
    likenessesOf(row, cells, isBilled(row)).map((likeness) => ({ row, likeness })),
  );
  const kinds = Map.groupBy(sought, ({ likeness }) => likeness.map((cell) => cells.all.indexOf(cell)).join());
  const replaced = new Set<number>();
  for (const alike of kinds.values()) {
    const [{ likeness }] = alike;
    const textOf = (row: number): string => JSON.stringify(likeness.map((cell) => cell(row)));
    const waiting = Map.groupBy(alike, ({ row }) => textOf(row));
    const values = likeness.map((cell) => new Set(alike.map(({ row }) => cell(row))));
    for (let row = 0; row < starts[chainCountOf(book)]; row++) {
      if (!likeness.every((cell, place) => values[place].has(cell(row)))) continue;
      // One line corrects one line of a file, however many of them look like it.
      const earlier = (waiting.get(textOf(row)) ?? []).filter(
        (one) => entryOf(one.row) < entryOf(row) && !replaced.has(one.row),
      );
      for (const [first] of Map.groupBy(earlier, (one) => lines.origin[one.row]).values()) replaced.add(first.row);
    }
  }
  return replaced;
}

/** Each invalid line's row, and what has become of it. */
export const resolutionsOf = oncePer((book: Book): Map<number, Resolution> => {
  const first = book.starts[chainCountOf(book)];
  const invalid = Array.from({ length: book.state.length - first }, (_, place) => first + place);
  const dismissed = new Set(entriesOf(book.history, 'ledger.dismiss').flatMap(({ detail }) => detail.ids));
  const replaced = replacedRows(book, invalid);
  return new Map(
    invalid.map((row) => [
      row,
      dismissed.has(book.lines.id[row]) ? 'dismissed' : replaced.has(row) ? 'replaced' : 'unresolved',
    ]),
  );
});

export const unresolvedRows = (book: Book): number[] =>
  [...resolutionsOf(book)].flatMap(([row, resolution]) => (resolution === 'unresolved' ? row : []));

export const invalidLineAt = ({ lines, origins }: Book, row: number) => ({
  id: lines.id[row],
  file: originName(origins[lines.origin[row]].origin),
  line: lines.sourceLine[row],
  node: cellText(lines.node, row),
  fault: cellText(lines.fault, row),
});

/** Each id once, if all are of invalid lines that still warn. */
export function dismissible(book: Book, ids: readonly number[]): number[] {
  const stray = ids.find((id) => resolutionsOf(book).get(rowOfId(book, id)) !== 'unresolved');
  if (stray === undefined) return [...new Set(ids)];
  refuse({
    code: 'ledger.dismiss',
    cause: `Line ${stray} is not an invalid line that still warns.`,
    remedy: 'Nothing was dismissed. Look at the invalid lines again.',
  });
}
