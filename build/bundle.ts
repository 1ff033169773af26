import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'rolldown';
import { compileKernels } from './kernels.ts';
import { licenceText, noteLicences } from './licences.ts';
import { ROOT } from './run.ts';
import { BUILT } from './set-up.ts';

/** Each file costs a start about half a millisecond, so what is nearly always loaded together is one chunk. */
const CHUNKS = [
  { name: 'base', test: /core.base.(?!inputs|shown|place|values.decimal)/ },
  { name: 'reading', test: /core.read.(?:rows|fields|formats.delimited)/ },
];

async function bundleNode(): Promise<void> {
  const workers = readdirSync(join(ROOT, 'core/app/workers')).filter((file) => file.endsWith('-worker.ts'));
  const common = {
    cwd: ROOT,
    platform: 'node' as const,
    external: ['better-sqlite3', 'electron'],
    plugins: [noteLicences],
  };
  rmSync(join(ROOT, 'dist/node'), { recursive: true, force: true });
  await build({
    ...common,
    input: {
      cli: 'cli/main.ts',
      electron: 'electron/main.ts',
      utility: 'electron/utility.ts',
      ...Object.fromEntries(workers.map((file) => [basename(file, '.ts'), `core/app/workers/${file}`])),
    },
    // One flat folder, so that every chunk finds the workers beside itself.
    output: {
      dir: 'dist/node',
      format: 'esm',
      entryFileNames: '[name].js',
      chunkFileNames: '[name]-[hash].js',
      codeSplitting: { groups: CHUNKS },
    },
  });
  // A sandboxed preload script must be one CommonJS file.
  await build({ ...common, input: 'electron/preload.ts', output: { file: 'dist/node/preload.cjs', format: 'cjs' } });
}

async function bundleRenderer(): Promise<void> {
  const vite = await import('vite');
  await vite.build({
    configFile: false,
    root: join(ROOT, 'renderer'),
    publicDir: join(ROOT, 'assets/icons'),
    logLevel: 'warn',
    plugins: [noteLicences],
    build: {
      outDir: join(ROOT, 'dist/renderer'),
      emptyOutDir: true,
      assetsDir: '',
      target: 'es2024',
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      // The pages come from the local disk, where a large chunk costs little.
      chunkSizeWarningLimit: 2000,
      // React's "use client" marks mean nothing without a server, and timings nothing to a user's first start.
      rolldownOptions: { checks: { moduleLevelDirective: false, bundlerTimings: false } },
    },
  });
}

rmSync(BUILT, { force: true });
await compileKernels();
if (process.argv.includes('--node')) {
  await bundleNode();
} else {
  await Promise.all([bundleNode(), bundleRenderer()]);
  writeFileSync(BUILT, licenceText());
}
