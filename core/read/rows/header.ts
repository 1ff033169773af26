import { closest, distance } from 'fastest-levenshtein';
import { LIMITS, pastLimit } from '../../base/limits.ts';
import { quoted, refuse, type Problem } from '../../base/problem.ts';
import type { Header, Need, Row } from './raw-table.ts';
import { hasTrailerLabel } from './trailers.ts';

export const headerKey = (header: string): string =>
  header
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_\-()[\]<>]/g, '');

const isFilled = (cell: string): boolean => cell.trim() !== '';

const filledCount = (cells: readonly string[]): number =>
  cells.reduce((count, cell) => count + Number(isFilled(cell)), 0);

/** The number of cells up to the last that is not empty. */
export const widthOf = (cells: readonly string[]): number => cells.findLastIndex(isFilled) + 1;

/** Scrapers write a header with no separators, as `<Create date><Node identifier><1><2>`. */
export function untagged(cells: string[]): string[] {
  const text = cells[0].trim();
  const isTagged = text.length < 2 ** 16 && /^(?:<[^<>/=]+>\s*){3,}$/.test(text) && widthOf(cells) === 1;
  return isTagged
    ? text
        .slice(1, -1)
        .split(/>\s*</)
        .map((cell) => cell.trim())
    : cells;
}

function headerCells(row: Row, file: string): string[] {
  if (widthOf(row.cells) > LIMITS.columns) pastLimit('columns', file, row.line);
  return row.cells.slice(0, widthOf(row.cells)).map((cell) => cell.trim());
}

/** The refusal for a header that lacks some columns. */
export function schemaDrift(file: string, row: Row, missing: readonly Need[], needs: readonly Need[]): Problem {
  const found = row.cells.filter(isFilled).map((cell) => cell.trim());
  const taken = new Set(needs.flatMap((need) => need.headers.map(headerKey)));
  const spare = found.filter((cell) => !taken.has(headerKey(cell))).map((cell) => cell.slice(0, 200));
  const wanted = missing.map(({ headers: [header] }) => {
    const nearest = spare.length === 0 ? '' : closest(header, spare);
    const isNear =
      spare.length > 0 &&
      distance(headerKey(header), headerKey(nearest)) < 0.8 * Math.max(header.length, nearest.length);
    return isNear ? `${quoted(header)} (nearest: ${quoted(nearest)})` : quoted(header);
  });
  const shown = found.slice(0, 40).map(quoted).join(', ') + (found.length > 40 ? ', ...' : '');
  return {
    code: 'import.column',
    file,
    line: row.line,
    cause: `There is no column ${wanted.join(', ')}. The headers found are ${shown}.`,
    remedy: 'Rename the column in the file, or give the field that header in the model.',
  };
}

export const twoColumns = (
  file: string,
  line: number | undefined,
  columns: readonly string[],
  need: Need,
): Problem => ({
  code: 'import.twoColumns',
  file,
  line,
  cause: `The columns ${columns.slice(0, 5).map(quoted).join(' and ')} both fit the field ${quoted(need.name)}.`,
  remedy: 'Remove or rename one of them, or name the one to read in the model.',
});

/** Looks for the first row that has the needed columns, and remembers the nearest miss. */
export class HeaderSearch {
  readonly #layouts: readonly Need[][];
  readonly #file: string;
  #nearest: { row: Row; needs: Need[]; missing: Need[]; score: number } | undefined;

  constructor(layouts: readonly Need[][], file: string) {
    this.#layouts = layouts;
    this.#file = file;
  }

