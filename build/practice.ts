import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { ROOT } from './run.ts';

/**
 * Fills an empty folder with what the manual's examples take for granted: `tieout` and `samples`. Some examples
 * cannot be undone, so the workspace and the data folder are inside it too.
 */
export function practiceIn(folder: string): { cwd: string; env: NodeJS.ProcessEnv } {
  cpSync(join(ROOT, 'assets/samples'), join(folder, 'samples'), { recursive: true });
  const bin = join(folder, '.bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'tieout'), '#!/bin/sh\nexec node "$TIEOUT_PROGRAM" "$@"\n', { mode: 0o755 });
  const env = {
    ...process.env,
    PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    TIEOUT_PROGRAM: join(ROOT, 'build/tieout.cjs'),
    TIEOUT_WORKSPACE: join(folder, 'practice.tieout'),
    TIEOUT_DATA: join(folder, '.data'),
  };
  return { cwd: folder, env };
}
