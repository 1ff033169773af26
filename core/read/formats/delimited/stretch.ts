import { startKernel, type Exported } from '../../../base/kernel.ts';
import type { TextBuilder } from '../../../base/tables/text-builder.ts';
import { CR, LF } from '../text-blocks.ts';

/** As in `kernels/scan/stretch.ts`. A stretch stays in the processor's cache until its cells are stored. */
export const STRETCH_BYTES = 2 ** 15;

type Places = 'text' | 'guards' | 'witnesses' | 'longestName' | 'codes' | 'entryBytes' | 'entryEnds';

interface Scanner extends Record<Places | 'end' | 'cellCount', Exported> {
  findStops(length: number, separator: number): void;
  seekLine(start: number): void;
  splitRows(start: number, width: number): number;
  codeCells(position: number, width: number, rows: number, isNumeric: boolean, dictionary: number): number;
  listCells(position: number, width: number, rows: number, isNumeric: boolean, firstCode: number): number;
}

/** What tells a plain data row from a line that needs judgement. */
export interface RowShape {
  separator: number;
  width: number;
  /** Cells that must start with visible ASCII for the row to be plainly data. */
  guards: number[];
  /** The cells that may show a row to be no header. */
  witnesses: number[];
  /** By its first byte, how long a cell may be and yet be a column's name. */
  longestName: Int32Array;
}

export interface SplitRows {
  count: number;
  /** Each of them has this many. */
  cellCount: number;
  /** The place in the block after them. */
  end: number;
}

/** One stretch of delimited text at a time, which `kernels/scan` splits into cells. */
export class Stretch {
  #filling: TextBuilder | undefined;
  readonly #kernel = startKernel<Scanner>('scan', {
    'known-texts': { codeOf: (from: number, to: number) => this.#filling?.codeOfBytes(this.#words, from, to) },
  });
  readonly #words: DataView = new DataView(this.#kernel.memory.buffer);
  readonly #bytes = new Uint8Array(this.#kernel.memory.buffer);
  readonly #codes = this.#integersAt('codes');
  readonly #entryEnds = this.#integersAt('entryEnds');
  readonly #entryBytes = this.#bytes.subarray(this.#kernel.entryBytes.value);
  #shape: RowShape | undefined;
  /** The block that the stretch is part of, and which part. */
  #block: Buffer | undefined;
  #start = 0;
  #end = 0;

  /** Splits the plain rows from `start`, up to the end of a stretch. */
  split(block: Buffer, start: number, shape: RowShape): SplitRows {
    const kernel = this.#kernel;
    // A stretch serves to its end, however often the general path takes a line from it.
    const serves = shape === this.#shape && block === this.#block && start < this.#end;
    if (!serves) this.#load(block, start, shape);
    const shift = kernel.text.value - this.#start;
    if (serves) kernel.seekLine(start + shift);
    const count = kernel.splitRows(start + shift, shape.width);
    return { count, cellCount: kernel.cellCount.value, end: kernel.end.value - shift };
  }

  /** Adds one column of the rows last split to its builder. */
  store(builder: TextBuilder, position: number, isNumeric: boolean, width: number, rows: number): void {
    if (builder.findsRepeats) {
      this.#filling = builder;
      const before = builder.lookups;
      builder.lookups = before + this.#kernel.codeCells(position, width, rows, isNumeric, builder.id);
      this.#filling = undefined;
    } else {
      const count = this.#kernel.listCells(position, width, rows, isNumeric, builder.entryCount);
      builder.addEntries(this.#entryBytes, this.#entryEnds, count);
    }
    builder.addCodes(this.#codes, rows);
  }

  #integersAt(place: Places): Int32Array {
    return new Int32Array(this.#kernel.memory.buffer, this.#kernel[place].value);
  }

  /** Takes as many whole lines from `start` as fit. */
  #load(block: Buffer, start: number, shape: RowShape): void {
    let end = Math.min(start + STRETCH_BYTES, block.length);
    while (end > start && block[end - 1] !== LF && (block[end - 1] !== CR || block[end] === LF)) end--;
    block.copy(this.#bytes, this.#kernel.text.value, start, end);
    this.#kernel.findStops(end - start, shape.separator);
    if (shape !== this.#shape) {
      this.#integersAt('guards').set([...shape.guards, -1]);
      this.#integersAt('witnesses').set([...shape.witnesses, -1]);
      this.#integersAt('longestName').set(shape.longestName);
    }
    this.#shape = shape;
    this.#block = block;
    this.#start = start;
    this.#end = end;
  }
}
