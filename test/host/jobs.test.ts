import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { Host } from '../../core/app/host/host.ts';
import { Folder, RECONCILE, ROOT } from '../safety/folder.ts';

/** The host of a window, on the built workers. `onEvent` hears of a job's progress, and gets its worker. */
function hostOn(folder, { onEvent = () => {}, limits = {} } = {}) {
  const workers = {};
  const host = new Host({
    workspacePath: folder.workspace,
    user: 'analyst1',
    onEvent: (event) => onEvent(event, workers.job),
    start: (name, options) =>
      (workers[name] = new Worker(join(ROOT, `dist/node/${name}-worker.js`), {
        ...options,
        resourceLimits: limits[name],
      })),
  });
  onTestFinished(() => host.close());
  const files = [
    { source: 'internal', path: folder.path('ours.csv') },
    { source: 'external', path: folder.path('theirs.csv') },
  ];
  host.grant(
    'read',
    files.map(({ path }) => path),
  );
  host.grant('write', [folder.root]);
  const call = (name, input = {}) => host.call({ id: crypto.randomUUID(), name, input });
  return {
    host,
    workers,
    call,
    reconcile: (more) => call('runs.reconcile', { model: 'trades', files, date: '2026-06-01', ...more }),
    runs: async () => (await call('runs.list')).output.length,
  };
}

test('Cancel at any step stores nothing and leaves no file, or comes too late and the run is whole', async () => {
  using folder = new Folder(2000);
  let eventsLeft;
  const window = hostOn(folder, {
    onEvent: ({ id }) => eventsLeft-- === 0 && queueMicrotask(() => window.host.cancel(id)),
  });
  let cancelled = 0;
  for (; ; cancelled++) {
    eventsLeft = cancelled;
    const { problem } = await window.reconcile({ out: folder.root });
    if (!problem) break;
    expect([problem.code, await window.runs()]).toEqual(['job.cancelled', 0]);
    expect(folder.names().filter((name) => !name.startsWith('desk.'))).toEqual(['ours.csv', 'theirs.csv']);
  }
  expect(cancelled).toBeGreaterThan(1);
  expect([await window.runs(), (await folder.call('audit.verify')).ok]).toEqual([1, true]);
  expect(folder.names()).toContain('lineage.csv');
});

test('a job that dies is reported, and the next one works', async () => {
  using folder = new Folder(2000);
  let isDoomed = true;
  const window = hostOn(folder, { onEvent: (_event, worker) => isDoomed && worker.terminate() });
  expect((await window.reconcile()).problem.cause).toBe('The work stopped unexpectedly. Nothing was stored.');
  isDoomed = false;
  expect((await window.reconcile()).output.run).toBe(1);
});

test('a job that runs out of memory is reported, and the next one works', async () => {
  using folder = new Folder();
  const limits = { job: { maxOldGenerationSizeMb: 4, maxYoungGenerationSizeMb: 1 } };
  const window = hostOn(folder, { limits });
  expect((await window.reconcile()).problem.cause).toBe('The work ran out of memory. Nothing was stored.');
  limits.job = {};
  expect((await window.reconcile()).output.run).toBe(1);
});

test('when the resident worker dies, what it was asked is answered, and another takes its place', async () => {
  using folder = new Folder();
  const window = hostOn(folder);
  const asked = window.call('runs.list');
  await window.workers.resident.terminate();
  expect((await asked).problem.code).toBe('worker.stopped');
  expect((await window.reconcile()).output.run).toBe(1);
});

test('the window and scheduled jobs write at once, while a backup is made', async () => {
  using folder = new Folder(1000);
  const window = hostOn(folder);
  await window.reconcile();
  const [backup, ...written] = await Promise.all([
    folder.must(['backup', '--out', 'copy.tieout']),
    ...[1, 2].map(() => folder.must(RECONCILE)),
    ...[1, 2].map(() => window.reconcile().then(({ output, problem }) => output ?? problem)),
  ]);
  expect(written.map((summary) => summary.run ?? summary).sort()).toEqual([2, 3, 4, 5]);
  expect([await window.runs(), (await folder.call('audit.verify')).ok]).toEqual([5, true]);
  expect((await folder.must(['verify', '--workspace', backup.path])).ok).toBe(true);
});
