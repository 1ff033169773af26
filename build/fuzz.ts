import { randomInt } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { refuse } from '../core/base/problem.ts';
import { ROOT, runNode } from './run.ts';

/** `npm run fuzz -- [--seed N] [--times N] [WORD…]`: the property tests whose paths hold a word, on a fresh seed. */
export function fuzz(args: string[]): void {
  const { values, positionals: words } = parseArgs({
    args,
    allowPositionals: true,
    options: { seed: { type: 'string', default: String(randomInt(1e6)) }, times: { type: 'string', default: '10' } },
  });
  const { seed, times } = values;
  if (!/^\d+$/.test(seed) || !/^[1-9]\d*$/.test(times))
    refuse({
      code: 'fuzz.usage',
      cause: '--seed and --times take whole numbers.',
      remedy: 'Try --seed 42 --times 10.',
    });
  const files = globSync('test/**/*.test.ts', { cwd: ROOT })
    .filter((file) => readFileSync(join(ROOT, file), 'utf8').includes("/seed.ts'"))
    .filter((file) => words.length === 0 || words.some((word) => file.includes(word)));
  if (files.length === 0)
    refuse({
      code: 'fuzz.usage',
      cause: `No property test has ${words.join(' or ')} in its path.`,
      remedy: 'Name part of a path, such as matching.',
    });

  const repeat = `To repeat this: npm run fuzz -- ${['--seed', seed, '--times', times, ...words].join(' ')}`;
  console.log(repeat);
  process.on('exit', () => console.log(repeat));
  Object.assign(process.env, { TIEOUT_SEED: seed, TIEOUT_TIMES: times });
  runNode('node_modules/vitest/vitest.mjs', 'run', '--testTimeout=0', ...files);
}
