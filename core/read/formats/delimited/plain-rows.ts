import type { RowCollector } from '../../rows/row-collector.ts';
import {
  isLongerThan,
  lastCellCount,
  seekLine,
  splitLine,
  startStretch,
  startsVisibly,
  storeNumbers,
  storeTexts,
} from './stretch.ts';

/**
 * The fast path in front of papaparse: it takes ordinary data rows from bytes to columns without making a string.
 * It stops at any line that needs judgement, and a property test holds it equal to the general path.
 * All readers on a thread share one stretch, so a reader must finish its block before it waits.
 */
export class PlainRows {
  /** How many rows the last call of `take` took. */
  taken = 0;
  readonly #collector: RowCollector;
  readonly #separator: number;
  readonly #width: number;
  /** Cells that must start with visible ASCII for the row to be plainly data. */
  readonly #guards: number[];
  /** The cells that may show a row to be no header. Numbers come first, as they nearly always do show it. */
  readonly #witnesses: number[];
  /** Where the stretch is. */
  #block: Buffer | undefined;
  #start = 0;
  #length = 0;

  constructor(collector: RowCollector, separator: string) {
    const { anchors, targets, header } = collector;
    this.#collector = collector;
    this.#separator = separator.charCodeAt(0);
    this.#width = header.cells.length;
    this.#guards = anchors.length > 0 ? anchors : [targets[0].position];
    this.#witnesses = targets.toSorted((a, b) => Number(b.numeric) - Number(a.numeric)).map(({ position }) => position);
  }

  /** Takes the plain rows from `start`, which is on `line`, up to the end of a stretch. Gives the place after them. */
  take(block: Buffer, start: number, line: number): number {
    // A stretch serves to its end, however often the general path takes a line from it.
    if (block === this.#block && start < this.#start + this.#length) seekLine(start - this.#start);
    else [this.#block, this.#start, this.#length] = [block, start, startStretch(block, start, this.#separator)];
    const end = this.#splitRows(start - this.#start, line);
    if (this.taken === 0) return start;
    // A column at a time, since its cells are alike and the processor then foresees each step.
    for (const { position, numeric, builder } of this.#collector.targets)
      (numeric ? storeNumbers : storeTexts)(builder, position, this.#width, this.taken);
    return this.#start + end;
  }

  #splitRows(start: number, line: number): number {
    const width = this.#width;
    let rows = 0;
    let at = start;
    for (; at < this.#length; rows++) {
      const next = splitLine(at, rows * width, width, this.#separator);
      if (next < 0 || !this.#isData(rows * width)) break;
      this.#collector.endRow(line + rows, lastCellCount());
      at = next;
    }
    this.taken = rows;
    return at;
  }

  #isData(first: number): boolean {
    const guards = this.#guards;
    for (let i = 0; i < guards.length; i++) if (!startsVisibly(first + guards[i])) return false;
    const witnesses = this.#witnesses;
    const { longestName } = this.#collector.laterHeaders;
    for (let i = 0; i < witnesses.length; i++) if (isLongerThan(first + witnesses[i], longestName)) return true;
    return false;
  }
}
