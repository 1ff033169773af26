import { LIMITS } from '../../../base/limits.ts';
import type { Problem } from '../../../base/problem.ts';
import { keptText } from '../kept-text.ts';
import type { Row } from '../../rows/raw-table.ts';
import Papa from 'papaparse';

export const unclosedQuote = (file: string, line: number): Problem => ({
  code: 'import.quote',
  file,
  line,
  cause: `A quote opens here and is never closed (a cell may hold at most ${LIMITS.cellBytes / 2 ** 20} MiB).`,
  remedy: 'Close the quote or remove it. A quote inside a quoted cell is written twice.',
});

/**
 * Turns lines into rows. Lines are given one at a time, because a file may mix line ends and papaparse knows only one
 * kind, and because each row must know the line that an editor shows.
 */
export class LineSplitter {
  readonly #separator: string;
  readonly #parser: Papa.Parser;
  readonly #quotedCells: RegExp;
  #open = '';
  /** The line on which a quoted cell that is still open began; 0 if none is. */
  openSince = 0;
  /** The open quote has run into another cell's, or past the limit, so it will never close. */
  isHopeless = false;

  constructor(separator: string) {
    this.#separator = separator;
    // No real line end is special here: inside quotes it is text, and outside them it was taken off.
    this.#parser = new Papa.Parser({ delimiter: separator, newline: '\n' });
    const [inside, cellEnd] = ['[^"]*(?:""[^"]*)*', `(?=[${separator}]|$)`];
    this.#quotedCells = new RegExp(
      `(?<=^|[${separator}]) *(?:="${inside}" *${cellEnd}|"(${inside})(?:"(?!")([^${separator}]*)|$))`,
      'g',
    );
  }

  /** Takes a line with its line end, and gives the row that it completes, if it does. */
  push(text: string, line: number): Row | undefined {
    const body = text.slice(0, text.endsWith('\r\n') ? -2 : -1);
    if (this.openSince === 0 && !body.includes('"')) return { cells: body.split(this.#separator), line };
    // A line of a cell that goes on has its quotes in pairs. Parsing again for each would take quadratic time.
    if (this.openSince === 0 || body.replaceAll('""', '').includes('"')) {
      const row = this.#parse(this.#open + body, this.openSince || line);
      if (row) {
        this.#open = '';
        this.openSince = 0;
        return row;
      }
    }
    this.#open += text;
    this.openSince ||= line;
    this.isHopeless ||= this.#open.length > 2 * LIMITS.cellBytes;
    return undefined;
  }

  /** Rewrites a cell with quotes, as people and exports write them, in the strict form that papaparse reads. */
  #strict(written: string, inside: string | undefined, after = ''): string {
    const cell = written.trimStart();
    if (inside !== undefined && after.trim() === '') return cell.slice(0, cell.length - after.length);
    // A quote beside a separator, or on another line, belongs to another cell: this one was never closed.
    const edges = inside?.replaceAll(' ', '') ?? '';
    if (/[\r\n]/.test(edges) || edges.startsWith(this.#separator) || edges.endsWith(this.#separator)) return cell;
    return `"${cell.replaceAll('"', '""')}"`;
  }

  #parse(record: string, line: number): Row | undefined {
    const strict = record.replace(this.#quotedCells, (written, inside, after) => this.#strict(written, inside, after));
    const { data, errors } = this.#parser.parse(strict, 0, false) as Papa.ParseResult<string[]>;
    if (errors.length === 0 && data.length === 1) return { cells: data[0].map(keptText), line };
    if (errors.length > 0 && errors.every(({ code }) => code === 'MissingQuotes')) return undefined;
    if (this.openSince === 0) return { cells: data[0], line, fault: 'a quote stands in the middle of a quoted cell' };
    this.isHopeless = true;
    return undefined;
  }
}
