import { wordsOf } from '../../base/tables/text-builder.ts';
import { batch, BATCH_LINES, type Cells } from './csv-cells.ts';

/** Lines are built side by side, a column at a time, in at most about this many bytes. */
const DRAFT_BYTES = 2 ** 17;
const PIECE_BYTES = 2 ** 18;
const LF = 10;
const { rows, ends } = batch;

/** Neighbouring columns that take the same row for each line. */
export interface Band {
  cells: Cells[];
  rows: Int32Array;
}

/** Moves drafted lines, which start `stride` bytes apart from `start`, up against each other. Gives their end. */
function closeUp(out: Uint8Array, start: number, stride: number, count: number): number {
  let at = start;
  for (let n = 0, from = start; n < count; n++, from += stride) {
    out.copyWithin(at, from, ends[n]);
    ends[n] = at += ends[n] - from;
    out[at - 1] = LF;
  }
  return at;
}

/** The bands' lines, in pieces. Each is overwritten by the next. `lineEnds` is filled with the place after each line. */
export function* linePieces(bands: readonly Band[], lineEnds?: Uint32Array): Generator<Uint8Array> {
  const total = bands[0].rows.length;
  const stride = bands.flatMap(({ cells }) => cells).reduce((sum, { width }) => sum + width, 0);
  const most = Math.min(BATCH_LINES, total, Math.ceil(DRAFT_BYTES / stride));
  const out = new Uint8Array(Math.min(PIECE_BYTES, total * stride) + most * stride);
  const words = wordsOf(out);
  for (let first = 0, at = 0, given = 0; first < total; first += most) {
    const count = Math.min(most, total - first);
    for (let n = 0; n < count; n++) ends[n] = at + n * stride;
    for (const band of bands) {
      rows.set(band.rows.subarray(first, first + count));
      for (const cells of band.cells) cells.write(count, words);
    }
    at = closeUp(out, at, stride, count);
    if (lineEnds) for (let n = 0; n < count; n++) lineEnds[first + n] = given + ends[n];
    if (at < PIECE_BYTES && first + count < total) continue;
    yield out.subarray(0, at);
    given += at;
    at = 0;
  }
}
