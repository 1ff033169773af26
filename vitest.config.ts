import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

/** A mock does not reach a module that an earlier file has loaded. */
const MOCKING = ['test/breaks/{histories,retirement}.test.ts'];

export default defineConfig({
  test: {
    projects: [
      // Files share their worker's modules, so a test puts back any global that it changes.
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: 'alone', include: MOCKING } },
    ],
    // Many tests wait on a process or a window, so even two cores take two at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Threads started from source would otherwise each strip its types and compile it again.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/compiled') },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
