import { refuse } from '../../base/problem.ts';
import { loadSource } from '../../store/sources.ts';
import type { Db } from '../../store/workspace.ts';
import { linesOfFile, type Citation, type SourceLines } from './source-lines.ts';

/** The original lines of cited rows, from the workspace alone. */
export async function sourceLines(db: Db, cited: Citation, lines: Iterable<number>): Promise<SourceLines> {
  const { sha256, name = sha256.slice(0, 12) } = cited;
  if (!db.prepare('SELECT 1 FROM sources WHERE sha256 = ?').get(sha256)) {
    const cause = 'This workspace does not hold that file.';
    refuse({ code: 'source.unknown', file: name, cause, remedy: 'Open the workspace in which it was imported.' });
  }
  return linesOfFile(cited, lines, () => loadSource(db, { name, sha256 }));
}
