import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { dataFolder, defaultWorkspace } from './defaults.ts';

/** Small conveniences, kept as JSON in the user's data folder. Losing one must never stop the work. */

const MOST_RECENT = 12;

export function readPreference(name: string): unknown {
  try {
    return JSON.parse(readFileSync(join(dataFolder(), `${name}.json`), 'utf8'));
  } catch {
    return undefined;
  }
}

export function writePreference(name: string, value: unknown): void {
  const path = join(dataFolder(), `${name}.json`);
  try {
    mkdirSync(dataFolder(), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, JSON.stringify(value));
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // The data folder may be read-only or full.
  }
}

/** The workspaces that a window has had open, latest first. */
export function recentWorkspaces(): string[] {
  const stored = readPreference('recent');
  return Array.isArray(stored) ? stored.filter((path) => typeof path === 'string') : [];
}

export function rememberWorkspace(path: string): void {
  writePreference('recent', [...new Set([path, ...recentWorkspaces()])].slice(0, MOST_RECENT));
}

/** The workspace that a window starts with: the one named, else the one last open. */
export function startingWorkspace(named: string | undefined): string {
  const path = resolve(
    named ?? (process.env.TIEOUT_WORKSPACE || recentWorkspaces().find(existsSync) || defaultWorkspace()),
  );
  rememberWorkspace(path);
  return path;
}
