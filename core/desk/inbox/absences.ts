import { quoted, refuse } from '../../base/problem.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { recipeOf, runOfDay } from '../../recon/runs/store.ts';
import type { Change } from '../../store/audit.ts';
import type { Logged } from '../../store/check.ts';
import type { Db } from '../../store/workspace.ts';
import { datesDue, isPastDue } from './due.ts';
import { inboxEntries, logInbox } from './entries.ts';
import { isDated } from './pattern.ts';
import { findRule, ruleHistory, rulesAfter, targetOf, type InboxRule, type RuleTerms } from './rules.ts';
import type { InboxItem, Survey, Watch } from './survey.ts';

/** A person's word that a rule's files of some dates will not come, or that its folder was emptied on purpose. */
interface Excuse {
  rule: string;
  dates: string[];
  folder?: string;
}

export interface Absences {
  late: InboxItem[];
  /** Earlier business days that are still without a rule's file, newest first. */
  missed: InboxItem[];
  /** The rules that are late because their folder has become empty. */
  emptied: string[];
}

export function excuse(change: Change, name: string, dates: string[], isEmptied: boolean, reason?: string): void {
  const { folder, due } = findRule(change.db, name);
  if (dates.length > 0 && due === undefined)
    refuse({
      code: 'inbox.notMissed',
      cause: `The rule ${quoted(name)} has no due time, so it misses no day.`,
      remedy: 'Name the rule that a sweep lists.',
    });
  logInbox(change, 'inbox.excuse', { rule: name, dates, ...(isEmptied && { folder }) } satisfies Excuse, reason);
}

/** The entry since which a rule of this name has been in force, and like this, without a gap. */
function inForceSince(db: Db, { name }: InboxRule, isAlike: (rule: RuleTerms) => boolean): Logged<RuleTerms> {
  const history = ruleHistory(db).filter(({ detail }) => detail.name === name);
  const gap = history.findLastIndex(
    (_, place) => !rulesAfter(history.slice(0, place + 1)).some((rule) => !rule.awaitsApproval && isAlike(rule)),
  );
  return history[Math.min(gap + 1, history.length - 1)];
}

function hasHeldFiles(db: Db, rule: InboxRule, excuses: readonly Logged<Excuse>[]): boolean {
  const since = Math.max(
    inForceSince(db, rule, ({ folder }) => folder === rule.folder).id,
    excuses.findLast(({ detail }) => detail.folder === rule.folder)?.id ?? 0,
  );
  const taken = db.prepare("SELECT 1 FROM inbox_files WHERE rule = ? AND outcome = 'taken' AND entry > ?");
  return taken.get(rule.name, since) !== undefined;
}

/** Whether a person has dealt with a date without the inbox. */
function isDoneByHand(db: Db, { rule, model }: Watch, date: string): boolean {
  if (!model) return false;
  const run = runOfDay(db, model.name, date);
  return (
    model.signedOff.has(date) || (run !== null && recipeOf(db, run).inputs.some(({ source }) => source === rule.source))
  );
}

/** A backlog's gaps are no missed days. But a moment before the rule was made is asked about from its first file. */
function earlierDates(db: Db, { rule, zone, records }: Watch, moment: number): string[] {
  if (rule.due === undefined) return [];
  const { at } = inForceSince(db, rule, (one) => one.due !== undefined && targetOf(one) === targetOf(rule));
  const [made, today] = [zone.dayOf(Date.parse(at)), zone.dayOf(moment)];
  if (made <= today) return datesDue(rule, made, today);
  const first = records.all.reduce((least, { date }) => (date ? Math.min(least, dayOfIso(date)) : least), today);
  return datesDue(rule, first + rule.lag, today);
}

/** What should have come by a moment, and has not. A file that is waiting or refused has come, and is listed as that. */
export function absencesOf(db: Db, { watches, lost, bare, waiting, refused }: Survey, moment: number): Absences {
  const excuses = inboxEntries<Excuse>(db, 'inbox.excuse');
  const found: Absences = { late: [], missed: [], emptied: [] };
  for (const watch of watches) {
    const { rule, zone, records, expected } = watch;
    const item = (date: string, reason: string): InboxItem => ({ rule: rule.name, file: null, date, reason });
    const come = new Set(
      [...records.all.filter(({ outcome }) => outcome === 'taken'), ...waiting, ...refused]
        .filter((one) => one.rule === rule.name)
        .map(({ date }) => date),
    );
    const isAbsent = (date: string): boolean => !come.has(date) && !(isDated(rule.match) && date < (rule.since ?? ''));
    const lostBecause = lost.get(rule.name);
    if (lostBecause) found.late.push(item(expected, lostBecause));
    else if (bare.has(rule.folder) && hasHeldFiles(db, rule, excuses)) {
      const remedy = 'If it is on a drive, connect that. If it was cleared on purpose, dismiss this.';
      found.late.push(item(expected, `The folder ${rule.folder} held files, and is empty. ${remedy}`));
      found.emptied.push(rule.name);
    } else if (isAbsent(expected) && isPastDue(rule, zone, moment))
      found.late.push(
        item(expected, `No file like ${rule.match} has come, and it was due by ${rule.due} (${zone.name}).`),
      );
    const excused = new Set(excuses.flatMap(({ detail }) => (detail.rule === rule.name ? detail.dates : [])));
    for (const date of earlierDates(db, watch, moment))
      if (isAbsent(date) && !excused.has(date) && !isDoneByHand(db, watch, date))
        found.missed.push(item(date, `No file like ${rule.match} was taken for this date.`));
  }
  found.missed.sort((a, b) => (b.date ?? '').localeCompare(a.date ?? ''));
  return found;
}
