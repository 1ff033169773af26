import { createHash } from 'node:crypto';
import { parentPort } from 'node:worker_threads';
import type { HashInput } from '../../present/output/csv-hash.ts';
import { blockPieces } from '../../present/output/csv.ts';

const hash = createHash('sha256');

parentPort?.on('message', (input: HashInput) => {
  if (typeof input === 'string') hash.update(input);
  else if (input) for (const piece of blockPieces(input)) hash.update(piece);
  parentPort?.postMessage(input === null ? hash.digest('hex') : undefined);
});
