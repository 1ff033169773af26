import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { onThread, threadCount } from '../../base/threads/pool.ts';
import { shared } from '../../base/threads/shared.ts';
import { csvPieces } from './csv.ts';
import { lineCountOf, type Sheet } from './sheet.ts';

const LEAST_LINES_FOR_A_THREAD = 200_000;

export function hashHere(sheet: Sheet): string {
  const hash = createHash('sha256');
  for (const piece of csvPieces(sheet)) hash.update(piece);
  return hash.digest('hex');
}

/**
 * The SHA-256 of each sheet's CSV, which is never held whole. The longest, if it is long, goes to another thread at
 * once. The others wait until the caller has started the rest of its work.
 */
export function csvHashes(sheets: readonly Sheet[]): Promise<string[]> {
  const longest = sheets.reduce((a, b) => (lineCountOf(b) > lineCountOf(a) ? b : a));
  const getsThread = lineCountOf(longest) >= LEAST_LINES_FOR_A_THREAD && threadCount() > 1;
  return Promise.all(
    sheets.map((sheet) =>
      sheet === longest && getsThread ? onThread<string>('hash', shared(sheet)) : setImmediate(sheet).then(hashHere),
    ),
  );
}
