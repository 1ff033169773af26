import { codeOf, Refusal, type Problem } from '../base/problem.ts';
import { writerOf } from './writer-note.ts';

export const notAWorkspace = (file: string): Problem => ({
  code: 'workspace.foreign',
  file,
  cause: 'This is not a Tieout workspace.',
  remedy: 'Choose a .tieout file, or a new name. This one has not been touched.',
});

export const damagedWorkspace = (file: string): Problem => ({
  code: 'workspace.damaged',
  file,
  cause: 'This workspace is damaged.',
  remedy: 'Keep it as it is, and restore the latest backup under another name.',
});

/** What SQLite's or the decompressor's error means to the user, if it is about the file and not about Tieout. */
export function storeProblem(error: unknown, file: string): Problem | undefined {
  const code = codeOf(error);
  const problem = (name: string, cause: string, remedy: string): Problem => ({
    code: `workspace.${name}`,
    file,
    cause,
    remedy,
  });
  if (code === 'SQLITE_NOTADB') return notAWorkspace(file);
  if (/^(SQLITE_CORRUPT|ZSTD_error)/.test(code)) return damagedWorkspace(file);
  if (code.startsWith('SQLITE_BUSY')) {
    const holder = writerOf(file) ?? 'another program';
    return problem('busy', `This workspace is held by ${holder}.`, 'Let that finish, then try again.');
  }
  if (code === 'SQLITE_FULL') {
    return problem('full', 'The disk is full. Nothing was stored.', 'Free some space, then try again.');
  }
  if (/^SQLITE_(READONLY|CANTOPEN|PERM)/.test(code)) {
    return problem(
      'readOnly',
      'Tieout cannot write to this workspace or its folder. Nothing was stored.',
      'Check the permissions, or copy the workspace to a folder of your own.',
    );
  }
  if (code.startsWith('SQLITE_IOERR')) {
    return problem(
      'disk',
      'The disk reported an error. Nothing was stored.',
      'Check the disk and its free space, then try again.',
    );
  }
  return undefined;
}

export function refuseStoreError(error: unknown, file: string): never {
  const problem = storeProblem(error, file);
  throw problem ? new Refusal(problem) : error;
}
