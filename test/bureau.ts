import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { onTestFinished } from 'vitest';
import { Core } from '../core/app/execute.ts';

/** A folder and a workspace of the test's own, with the core in this thread. */
export function bureau() {
  const folder = mkdtempSync(join(tmpdir(), 'tieout-'));
  const workspacePath = join(folder, 'desk.tieout');
  const core = new Core({ workspacePath, credentials: { user: 'analyst1' }, grants: 'any' });
  onTestFinished(() => {
    core.close();
    rmSync(folder, { recursive: true });
  });
  const path = (name: string) => join(folder, name);
  const rows = (name: string) => Papa.parse<string[]>(readFileSync(path(name), 'utf8').trim(), { delimiter: ',' }).data;
  return {
    core,
    call: core.call,
    workspacePath,
    path,
    file(name: string, content: string[] | string | Uint8Array) {
      writeFileSync(path(name), Array.isArray(content) ? `${content.join('\r\n')}\r\n` : content);
      return path(name);
    },
    /** A CSV file's rows, without its header. */
    read: (name: string) => rows(name).slice(1),
    /** A CSV file's rows, by its headers. */
    records(name: string) {
      const [header, ...body] = rows(name);
      return body.map((cells) => Object.fromEntries(header.map((title, place) => [title, cells[place]])));
    },
  };
}

/** The problem with which a command is refused. */
export const refusalOf = (work: Promise<unknown>) =>
  work.then(
    () => Promise.reject(new Error('It was not refused.')),
    (error) => error.problem ?? Promise.reject(error),
  );
