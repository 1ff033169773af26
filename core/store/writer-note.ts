import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';

/** SQLite's lock does not say whose it is, so the writer leaves a note beside the workspace while it holds it. */

const noteFor = (workspace: string): string => `${workspace}-writer`;

export function withWriterNote<T>(workspace: string, user: string, work: () => T): T {
  try {
    writeFileSync(noteFor(workspace), `${user} on ${hostname()} (process ${process.pid})`);
  } catch {
    // A full or read-only disk is for the write itself to report.
    return work();
  }
  try {
    return work();
  } finally {
    rmSync(noteFor(workspace), { force: true });
  }
}

export function writerOf(workspace: string): string | undefined {
  try {
    return readFileSync(noteFor(workspace), 'utf8') || undefined;
  } catch {
    return undefined;
  }
}
