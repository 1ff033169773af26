import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import Database from 'better-sqlite3';
import { Core } from '../../core/app/execute.ts';

export const ROOT = join(import.meta.dirname, '../..');

/** A file of trades, one in fifty of which is dearer by `markUp` dollars. */
export function tradeFile(count, markUp = 0) {
  const header = 'trade_id,delivery_date,hour_ending,product_code,counterparty_id,delivery_point,volume_mwh,price_usd';
  const row = (n) =>
    `TRD-${String(n).padStart(8, '0')},2026-06-01,8,PWR-DA,CP${n},PJM-WEST,100,${30 + (n % 50 ? 0 : markUp)}.00`;
  return [header, ...Array.from({ length: count }, (_, n) => row(n))].join('\n');
}

export const RECONCILE = ['reconcile', 'trades', 'internal=ours.csv', 'external=theirs.csv', '--date', '2026-06-01'];

/** A temporary folder with two files of trades, in which the built command line works on `desk.tieout`. */
export class Folder {
  readonly root = mkdtempSync(join(tmpdir(), 'tieout-'));
  readonly workspace = this.path('desk.tieout');

  constructor(trades = 100) {
    writeFileSync(this.path('ours.csv'), tradeFile(trades));
    writeFileSync(this.path('theirs.csv'), tradeFile(trades, 1));
  }

  path(name) {
    return join(this.root, name);
  }

  names() {
    return readdirSync(this.root, { recursive: true }).sort();
  }

  /** Starts a command. `under` is a program that sets a limit and then runs the rest of its arguments. */
  start(args, { under = [], env = {} } = {}) {
    const [program, ...rest] = [...under, process.execPath, join(ROOT, 'build/tieout.cjs'), '--json', ...args];
    const child = spawn(program, rest, {
      cwd: this.root,
      env: { ...process.env, TIEOUT_WORKSPACE: this.workspace, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
      ([[status, signal], output, message]) => ({ status: status ?? signal, output, message }),
    );
    return { child, ended };
  }

  run(args, options) {
    return this.start(args, options).ended;
  }

  /** Runs a command that must succeed, and gives its result. */
  async must(args, options) {
    const { status, output, message } = await this.run(args, options);
    if (status !== 0) throw new Error(`${args.join(' ')}: ${message}`);
    return JSON.parse(output);
  }

  async call(name, input = {}) {
    const core = new Core({ workspacePath: this.workspace, credentials: { user: 'analyst1' }, grants: 'any' });
    return core.execute(name, input).finally(() => core.close());
  }

  /** The number of rows in each table that has any. */
  census() {
    const db = new Database(this.workspace);
    const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
    const counts = tables.map((table) => [table, db.prepare(`SELECT count(*) FROM ${table}`).pluck().get()]);
    db.close();
    return Object.fromEntries(counts.filter(([, count]) => count > 0));
  }

  [Symbol.dispose]() {
    rmSync(this.root, { recursive: true, force: true });
  }
}
