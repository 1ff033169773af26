import { globSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ROOT } from './run.ts';
import { isStale } from './sources.cjs';

const OPTIONS = ['-O3', '--debug', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='];

/** Compiles each folder of `kernels/` to WebAssembly. The compiler checks their types too. */
export async function compileKernels(): Promise<void> {
  mkdirSync(join(ROOT, 'dist/kernels'), { recursive: true });
  for (const entry of globSync('kernels/*/index.ts', { cwd: ROOT })) {
    const built = join(ROOT, `dist/kernels/${basename(dirname(entry))}.wasm`);
    if (!isStale(built, [dirname(entry), 'build/kernels.ts', 'package-lock.json'])) continue;
    const asc = await import('assemblyscript/asc');
    const { error } = await asc.main([entry, '--baseDir', ROOT, '--outFile', built, ...OPTIONS], {
      stderr: process.stderr,
    });
    if (error) throw error;
  }
}
