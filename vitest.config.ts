import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Many tests wait on a process or a window, so even two cores take two at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Files share their worker's modules, so a test puts back any global that it changes.
    isolate: false,
    // Threads started from source would otherwise each strip its types and compile it again.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/compiled') },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
