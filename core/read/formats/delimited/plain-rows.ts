import type { RowCollector } from '../../rows/row-collector.ts';
import { Stretch, type RowShape } from './stretch.ts';

let sharedStretch: Stretch | undefined;

/**
 * The fast path in front of papaparse: it takes ordinary data rows from bytes to columns without making a string.
 * It stops at any line that needs judgement, and a property test holds it equal to the general path.
 */
export class PlainRows {
  /** How many rows the last call of `take` took. */
  taken = 0;
  readonly #collector: RowCollector;
  readonly #shape: RowShape;
  readonly #stretch = (sharedStretch ??= new Stretch());

  constructor(collector: RowCollector, separator: string) {
    const { anchors, targets, header, laterHeaders } = collector;
    this.#collector = collector;
    this.#shape = {
      separator: separator.charCodeAt(0),
      width: header.cells.length,
      guards: anchors.length > 0 ? anchors : [targets[0].position],
      // Numbers come first, as they nearly always do show a row to be no header.
      witnesses: targets.toSorted((a, b) => Number(b.numeric) - Number(a.numeric)).map(({ position }) => position),
      longestName: laterHeaders.longestName,
    };
  }

  /** Takes the plain rows from `start`, which is on `line`, up to the end of a stretch. Gives the place after them. */
  take(block: Buffer, start: number, line: number): number {
    const { count, cellCount, end } = this.#stretch.split(block, start, this.#shape);
    if ((this.taken = count) === 0) return start;
    this.#collector.endRows(line, count, cellCount);
    for (const { position, numeric, builder } of this.#collector.targets)
      this.#stretch.store(builder, position, numeric, this.#shape.width, count);
    return end;
  }
}
