import { codeOf, messageOf, refuse } from '../problem.ts';

const NO_PERMISSION = ['You do not have permission to use it.', 'Check its permissions, or choose another place.'];

const EXPLANATIONS: Record<string, string[] | undefined> = {
  ENOENT: ['There is no such file or folder.', 'Check the name and the folder.'],
  ENOTDIR: ['Part of this path is a file, not a folder.', 'Check the name and the folder.'],
  EEXIST: ['Part of this path is a file, not a folder.', 'Choose another name.'],
  EISDIR: ['This is a folder, not a file.', 'Name a file.'],
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EBUSY: ['Another program has it open.', 'Close it there, then try again.'],
  EROFS: ['The folder is read-only.', 'Choose another place.'],
  EDQUOT: ['Your share of the disk is used up.', 'Free some space, then try again.'],
  EFBIG: ['The disk does not allow a file of this size.', 'Choose another place.'],
  ENOSPC: ['The disk is full.', 'Free some space, then try again.'],
};

/** Turns the operating system's error about a path into a refusal. Any other error is thrown on. */
export function refuseFileError(error: unknown, path: string, action: 'read' | 'write'): never {
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  const [why, remedy] = EXPLANATIONS[codeOf(error)] ?? [messageOf(error), 'Check the disk, then try again.'];
  refuse({ code: `file.${action}`, file: path, cause: `Tieout cannot ${action} this. ${why}`, remedy });
}
