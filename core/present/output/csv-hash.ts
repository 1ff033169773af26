import { createHash } from 'node:crypto';
import { onThread } from '../../base/threads/pool.ts';
import { isWorthSharing, shared } from '../../base/threads/shared.ts';
import { csvPieces } from './csv.ts';
import { lineCountOf, type Sheet } from './sheet.ts';

export function csvHash(sheet: Sheet): string {
  const hash = createHash('sha256');
  for (const piece of csvPieces(sheet)) hash.update(piece);
  return hash.digest('hex');
}

/** The SHA-256 of each sheet's CSV. Long ones start on another thread at once. This thread sees to `otherWork` first. */
export function csvHashes(
  sheets: readonly Sheet[],
  otherWork: Promise<unknown> = Promise.resolve(),
): Promise<string[]> {
  const copies = new Map<unknown, unknown>();
  return Promise.all(
    sheets.map((sheet) =>
      isWorthSharing(lineCountOf(sheet))
        ? onThread<string>('hash', shared(sheet, copies))
        : otherWork.then(() => csvHash(sheet)),
    ),
  );
}
