import { calculateCharges } from '../../recon/calculated/calculate.ts';
import { reconcile } from '../../recon/reconcile.ts';
import type { RunInput } from '../../recon/runs/run.ts';
import { runOfDay } from '../../recon/runs/store.ts';
import { signOffOf } from '../../recon/breaks/sign-offs.ts';
import { findVersion, whyNotInForce } from '../../recon/models/versions.ts';
import { loadSource } from '../../store/sources.ts';
import type { Db } from '../../store/workspace.ts';
import { hasOtherSide, type DayBase, type Morning } from './day-inputs.ts';
import { logInbox, type Estimate } from './entries.ts';
import { Overtaken, type Opened, type Pass } from './pass.ts';

const newest = (db: Db, table: 'runs' | 'calculations'): number =>
  db.prepare<[], number | null>(`SELECT max(id) FROM ${table}`).pluck().get() ?? 0;

export interface DayOrder {
  date: string;
  base: DayBase;
  inputs: RunInput[];
  /** The inputs that are new, which are recorded as taken in the same transaction. */
  fresh: Opened[];
}

/** Runs a date or, for a calculated model with no statement yet, stores its estimate. */
export async function runDay(
  pass: Pass,
  { model, plan, watches }: Morning,
  { date, base, inputs, fresh }: DayOrder,
): Promise<void> {
  const { name, version } = model;
  const isRun = hasOtherSide(
    plan,
    inputs.map(({ source }) => source),
  );
  const table = isRun ? 'runs' : 'calculations';
  const inHand = inputs.map((input) => {
    const file = fresh.find((one) => one.file.sha256 === input.sha256)?.file;
    return file ? { ...file, name: input.name } : loadSource(pass.db, input);
  });
  const rules = (fresh.length > 0 ? fresh.map(({ watch }) => watch) : watches).map(({ rule }) => rule);
  let confirm: (() => void) | undefined;
  const context = pass.contextFor(rules, inHand, (change, work) => {
    const { db } = change;
    // Each of these would lose a person's files, or make a what-if run of files that are then known as taken.
    if (
      runOfDay(db, name, date) !== base.run ||
      signOffOf(db, name, date) ||
      whyNotInForce(db, findVersion(db, name, version))
    )
      throw new Overtaken();
    const before = newest(db, table);
    const result = work(change);
    const made = newest(db, table);
    if (made === before) return result;
    if (!isRun) logInbox(change, 'inbox.calculated', { model: name, date, calculation: made } satisfies Estimate);
    confirm = pass.take(change, fresh, `It is in ${isRun ? 'run' : 'calculation'} ${made}.`);
    return result;
  });
  const files = inputs.map(({ source, options }, place) => ({ source, path: String(place), options }));
  const order = { model: name, version, files, period: base.period, whatIf: false };
  const done = await (isRun
    ? reconcile(context, { ...order, date, tolerances: [], add: false, drop: [] })
    : calculateCharges(context, order));
  confirm?.();
  const { harvest } = pass;
  if ('run' in done) harvest.runs.push({ run: done.run, model: name, date, alert: done.alert });
  else if (done.calculation !== null) harvest.calculations.push(done.calculation);
  harvest.warnings.push(...done.warnings.map((warning) => `${name}, ${date}: ${warning}`));
}
