import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A small file that the program in its name wrote. */
export const fixture = (name: string) => readFileSync(join(import.meta.dirname, '../fixtures/formats', name));
