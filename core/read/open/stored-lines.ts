import type { SourceFile } from '../../base/files/source-file.ts';
import { refuse } from '../../base/problem.ts';
import { loadSource } from '../../store/sources.ts';
import type { Db } from '../../store/workspace.ts';
import { Unpacker, type Member } from '../formats/members.ts';
import { linesApart } from './lines-apart.ts';
import { linesOfFile, type Citation, type SourceLines } from './source-lines.ts';

function loaderOf(db: Db, { sha256, name = sha256.slice(0, 12), guide }: Citation): () => SourceFile {
  if (!db.prepare('SELECT 1 FROM sources WHERE sha256 = ?').get(sha256)) {
    const cause = 'This workspace does not hold that file.';
    refuse({ code: 'source.unknown', file: name, cause, remedy: 'Open the workspace in which it was imported.' });
  }
  return () => loadSource(db, { name, sha256, guide });
}

/** Lines of plain text are only counted, and a PDF is parsed in a worker of its own. */
const NEED_NO_WORKER: (string | undefined)[] = ['delimited', 'pdf'];

/** The original lines of cited rows, from the workspace alone. */
export const sourceLines = async (db: Db, cited: Citation, lines: Iterable<number>): Promise<SourceLines> =>
  (NEED_NO_WORKER.includes(cited.format) ? linesOfFile : linesApart)(cited, lines, loaderOf(db, cited));

/** A cited PDF, out of any archive that it came in. */
export async function storedPdf(db: Db, cited: Citation): Promise<Member> {
  for await (const member of new Unpacker(loaderOf(db, cited)(), undefined).members())
    if (member.name === cited.member && member.format === 'pdf') return member;
  refuse({ code: 'source.member', file: cited.name, cause: 'It is not a PDF.', remedy: 'Name one that a run read.' });
}
