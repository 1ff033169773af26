import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Core } from '../../core/app/execute.ts';
import { seeded } from '../seed.ts';
import { bill, inboxDesk, trade, trades } from './desk.ts';

const CLI = join(import.meta.dirname, '../../dist/node/cli.js');
const DAYS = [10, 11, 12, 15, 16, 17];

async function backlog() {
  const desk = await inboxDesk();
  await desk.rule('bills', 'bill*.csv', { kind: 'ledger' });
  desk.drop('bill.csv', bill(100));
  for (const day of DAYS)
    for (const name of ['book', 'confirms_a']) desk.drop(`${name}_202606${day}.csv`, trades(trade(day)));
  async function expectEachOnce() {
    expect(await desk.sweep()).toEqual({});
    expect(await desk.dates()).toEqual(DAYS.map((day) => `2026-06-${day}`));
    expect(await desk.call('inbox.taken', {})).toHaveLength(2 * DAYS.length + 1);
    expect([(await desk.call('ledger.balance', {})).posted, await desk.problems()]).toEqual(['100.00', []]);
  }
  return { ...desk, expectEachOnce };
}

test('two desks that sweep one workspace take each file once', async () => {
  const { workspacePath, call, expectEachOnce } = await backlog();
  const other = new Core({ workspacePath, credentials: { user: 'analyst2' }, grants: 'any' });
  onTestFinished(() => other.close());
  const reports = await Promise.all([call('inbox.run', {}), other.call('inbox.run', {})]);
  expect(reports.flatMap(({ taken }) => taken)).toHaveLength(2 * DAYS.length + 1);
  await expectEachOnce();
});

test('sweeps that are killed at random moments take each file once', async () => {
  const { workspacePath, sweep, expectEachOnce, call } = await backlog();
  const signals = [];
  const head = async () => (await call('workspace.info', {})).head;
  for (const pause of await fc.sample(fc.nat(25), seeded(4))) {
    const before = await head();
    const child = spawn(process.execPath, [CLI, '--workspace', workspacePath, 'inbox', 'run'], { stdio: 'ignore' });
    const ended = once(child, 'exit');
    while (child.exitCode === null && (await head()) === before) await new Promise((wake) => setTimeout(wake, 5));
    await new Promise((wake) => setTimeout(wake, pause));
    child.kill('SIGKILL');
    signals.push((await ended)[1]);
  }
  expect(signals).toContain('SIGKILL');
  await sweep();
  await expectEachOnce();
});

test('a file that grows between being listed and being read waits', async () => {
  const { core, drop, path, sweep, parties } = await inboxDesk();
  drop('book_20260616.csv', trades(trade(1)));
  drop('confirms_a_20260616.csv', trades(trade(1), trade(2)));
  const onProgress = () => appendFileSync(path('in/book_20260616.csv'), trade(2));
  const { taken, waiting } = await core.execute('inbox.run', {}, { onProgress });
  expect([taken, waiting.length]).toEqual([[], 2]);
  expect([(await sweep({ settle: 0 })).taken.length, await parties()]).toEqual([2, []]);
});
