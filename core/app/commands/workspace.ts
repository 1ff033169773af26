import { existsSync, statSync } from 'node:fs';
import { basename, dirname, resolve, sep } from 'node:path';
import * as z from 'zod';
import { accountsAreOn } from '../../store/accounts/authorize.ts';
import { dataFolder, loginName } from '../user-data/defaults.ts';
import { recentWorkspaces, rememberWorkspace } from '../user-data/preferences.ts';
import { refuse } from '../../base/problem.ts';
import { auditHead } from '../../store/audit.ts';
import { refuseStoreError } from '../../store/store-errors.ts';
import { Workspace } from '../../store/workspace.ts';
import { VERSION } from '../../base/version.ts';
import { query, type Context } from '../../store/command.ts';
import { nothing, path } from '../../base/inputs.ts';

const nameOf = (file: string): string => basename(file, '.tieout');

/** The demo, and workspaces made from a browser, lie in Tieout's own folder, where no dialog is needed. */
const isInDataFolder = (file: string): boolean =>
  resolve(file).startsWith(resolve(dataFolder()) + sep) && file.endsWith('.tieout');

/** Moves the session to another workspace, but only once that has proved usable. */
function switchTo({ session }: Context, file: string, prove: (workspace: Workspace) => unknown): { path: string } {
  const workspace = new Workspace(resolve(file));
  try {
    prove(workspace);
  } catch (error) {
    refuseStoreError(error, file);
  } finally {
    workspace.close();
  }
  if (session.workspacePath !== workspace.path) session.credentials = { user: loginName() };
  session.workspacePath = workspace.path;
  rememberWorkspace(workspace.path);
  return { path: workspace.path };
}

export const commands = {
  info: query({
    input: nothing,
    run: ({ session, workspace }) =>
      workspace.read((db) => ({
        path: session.workspacePath,
        name: nameOf(session.workspacePath),
        user: session.credentials.user,
        accountsOn: accountsAreOn(db),
        signedIn: session.credentials.key !== undefined,
        /** The newest audit entry's id. It moves with every change, whoever makes it; 0 in an empty workspace. */
        head: auditHead(db).id,
      })),
  }),

  about: query({ input: nothing, run: () => ({ version: VERSION, dataFolder: dataFolder() }) }),

  recent: query({
    input: nothing,
    run: () =>
      recentWorkspaces()
        .filter(existsSync)
        .map((file) => {
          const { size, mtime } = statSync(file);
          return { path: file, name: nameOf(file), folder: dirname(file), size, changedAt: mtime.toISOString() };
        }),
  }),

  open: query({
    input: z.strictObject({ path }),
    run(context, input) {
      if (!isInDataFolder(input.path) && !recentWorkspaces().includes(input.path)) {
        context.files.allow(input.path, 'read');
      }
      if (!existsSync(input.path)) {
        refuse({
          code: 'workspace.missing',
          file: input.path,
          cause: 'There is no such workspace.',
          remedy: 'If it is on a network drive, connect that. If it was moved, open it from its new place.',
        });
      }
      return switchTo(context, input.path, (workspace) => auditHead(workspace.db));
    },
  }),

  create: query({
    input: z.strictObject({ path }),
    run(context, input) {
      if (!isInDataFolder(input.path)) context.files.allow(input.path, 'write');
      if (existsSync(input.path)) {
        refuse({
          code: 'workspace.exists',
          file: input.path,
          cause: 'A file of this name exists, and a new workspace never replaces one.',
          remedy: 'Choose another name, or open that file.',
        });
      }
      return switchTo(context, input.path, (workspace) => workspace.write(() => undefined));
    },
  }),

  backup: query({
    input: z.strictObject({ out: path }),
    long: true,
    async run({ workspace, files, progress }, { out }) {
      const temporary = files.reserve(out);
      const { backUp } = await import('../../desk/audit/backup.ts');
      await backUp(workspace, { temporary, out }, progress);
      return { path: resolve(out), size: statSync(temporary).size };
    },
  }),

  /** Only the desktop shell can lay out a page, so the window brings the bytes here to be saved like any output. */
  savePdf: query({
    input: z.strictObject({ out: path, bytes: z.instanceof(Uint8Array) }),
    run: ({ files }, { out, bytes }) => files.write(out, bytes),
  }),
};
