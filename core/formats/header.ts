import { closest } from 'fastest-levenshtein';
import { LIMITS, pastLimit } from '../limits.ts';
import { quoted, refuse, type Problem } from '../problem.ts';
import type { Header, Need, Row } from './raw-table.ts';

export const headerKey = (header: string): string =>
  header
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_\-()[\]]/g, '');

const isFilled = (cell: string): boolean => cell.trim() !== '';

export const filledCount = (cells: readonly string[]): number =>
  cells.reduce((count, cell) => count + Number(isFilled(cell)), 0);

/** The number of cells up to the last that is not empty. */
export const widthOf = (cells: readonly string[]): number => cells.findLastIndex(isFilled) + 1;

function headerCells(row: Row, file: string): string[] {
  if (widthOf(row.cells) > LIMITS.columns) pastLimit('columns', file, row.line);
  return row.cells.slice(0, widthOf(row.cells)).map((cell) => cell.trim());
}

/** The refusal for a header that lacks some columns. */
export function schemaDrift(file: string, row: Row, missing: readonly Need[], needs: readonly Need[]): Problem {
  const found = row.cells.filter(isFilled).map((cell) => cell.trim());
  const taken = new Set(needs.flatMap((need) => need.headers.map(headerKey)));
  const spare = found.filter((cell) => !taken.has(headerKey(cell))).map((cell) => cell.slice(0, 200));
  const wanted = missing.map(({ headers: [header] }) =>
    spare.length === 0 ? quoted(header) : `${quoted(header)} (nearest: ${quoted(closest(header, spare))})`,
  );
  const shown = found.slice(0, 40).map(quoted).join(', ') + (found.length > 40 ? ', ...' : '');
  return {
    code: 'import.column',
    file,
    line: row.line,
    cause: `There is no column ${wanted.join(', ')}. The headers found are ${shown}.`,
    remedy: 'Rename the column in the file, or give the field that header in the model.',
  };
}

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
    const keys = row.cells.map(headerKey);
    for (const [layout, needs] of this.#layouts.entries()) {
      const places = needs.map((need) => {
        const accepted = need.headers.map(headerKey);
        return keys.flatMap((key, position) => (key !== '' && accepted.includes(key) ? [position] : []));
      });
      const missing = needs.filter((need, index) => need.required && places[index].length === 0);
      const found = places.filter((positions) => positions.length > 0).length;
      if (missing.length === 0 && found > 0) return this.#accept(row, layout, places);
      const score = found * LIMITS.columns + Math.min(filled, LIMITS.columns - 1);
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
    if (twice >= 0) {
      refuse({
        code: 'import.twoColumns',
        file: this.#file,
        line: row.line,
        cause: `The columns ${places[twice].map((at) => quoted(cells[at])).join(' and ')} both fit the field ${quoted(needs[twice].name)}.`,
        remedy: 'Remove or rename one of them.',
      });
    }
    return { cells, line: row.line, layout, needs, positions: places.map((positions) => positions[0] ?? -1) };
  }
}

export const emptyFile = (file: string): Problem => ({
  code: 'import.empty',
  file,
  cause: 'The file is empty.',
  remedy: 'Fetch it again. A day with no rows still needs its header line.',
});

/** With no columns named: the first of a table's opening rows that is as full as most, with a need for each column. */
export function guessHeader(opening: readonly Row[], file: string): Header | undefined {
  const counts = opening.map((row) => filledCount(row.cells));
  const sorted = counts.filter((count) => count > 0).sort((a, b) => a - b);
  const usual = sorted[sorted.length >> 1];
  // A header may leave a column or two unnamed, and a title line is much shorter than that.
  const row = opening.find((_, index) => counts[index] >= Math.min(usual, Math.max(3, usual * 0.75)));
  if (!row) return undefined;
  const cells = headerCells(row, file);
  const needs = cells.map((name) => ({ name, headers: [name], required: false, identifies: false, numeric: false }));
  return { cells, line: row.line, layout: 0, needs, positions: cells.map((_, position) => position) };
}