  /** The header, if this row is one. */
  offer(row: Row): Header | undefined {
    const filled = filledCount(row.cells);
    if (filled === 0) return undefined;
    const keys = row.cells.slice(0, widthOf(row.cells)).map(headerKey);
    for (const [layout, needs] of this.#layouts.entries()) {
      const places = needs.map((need) => {
        const accepted = need.headers.map(headerKey);
        return keys.flatMap((key, position) => (key !== '' && accepted.includes(key) ? [position] : []));
      });
      const missing = needs.filter((need, index) => need.required && places[index].length === 0);
      const found = places.filter((positions) => positions.length > 0).length;
      if (missing.length === 0 && found > 0) return this.#accept(row, layout, places);
      // A row of data has numbers such as 1 and 12 too, so only words show that a row was meant as the header.
      const named = places.filter((positions) => positions.some((at) => /\p{L}/u.test(keys[at]))).length;
      const score = named * LIMITS.columns + Math.min(filled, LIMITS.columns - 1);
      if (score > (this.#nearest?.score ?? 0)) {
        this.#nearest = { row, needs, missing: missing.length > 0 ? missing : needs, score };
      }
    }
    return undefined;
  }

  /** Why no row that was offered is the header. */
  failure(): Problem {
    const nearest = this.#nearest;
    return nearest ? schemaDrift(this.#file, nearest.row, nearest.missing, nearest.needs) : emptyFile(this.#file);
  }

  #accept(row: Row, layout: number, places: number[][]): Header {
    const cells = headerCells(row, this.#file);
    const needs = this.#layouts[layout];
    const twice = places.findIndex((positions) => positions.length > 1);
    if (twice >= 0)
      refuse(
        twoColumns(
          this.#file,
          row.line,
          places[twice].map((at) => cells[at]),
          needs[twice],
        ),
      );
    return {
      cells,
      line: row.line,
      length: row.cells.length,
      layout,
      needs,
      positions: places.map((positions) => positions[0] ?? -1),
      titles: [],
    };
  }
}

export const emptyFile = (file: string): Problem => ({
  code: 'import.empty',
  file,
  cause: 'The file is empty.',
  remedy: 'Fetch it again. A day with no rows still needs its header line.',
});

/** A header with a need for each of its columns. `identifies` says which of them every data row fills. */
export function everyColumn(row: Row, file: string, identifies = (_position: number): boolean => false): Header {
  const cells = headerCells(row, file);
  const needs = cells.map((name, position) => ({
    name,
    headers: [name],
    required: false,
    identifies: identifies(position),
    numeric: false,
  }));
  const positions = cells.map((_, position) => position);
  return { cells, line: row.line, length: row.cells.length, layout: 0, needs, positions, titles: [] };
}

export const ROWS_TO_GUESS_FROM = 50;

/** With no columns named: the first of a table's opening rows that is as full as most. */
export function guessHeader(opening: readonly Row[], file: string): Header | undefined {
  const counts = opening.map((row) => filledCount(row.cells));
  const sorted = counts.filter((count) => count > 0).sort((a, b) => a - b);
  // Title lines may outnumber the rows of a short table, so what counts is the fullest that two rows are.
  const usual = Math.max(sorted[sorted.length >> 1], sorted.at(-2) ?? 0);
  // A header may leave a column or two unnamed, and a title line is much shorter than that.
  const least = Math.min(usual, Math.max(3, usual * 0.75));
  const lacksOnlyCorner = ({ cells }: Row, index: number): boolean =>
    counts[index] === usual - 1 &&
    widthOf(cells) === usual &&
    !isFilled(cells[0]) &&
    isFilled(opening.find((_, later) => later > index && counts[later] > 0)?.cells[0] ?? '');
  const at = opening.findIndex((row, index) => counts[index] >= least || lacksOnlyCorner(row, index));
  if (at < 0) return undefined;
  const data = opening.filter((row, index) => index > at && counts[index] > 0 && !hasTrailerLabel(row.cells));
  const holdsKeys = (position: number): boolean =>
    data.length > 0 && data.every(({ cells }) => /\p{L}|\d[-/]\d/u.test(cells[position] ?? ''));
  return everyColumn(opening[at], file, holdsKeys);
}

export const withTitles = (header: Header, opening: readonly Row[]): Header => ({
  ...header,
  titles: opening
    .filter(({ line, cells }) => line < header.line && cells.some(isFilled))
    .map(({ cells }) =>
      cells
        .filter(isFilled)
        .map((cell) => cell.trim())
        .join(' '),
    ),
});
