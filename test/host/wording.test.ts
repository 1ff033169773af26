import { globSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { outcomeOf } from '../../core/app/host/outcome.ts';
import { ADVICE, forWindow } from '../../core/base/problem.ts';
import { bureau } from '../bureau.ts';

const OF_THE_COMMAND_LINE = /(?<!=)[ "'`(]--[a-z]{2}(?![a-z]*\.[a-z])|["`]tieout [a-z]|=FILE|open it in the window/;

it('no message of the core names an option or a command, but through ADVICE', () => {
  const naming = globSync('core/**/*.ts')
    .filter((path) => !path.endsWith('problem.ts'))
    .flatMap((path) =>
      readFileSync(path, 'utf8')
        .split('\n')
        .map((line) => `${path}: ${line.trim()}`),
    )
    .filter((line) => !/^\S+ (?:\/[/*]|\*)/.test(line) && OF_THE_COMMAND_LINE.test(line));
  expect(naming).toEqual([]);
});

it('all advice has words for the window', () => {
  expect(Object.values(ADVICE).filter((words) => !OF_THE_COMMAND_LINE.test(words))).toEqual([]);
  expect(
    Object.values(ADVICE)
      .map(forWindow)
      .filter((words) => OF_THE_COMMAND_LINE.test(words)),
  ).toEqual([]);
});

it('the window gets its own words for a stored warning and for a refusal', async () => {
  const { call, file } = bureau();
  const path = file('a.csv', ['operating_day,charge_code,amount', '6/1/2026,E,1']);
  const files = ['expected', 'iso'].map((source) => ({ source, path }));
  await call('runs.reconcile', { model: 'statement', files });
  const { output } = await outcomeOf(() => call('runs.list', {}));
  expect(output[0].warnings).toEqual([expect.stringContaining('Say which under Dates')]);
  expect((await call('runs.list', {}))[0].warnings).toEqual([expect.stringContaining('--date-order')]);
  const { problem } = await outcomeOf(() => call('runs.reconcile', { model: 'statement', files: files.slice(1) }));
  expect(problem.remedy).toBe('Add a file, and choose that source for it.');
});
