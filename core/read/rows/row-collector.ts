import { LIMITS, pastLimit } from '../../base/limits.ts';
import { refuse } from '../../base/problem.ts';
import { IntList, joined } from '../../base/tables/arrays.ts';
import { joinTexts } from '../../base/tables/reshape.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import { tooLong } from './row-lengths.ts';
import { untagged, widthOf } from './header.ts';
import { LaterHeaders, movedColumns } from './later-headers.ts';
import { packText } from './packed-number.ts';
import type { Header, RawRows, Row } from './raw-table.ts';
import { isTrailer } from './trailers.ts';

const LEFT_OUT_SHOWN = 3;

/** Gathers the rows under a header into columns, leaving out what is not data. Every format ends here. */
export class RowCollector {
  readonly header: Header;
  /** For each need that the file has: its place in a row, and its cells so far. */
  readonly targets: { position: number; numeric: boolean; builder: TextBuilder }[];
  /** Places of the cells that every data row fills. A row that fills them all is neither empty nor a total. */
  readonly anchors: number[];
  readonly laterHeaders: LaterHeaders;
  readonly #file: string;
  readonly #quotesOnly: boolean;
  readonly #lengths = new IntList();
  readonly #lines: IntList;
  readonly #faults: TextBuilder;
  readonly #leftOut: RawRows['leftOut'] = { count: 0, first: [] };
  readonly #neededWidth: number;
  #rowsJudged = 0;
  #lastLength = 0;

  /** With `quotesOnly`, the rows are wanted only to be shown, and a header with moved columns is one of them. */
  constructor(header: Header, file: string, { expectedRows = 16, quotesOnly = false }) {
    this.laterHeaders = new LaterHeaders(header);
    this.#quotesOnly = quotesOnly;
    this.header = header;
    this.#file = file;
    const found = header.needs
      .map((need, index) => ({ ...need, position: header.positions[index] }))
      .filter(({ position }) => position >= 0);
    this.targets = found.map(({ position, numeric }) => ({
      position,
      numeric,
      builder: new TextBuilder(expectedRows),
    }));
    this.anchors = found.filter((need) => need.identifies).map(({ position }) => position);
    this.#neededWidth = Math.max(0, ...found.filter((need) => need.required).map(({ position }) => position + 1));
    this.#lines = new IntList(expectedRows);
    this.#faults = new TextBuilder(expectedRows);
  }

  add({ cells, line, fault }: Row): void {
    // Lines that are not data count too, or a small archive of nothing but line ends would take hours.
    if (++this.#rowsJudged > LIMITS.rows) pastLimit('rows', this.#file, line);
    for (const cell of cells) {
      if (cell.length * 3 > LIMITS.cellBytes && Buffer.byteLength(cell) > LIMITS.cellBytes)
        pastLimit('cellBytes', this.#file, line);
    }
    const width = widthOf(cells);
    if (width === 0) return;
    const headerKind = this.laterHeaders.kindOf(width === 1 ? untagged(cells) : cells);
    if (headerKind === 'same') return;
    if (headerKind === 'moved' && !this.#quotesOnly) refuse(movedColumns(this.#file, line, this.header.line));
    if (isTrailer(cells, this.anchors)) {
      const text = cells.filter((cell) => cell.trim() !== '').join(' ');
      if (this.#leftOut.count++ < LEFT_OUT_SHOWN) this.#leftOut.first.push({ line, text });
      return;
    }
    for (const { position, numeric, builder } of this.targets) {
      const cell = cells[position] ?? '';
      builder.addCode((numeric && packText(cell)) || builder.codeOf(cell));
    }
    this.endRow(line, cells.length, this.#faults.codeOf(fault ?? this.#shapeFault(width, cells.length)));
  }

  /** Ends a row whose cells were added straight to the `targets`. */
  endRow(line: number, cellCount: number, faultCode = 0): void {
    this.#noteRows(line, 1, cellCount);
    this.#lines.push(line);
    this.#faults.addCode(faultCode);
  }

  /** Ends rows with no fault, on consecutive lines from `line`. */
  endRows(line: number, count: number, cellCount: number): void {
    this.#noteRows(line, count, cellCount);
    this.#lines.pushRange(line, count);
    this.#faults.addBlanks(count);
  }

  #noteRows(line: number, count: number, cellCount: number): void {
    const room = LIMITS.rows - this.#lines.length;
    if (count > room) pastLimit('rows', this.#file, line + room);
    if (cellCount === this.#lastLength) return;
    this.#lengths.push(this.#lines.length);
    this.#lengths.push((this.#lastLength = cellCount));
  }

  finish(): RawRows {
    let next = 0;
    return {
      columns: this.header.positions.map((position) =>
        position < 0 ? undefined : this.targets[next++].builder.finish(),
      ),
      lines: this.#lines.view(),
      faults: this.#faults.finish(),
      lengths: this.#lengths.view(),
      leftOut: this.#leftOut,
    };
  }

  #shapeFault(width: number, length: number): string {
    const expected = this.header.cells.length;
    if (width > expected) return tooLong(width, 'the header', expected);
    return length < this.#neededWidth ? `the row stops after ${length} of ${expected} cells` : '';
  }
}

/** The rows of a table that was read in parts, each of which counted its lines from 1. */
export function joinParts(parts: readonly (RawRows & { lineCount: number })[]): RawRows {
  const leftOut: RawRows['leftOut'] = { count: 0, first: [] };
  let [linesBefore, rowsBefore] = [0, 0];
  for (const { lines, lengths, lineCount, leftOut: own } of parts) {
    for (let row = 0; row < lines.length; row++) lines[row] += linesBefore;
    for (let at = 0; at < lengths.length; at += 2) lengths[at] += rowsBefore;
    rowsBefore += lines.length;
    leftOut.count += own.count;
    for (const { line, text } of own.first) {
      if (leftOut.first.length < LEFT_OUT_SHOWN) leftOut.first.push({ line: line + linesBefore, text });
    }
    linesBefore += lineCount;
  }
  return {
    columns: parts[0].columns.map(
      (first, need) => first && joinTexts(parts.flatMap((part) => part.columns[need] ?? [])),
    ),
    lines: joined(parts.map((part) => part.lines)),
    faults: joinTexts(parts.map((part) => part.faults)),
    lengths: joined(parts.map((part) => part.lengths)),
    endsInRow: parts.at(-1)?.endsInRow,
    leftOut,
  };
}
