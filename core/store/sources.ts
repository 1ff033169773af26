import { createHash } from 'node:crypto';
import { bytesOf, type SourceFile } from '../base/files/source-file.ts';
import { refuse } from '../base/problem.ts';
import { damagedWorkspace } from './store-errors.ts';
import type { Db } from './workspace.ts';

/** Keeps a file's bytes, once for each hash. */
export function saveSource(db: Db, { sha256, size, chunks, isPlain }: SourceFile): void {
  if (isPlain) throw new Error('A plain file must be compressed before it is stored.');
  if (db.prepare('INSERT OR IGNORE INTO sources VALUES (?, ?)').run(sha256, size).changes === 0) return;
  const insert = db.prepare('INSERT INTO source_chunks VALUES (?, ?, ?)');
  chunks.forEach((chunk, position) => insert.run(sha256, position, chunk));
}

export function loadSource(db: Db, { name, sha256, guide }: Pick<SourceFile, 'name' | 'sha256' | 'guide'>): SourceFile {
  const size = db.prepare<[string], number>('SELECT size FROM sources WHERE sha256 = ?').pluck().get(sha256);
  if (size === undefined) refuse(damagedWorkspace(db.name));
  const chunks = db
    .prepare<[string], Buffer>('SELECT bytes FROM source_chunks WHERE sha256 = ? ORDER BY position')
    .pluck()
    .all(sha256);
  return { name, sha256, size, chunks, guide };
}

export async function hashOfSource(db: Db, sha256: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const bytes of bytesOf(loadSource(db, { name: '', sha256 }))) hash.update(bytes);
  return hash.digest('hex');
}
