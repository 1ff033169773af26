import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSourceFile } from '../core/base/files/source-file.ts';

/** Some text, as if it had been read from a file of that name. */
export function sourceFileOf(name: string, content: string | Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), 'tieout-'));
  writeFileSync(join(folder, name), content);
  return readSourceFile(join(folder, name)).finally(() => rmSync(folder, { recursive: true }));
}
