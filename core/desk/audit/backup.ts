import { codeOf, refuse } from '../../base/problem.ts';
import { refuseStoreError } from '../../store/store-errors.ts';
import { Workspace } from '../../store/workspace.ts';
import { verify } from './verify.ts';

/** Copies the workspace as of one moment to `temporary`, and refuses a copy that is not fit to replace `out`. */
export async function backUp(
  workspace: Workspace,
  { temporary, out }: { temporary: string; out: string },
  progress: (step: string, share: number) => void,
): Promise<void> {
  const db = workspace.stored('back up');
  progress('Copying the workspace', 0.1);
  try {
    db.prepare('VACUUM INTO ?').run(temporary);
  } catch (error) {
    const isAboutCopy = /^SQLITE_(FULL|CANTOPEN|IOERR_WRITE)/.test(codeOf(error));
    refuseStoreError(error, isAboutCopy ? out : workspace.path);
  }
  const copy = new Workspace(temporary);
  const { problems } = await verify(copy.db, { hashesOnly: true }, (_, share) =>
    progress('Checking the copy', 0.4 + share * 0.6),
  ).finally(() => copy.close());
  if (problems.length === 0) return;
  refuse({
    code: 'workspace.damaged',
    file: workspace.path,
    cause: `This workspace is damaged, so no backup was made or replaced. ${problems[0].text}`,
    remedy: 'Keep it as it is, verify it to see all that differs, and restore the latest backup under another name.',
  });
}
