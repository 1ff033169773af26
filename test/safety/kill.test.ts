import { copyFileSync, existsSync, rmSync, watch, writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { HEADER as LEDGER_HEADER, late, line } from '../ledger/desk.ts';
import { HEADER as PRICE_HEADER, span, wide } from '../prices/desk.ts';
import { Folder, RECONCILE } from './folder.ts';
import { cases, SEED } from '../seed.ts';

const folder = new Folder(600);
const env = { TIEOUT_NEW_PASSPHRASE: 'a long enough phrase' };
const reason = ['--reason', 'Checked'];
let breakId;

beforeAll(async () => {
  const write = (name, lines) => writeFileSync(folder.path(name), lines.join('\n'));
  const nodes = span(1, 200).map((n) => `N${n}`);
  write('first.csv', [LEDGER_HEADER, ...nodes.flatMap((node) => [line(0, 100, undefined, node), late(1, 101, node)])]);
  write('second.csv', [LEDGER_HEADER, ...nodes.map((node) => line(2, 102, undefined, node))]);
  write('prices.csv', [PRICE_HEADER, ...nodes.map((node) => wide('2026-06-16', { 1: 30 }, node))]);
  write('model.json', [JSON.stringify(await folder.must(['models', 'show', 'tolerance']))]);
  await folder.must(RECONCILE);
  await folder.must(['ledger', 'import', 'first.csv']);
  [{ id: breakId }] = await folder.must(['breaks', 'list']);
  copyFileSync(folder.workspace, folder.path('start.tieout'));
});
afterAll(() => folder[Symbol.dispose]());

function reset() {
  rmSync(`${folder.workspace}-journal`, { force: true });
  copyFileSync(folder.path('start.tieout'), folder.workspace);
}

/** Kills a command so many milliseconds after it starts or, with `inWrite`, after its transaction first writes. */
async function killed(args, { delay, inWrite }) {
  const { promise: writing, resolve } = Promise.withResolvers();
  const watcher = watch(folder.root, (_, name) => name === 'desk.tieout-journal' && resolve());
  const { child, ended } = folder.start(args, { env });
  if (inWrite) await Promise.race([writing, ended]);
  if (delay > 0) await pause(delay);
  child.kill('SIGKILL');
  watcher.close();
  await ended;
  return existsSync(`${folder.workspace}-journal`);
}

let interruptedWrites = 0;

test.each([
  ['reconcile', () => [...RECONCILE, '--out', 'out']],
  ['models save', () => ['models', 'save', 'model.json']],
  ['breaks note', () => ['breaks', 'note', breakId, 'Called them']],
  ['breaks set', () => ['breaks', 'set', breakId, '--state', 'accepted', ...reason]],
  ['breaks package', () => ['breaks', 'package', breakId, '--out', 'claim.zip']],
  ['sign-off', () => ['sign-off', 'trades', '--date', '2026-06-01', ...reason]],
  ['ledger import', () => ['ledger', 'import', 'second.csv']],
  ['review approve', () => ['review', 'approve', '--all', ...reason]],
  ['ledger export --journal', () => ['ledger', 'export', '--journal', '--out', 'journal.csv']],
  ['ledger close', () => ['ledger', 'close', '2026-03', ...reason]],
  ['ledger cycles propose', () => ['ledger', 'cycles', 'propose', 'DA', '--window', '9', ...reason]],
  ['prices import', () => ['prices', 'import', 'prices.csv', '--market', 'da']],
  ['user add', () => ['user', 'add', 'admin1', '--role', 'admin']],
])('%s, killed at any moment, is stored whole or not at all', async (name, argsOf) => {
  reset();
  const before = folder.census();
  await folder.must(argsOf(), { env });
  const after = folder.census();
  expect(after).not.toEqual(before);

  const delays = await fc.sample(fc.noBias(fc.nat(400)), { seed: SEED + name.length, numRuns: cases(1) });
  // The first kill meets the start of the write. The others fall by chance, some inside it and some anywhere.
  const byChance = delays.map((delay) => (delay % 2 ? { delay } : { delay: (delay / 2) % 8, inWrite: true }));
  const moments = [{ delay: 0, inWrite: true }, ...byChance];
  for (const moment of moments) {
    reset();
    interruptedWrites += Number(await killed(argsOf(), moment));
    expect((await folder.call('audit.verify')).problems).toEqual([]);
    expect([before, after]).toContainEqual(folder.census());
  }
});

test('some of those kills fell inside a transaction', () => {
  expect(interruptedWrites).toBeGreaterThan(0);
});
