import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';

const root = join(import.meta.dirname, '..');
const workers = readdirSync(join(root, 'core/workers')).filter((file) => file.endsWith('-worker.ts'));

rmSync(join(root, 'dist/node'), { recursive: true, force: true });
await build({
  cwd: root,
  input: {
    cli: 'cli/main.ts',
    ...Object.fromEntries(workers.map((file) => [basename(file, '.ts'), `core/workers/${file}`])),
  },
  platform: 'node',
  external: ['better-sqlite3', 'electron'],
  // One flat folder, so that every chunk finds the workers beside itself.
  output: { dir: 'dist/node', format: 'esm', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
});
