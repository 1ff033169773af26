import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { verify } from '../../core/desk/audit/verify.ts';
import { Core } from '../../core/app/execute.ts';
import { sourceFileOf } from '../source-file.ts';
import { RECONCILED } from '../../core/engine/matching/result.ts';
import { summarize } from '../../core/engine/matching/summary.ts';
import { BUILT_IN_MODELS } from '../../core/engine/models/built-in.ts';
import { hashesOf, resultSheets } from '../../core/recon/runs/outputs.ts';
import { loadRun, saveRun } from '../../core/recon/runs/store.ts';
import { appendEntry } from '../../core/store/audit.ts';
import { packResult } from '../../core/recon/runs/result-pack.ts';

const folder = mkdtempSync(join(tmpdir(), 'tieout-'));
const original = join(folder, 'desk.tieout');
afterAll(() => rmSync(folder, { recursive: true }));

const samples = (model, ...sources) =>
  sources.map((source) => ({ source, path: `assets/samples/${model}/${source}.csv`, options: {} }));

beforeAll(async () => {
  const model = structuredClone(BUILT_IN_MODELS.get('trades'));
  Object.assign(model, { name: 'desk', scripts: ['power.js'] });
  model.matchers[0].pre = [{ function: 'power', master: ['product_code'] }];
  writeFileSync(join(folder, 'desk.json'), JSON.stringify(model));
  writeFileSync(
    join(folder, 'power.js'),
    `registerReconciliationFunction({ name: 'power', category: 'pre', function: (r, m, [code]) => code.startsWith('PWR') });`,
  );
  const core = new Core({ workspacePath: original, grants: 'any', credentials: { user: 'analyst1' } });
  for (const [name, files] of [
    [join(folder, 'desk.json'), samples('trades', 'internal', 'external')],
    ['trade-capture', samples('trade-capture', 'etrm', 'ice', 'abn')],
    ['tolerance', samples('tolerance', 'left', 'right')],
  ])
    await core.call('runs.reconcile', { model: name, files, date: '2026-06-02' });
  core.close();
});

let copies = 0;

/** The problems with runs and models that `verify` finds in a copy of the workspace, after a change to its file. */
async function problemsAfter(change, question = {}) {
  const path = join(folder, `${copies++}.tieout`);
  copyFileSync(original, path);
  const db = new Database(path);
  db.pragma('foreign_keys = off');
  for (const guard of db.prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger'").pluck().all())
    db.exec(`DROP TRIGGER ${guard}`);
  await (typeof change === 'string' ? db.exec(change) : change(db));
  const { problems } = await verify(db, question, () => {});
  db.close();
  const ours = problems.filter(({ check }) => check === 'Runs' || check === 'Models');
  for (const { entry } of ours) expect(entry).toBeGreaterThan(0);
  return ours.map(({ text }) => text).join('\n');
}

/** Stores a changed copy of run 1 as run 4, with its summary, hashes and audit entry all in step, as a faulty engine would. */
const forged =
  (changeResult, changeOutcome = {}) =>
  async (db) => {
    const { summary, recipe, plan, result } = await loadRun(db, 1);
    changeResult(result, recipe);
    const matchers = result.matchers.map((matcher) => summarize(matcher, plan.alerts));
    const hashes = await hashesOf(resultSheets(plan, result));
    const outcome = { modelVersion: 1, alert: summary.alert, matchers, ...hashes, ...changeOutcome };
    const by = { at: summary.at, actor: 'analyst1', verified: 0, reason: null };
    const log = (action, detail) => appendEntry(db, { ...by, action, detail: JSON.stringify(detail) });
    saveRun({ db, log }, summary, outcome, recipe, await packResult(db, summary, result));
  };

describe('verify', () => {
  it('finds nothing in honest runs', async () => {
    expect(await problemsAfter(forged(() => {}))).toBe('');
  });

  it.each([
    ["UPDATE runs SET date = '2026-06-03' WHERE id = 2", 'Run 2: It is not what the log says.'],
    ['UPDATE runs SET what_if = 1 WHERE id = 3', 'Run 3: It is not what the log says.'],
    [
      `UPDATE runs SET outcome = json_set(outcome, '$.alert', 'info') WHERE id = 1`,
      `"alert" is not that of the stored`,
    ],
    ['DELETE FROM runs WHERE id = 2', 'Run 2 is in the log, but is not stored.'],
    ["UPDATE pack_chunks SET bytes = x'00'", /Run 1: It could not be replayed[^]*Run 3: It could not be replayed/],
    ["UPDATE model_versions SET bundle = replace(bundle, '0.001', '9')", /model version is not what the log says/],
    ['UPDATE model_versions SET saved = 1', 'A stored model version is not what the log says.'],
    ["INSERT INTO model_approvals VALUES ('desk', 1, 1)", 'A stored model approval is not what the log says.'],
  ])('finds %s', async (sql, problem) => {
    expect(await problemsAfter(sql)).toMatch(problem);
  });

  it('finds swapped source bytes, when asked about that run alone', async () => {
    const swap = async (db) => {
      const { sha256 } = (await loadRun(db, 3)).recipe.inputs[0];
      const { chunks } = await sourceFileOf('left.csv', 'PAN,TAN,TAXABLE_VALUE,TDS,date\n');
      db.prepare('UPDATE source_chunks SET bytes = ? WHERE sha256 = ?').run(chunks[0], sha256);
    };
    expect(await problemsAfter(swap, { run: 3 })).toBe(
      'Run 3: The stored bytes of left.csv are not those that were run.',
    );
    expect(await problemsAfter(swap, { run: 2 })).toBe('');
  });

  it('finds a break that was stored as reconciled', async () => {
    const hide = ({ matchers: [{ status, statuses }] }) =>
      (status[status.indexOf(statuses.indexOf('price_break'))] = RECONCILED);
    expect(await problemsAfter(forged(hide))).toBe(
      'Run 4: external: internal.csv:11 is stored with status "reconciled", but the replay gives "price_break".',
    );
  });

  it('finds a cell that is not the file’s', async () => {
    const change = ({ tables }) => tables.get('external').columns.get('price_usd').units[0]++;
    expect(await problemsAfter(forged(change))).toContain(
      'the stored price_usd of external.csv:2 is not what the file says',
    );
  });

  it('finds a wrong hash, and a model that is not the version named', async () => {
    const loosen = (_, { bundle }) => (bundle.model.matchers[0].compare[0].tolerance = '0.002');
    expect(await problemsAfter(forged(loosen, { exceptionHash: '0' }))).toBe(
      `Run 4: Its model is not version 1 of desk.\nRun 4: The summary's "exceptionHash" is not that of the stored result.`,
    );
  });
});
