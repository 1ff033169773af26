import { quoted } from '../../base/problem.ts';
import { worstAlert, type Alert } from '../../engine/matching/summary.ts';
import { runOfDay, runSummary } from '../../recon/runs/store.ts';
import { currentAccounts, samePerson } from '../../store/accounts/authorize.ts';
import type { SweepContext } from '../../store/command.ts';
import type { Db } from '../../store/workspace.ts';
import { absencesOf, type Absences } from './absences.ts';
import { headlineOf } from './headline.ts';
import type { Importers } from './imports.ts';
import { Overtaken, Pass, type Harvest } from './pass.ts';
import { routeNewBreaks } from './routes.ts';
import { listRules } from './rules.ts';
import { readWatches, surveyOf, type InboxLists, type Watch } from './survey.ts';
import { takeAll } from './take-all.ts';

export interface SweepOrder {
  /** Seconds for which a file must have been still. */
  settle: number;
  /** The moment that says what today is, and what is late. Files settle by the real clock. */
  asOf?: number;
  /** Seconds after which no more files are begun, so that a window can be closed during a backlog. */
  within?: number;
}

export interface SweepReport extends InboxLists, Absences, Harvest {
  at: string;
  headline: string;
  /** The worst of this sweep's runs, and of those for today that are not signed off. */
  alert: Alert;
  /** False if files were left for the next sweep. */
  isWhole: boolean;
}

/** Another sweep may have made today's run, and its alert is still this morning's. */
const todaysAlerts = (db: Db, watches: readonly Watch[]): Alert[] =>
  watches.flatMap(({ model, expected }) => {
    const run = model && !model.signedOff.has(expected) ? runOfDay(db, model.name, expected) : null;
    return run === null ? [] : [runSummary(db, run).alert];
  });

const isDisabled = (db: Db, person: string): boolean =>
  currentAccounts(db).some(({ name, disabled }) => disabled && samePerson(name, person));

export async function sweep(
  context: SweepContext,
  { settle, asOf, within = Infinity }: SweepOrder,
  importers: Importers,
): Promise<SweepReport> {
  const { workspace, now } = context;
  const moment = asOf ?? now().getTime();
  const harvest: Harvest = { taken: [], runs: [], calculations: [], warnings: [] };
  const deadline = performance.now() + within * 1000;
  const isOver = (): boolean => harvest.taken.length > 0 && performance.now() > deadline;
  for (;;) {
    const settled = settle === 0 ? Infinity : now().getTime() - settle * 1000;
    const survey = surveyOf(
      workspace.read((db) => readWatches(db, moment)),
      settled,
    );
    const isWhole = await takeAll(new Pass(context, survey, harvest), importers, isOver).catch((error: unknown) => {
      if (!(error instanceof Overtaken)) throw error;
    });
    // Being overtaken means that another has made progress, so this ends.
    if (isWhole === undefined) continue;
    const { db } = workspace;
    const unrouted = await routeNewBreaks(workspace, context.changeUnder);
    const unapproved = listRules(db)
      .filter(({ awaitsApproval }) => awaitsApproval)
      .map(({ name }) => `The rule ${quoted(name)}, as it was last saved, awaits a second person's approval.`);
    const orphaned = survey.watches
      .filter(({ rule }) => isDisabled(db, rule.by))
      .map(
        ({ rule }) =>
          `The rule ${quoted(rule.name)} still acts in the name of ${rule.by}, whose account is disabled. Save it again as someone else, or remove it.`,
      );
    const report = {
      ...harvest,
      warnings: [...harvest.warnings, ...unrouted, ...unapproved, ...orphaned],
      waiting: survey.waiting,
      refused: survey.refused,
      ...absencesOf(db, survey, moment),
      at: new Date(moment).toISOString(),
      alert: worstAlert([...harvest.runs.map(({ alert }) => alert), ...todaysAlerts(db, survey.watches)]),
      isWhole,
    };
    return { ...report, headline: headlineOf(report) };
  }
}
