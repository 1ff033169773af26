import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { onThread } from '../../base/threads/pool.ts';
import { isWorthSharing, shared, sharedCopy } from '../../base/threads/shared.ts';
import { blockCountOf, blockSpeller, csvPieces, headerOf } from './csv.ts';
import { lineCountOf, type Sheet } from './sheet.ts';

/** Two threads take a sheet's blocks, one from each end, until they meet. The one at the front hashes them all. */
export interface HashTask {
  sheet: Sheet;
  /** The number of blocks that neither has taken. */
  untaken: Int32Array;
  /** Brings the pieces of each block that was taken from the back. */
  port: MessagePort;
}

const takesBlock = (untaken: Int32Array): boolean => Atomics.sub(untaken, 0, 1) > 0;

export async function hashFromFront({ sheet, untaken, port }: HashTask): Promise<string> {
  const hash = createHash('sha256').update(headerOf(sheet));
  const spell = blockSpeller(sheet);
  let block = 0;
  while (takesBlock(untaken)) for (const piece of spell(block++)) hash.update(piece);
  const later: Uint8Array[][] = [];
  for (const messages = on(port, 'message', { close: ['close'] }); block < blockCountOf(sheet); block++)
    later.unshift((await messages.next()).value?.[0]);
  for (const piece of later.flat()) hash.update(piece);
  return hash.digest('hex');
}

/** What this thread spells waits in memory until its turn, so it takes only part of the blocks. */
const MOST_SHARE_FROM_BACK = 0.4;

async function hashOnTwoThreads(sheet: Sheet, otherWork: Promise<unknown>): Promise<string> {
  const count = blockCountOf(sheet);
  const untaken = new Int32Array(new SharedArrayBuffer(4)).fill(count);
  const { port1: own, port2: port } = new MessageChannel();
  const spellFromBack = (): void => {
    const spell = blockSpeller(sheet);
    for (let block = count - 1; block >= count * (1 - MOST_SHARE_FROM_BACK) && takesBlock(untaken); block--)
      own.postMessage(Array.from(spell(block), sharedCopy));
  };
  try {
    const hashing = onThread<string>('hash', { sheet, untaken, port } satisfies HashTask, [port]);
    const [hash] = await Promise.all([hashing, otherWork.then(spellFromBack)]);
    return hash;
  } finally {
    own.close();
  }
}

function hashHere(sheet: Sheet): string {
  const hash = createHash('sha256');
  for (const piece of csvPieces(sheet)) hash.update(piece);
  return hash.digest('hex');
}

/**
 * The SHA-256 of each sheet's CSV. Long ones start on another thread at once. This thread sees to `otherWork` first,
 * then to the short ones, and then helps.
 */
export function csvHashes(
  sheets: readonly Sheet[],
  otherWork: Promise<unknown> = Promise.resolve(),
): Promise<string[]> {
  const isLong = (sheet: Sheet): boolean => isWorthSharing(lineCountOf(sheet));
  const shortHashes = otherWork.then(() => sheets.map((sheet) => (isLong(sheet) ? '' : hashHere(sheet))));
  const copies = new Map<unknown, unknown>();
  return Promise.all(
    sheets.map(async (sheet, index) =>
      isLong(sheet) ? hashOnTwoThreads(shared(sheet, copies), shortHashes) : (await shortHashes)[index],
    ),
  );
}
