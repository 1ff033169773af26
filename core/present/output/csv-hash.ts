import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { Column } from '../../base/tables/column.ts';
import { threadCount } from '../../base/threads/pool.ts';
import { startWorker } from '../../base/threads/start.ts';
import { blocksOf, csvPieces, headerLine, type Block } from './csv.ts';
import { lineCountOf, type Sheet } from './sheet.ts';

/** What the hash worker is sent: the header, the blocks, then null. It answers each, and the last with the hash. */
export type HashInput = string | Block | null;

const LEAST_LINES_FOR_A_THREAD = 200_000;
/** Enough to keep the worker busy while this thread does other work, and few enough to cost little memory. */
const BLOCKS_AHEAD = 2;

function buffersOf(column: Column): ArrayBuffer[] {
  if (column.kind === 'wide') return buffersOf(column.text);
  const arrays =
    column.kind === 'text'
      ? [column.codes, column.bytes, column.offsets]
      : [column.kind === 'decimal' ? column.units : column.values];
  return arrays.map(({ buffer }) => buffer as ArrayBuffer);
}

/** This thread puts the cells in order while another spells and hashes the ones before. */
async function hashOnTwoThreads(sheet: Sheet): Promise<string> {
  const worker = startWorker('hash');
  const answers = on(worker, 'message');
  const send = (input: HashInput, moved: ArrayBuffer[] = []): void => worker.postMessage(input, moved);
  // What was picked for a block alone can be moved. Its dictionaries may be the table's own.
  const kept = new Set(sheet.columns.flatMap(({ data }) => buffersOf(data)));
  try {
    send(headerLine(sheet));
    let unanswered = 1;
    for (const block of blocksOf(sheet)) {
      const picked = block.columns.flatMap(({ data }) => buffersOf(data)).filter((buffer) => !kept.has(buffer));
      send(block, picked);
      for (unanswered++; unanswered > BLOCKS_AHEAD; unanswered--) await answers.next();
    }
    send(null);
    for (; unanswered > 0; unanswered--) await answers.next();
    return (await answers.next()).value?.[0];
  } finally {
    void worker.terminate();
  }
}

/** The SHA-256 of a sheet's CSV, which is never held whole. */
export async function csvHash(sheet: Sheet): Promise<string> {
  if (lineCountOf(sheet) >= LEAST_LINES_FOR_A_THREAD && threadCount() > 1) return hashOnTwoThreads(sheet);
  const hash = createHash('sha256');
  for (const piece of csvPieces(sheet)) {
    hash.update(piece);
    // Compression on other threads needs this one to hand it the next chunk.
    await setImmediate();
  }
  return hash.digest('hex');
}
