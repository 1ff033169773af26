import { userInfo } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';

export const dataFolder = (): string => process.env.TIEOUT_DATA || envPaths('tieout', { suffix: '' }).data;

export const defaultWorkspace = (): string => process.env.TIEOUT_WORKSPACE || join(dataFolder(), 'desk.tieout');

export function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no entry in the system's list.
    return 'unknown';
  }
}
