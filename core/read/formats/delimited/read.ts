import { setImmediate } from 'node:timers/promises';
import { bytesOf, type SourceFile } from '../../../base/files/source-file.ts';
import { LIMITS, pastLimit } from '../../../base/limits.ts';
import { refuse, Refusal } from '../../../base/problem.ts';
import { onThread, threadCount } from '../../../base/threads/pool.ts';
import { emptyFile, everyColumn } from '../../rows/header.ts';
import type { RawRows, RawTable, ReadRequest } from '../../rows/raw-table.ts';
import { joinParts } from '../../rows/row-collector.ts';
import { decoderFor, LF, textBlocks, type Bytes } from '../text-blocks.ts';
import { findDialect, type Dialect } from './dialect.ts';
import { scan, type Scanned, type ScanOptions } from './scan.ts';

const tableOf = (
  { columns, lines, faults, lengths, endsInRow, leftOut }: RawRows,
  { header, separator }: Dialect,
): RawTable => ({
  columns,
  lines,
  faults,
  lengths,
  endsInRow,
  leftOut,
  header,
  separator,
  member: '',
  format: 'delimited',
  warnings: [],
});

function dialectFor(block: Buffer, { layouts, whole }: ReadRequest, file: string): Dialect {
  const dialect = findDialect(block, layouts, file);
  return whole ? { ...dialect, header: everyColumn(dialect.header, file) } : dialect;
}

async function* startingWith(first: Buffer, rest: AsyncIterable<Buffer, boolean>): AsyncGenerator<Buffer, boolean> {
  yield first;
  return yield* rest;
}

/** Reads a stream of delimited text on this thread. `file` names it in messages. */
export async function readDelimited(
  bytes: Bytes,
  request: ReadRequest,
  file: string,
  expectedBytes = 0,
): Promise<RawTable> {
  const blocks = textBlocks(bytes, request.encoding, file);
  const first = await blocks.next();
  if (first.done) refuse(emptyFile(file));
  const dialect = dialectFor(first.value, request, file);
  return tableOf(
    await scan(startingWith(first.value, blocks), { ...dialect, file, startsFile: true, expectedBytes }),
    dialect,
  );
}

export interface Part extends ScanOptions, Pick<SourceFile, 'chunks' | 'isPlain'> {
  endsFile: boolean;
}

/** Scans some of a file's chunks. Undefined if they do not end at a line end, and so cannot be read alone. */
export async function scanPart(part: Part): Promise<Scanned | undefined> {
  let lastByte: number | undefined;
  async function* bytes(): Bytes {
    for await (const chunk of bytesOf({ ...part, size: Infinity })) {
      lastByte = chunk.at(-1);
      yield chunk;
    }
  }
  const scanned = await scan(textBlocks(bytes(), undefined, part.file), part);
  return part.endsFile || lastByte === LF ? scanned : undefined;
}

/** Below this, starting a thread costs more than it saves. */
const LEAST_CHUNKS_A_PART = 2;
/** The chunks that this thread scans while the others start. */
const HEAD_START = 1;

async function readInParts(file: SourceFile, request: ReadRequest, partCount: number): Promise<RawTable | undefined> {
  const first = await textBlocks(bytesOf(file), undefined, file.name).next();
  if (first.done) return undefined;
  const dialect = dialectFor(first.value, request, file.name);
  const edge = (part: number): number =>
    part && HEAD_START + Math.floor(((file.chunks.length - HEAD_START) * part) / partCount);
  const scans = Array.from({ length: partCount }, (_, part) => {
    const chunks = file.chunks.slice(edge(part), edge(part + 1));
    const expectedBytes = (file.size * chunks.length) / (file.chunks.length - 1);
    const place = { startsFile: part === 0, endsFile: part === partCount - 1 };
    const task = { ...dialect, ...place, file: file.name, chunks, isPlain: file.isPlain, expectedBytes };
    // This thread would only wait, so it takes a part too, once any other files are handed out.
    return part === 0 ? setImmediate(task).then(scanPart) : onThread<Scanned | undefined>('scan', task);
  });
  // A cut inside a quoted cell shows as an unclosed quote in the part before it. That, like any refusal, is left to one
  // thread, which knows the true line.
  const parts = await Promise.all(scans).catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
  if (!parts?.every((part) => part !== undefined)) return undefined;
  if (parts.reduce((rows, part) => rows + part.lines.length, 0) > LIMITS.rows) pastLimit('rows', file.name);
  return tableOf(joinParts(parts), dialect);
}

/** Reads a file of delimited text, sharing a large one among threads. The result does not depend on their number. */
export async function readDelimitedFile(file: SourceFile, request: ReadRequest): Promise<RawTable> {
  const partCount = Math.min(
    request.onOneThread ? 1 : threadCount(),
    Math.floor(file.chunks.length / LEAST_CHUNKS_A_PART),
  );
  const canSplit = partCount > 1 && decoderFor(request.encoding, file.name).encoding === 'utf-8';
  const table = canSplit ? await readInParts(file, request, partCount) : undefined;
  return table ?? readDelimited(bytesOf(file), request, file.name, file.size);
}
