import { Refusal, type Problem } from '../../base/problem.ts';
import { EASTERN, Zone } from '../../base/values/zone.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';
import { signOffs } from '../../recon/breaks/sign-offs.ts';
import { bundleOf, findVersion, versionsOf, whyNotInForce } from '../../recon/models/versions.ts';
import type { Db } from '../../store/workspace.ts';
import { expectedDate } from './due.ts';
import { inboxHead } from './entries.ts';
import { dateOfDigits, isTemporary } from './pattern.ts';
import { readRecords, type FileRecord, type RuleRecords } from './records.ts';
import { rulesInForce, type InboxRule } from './rules.ts';
import { filesOfRule, namesIn, type SeenFile } from './scan.ts';

export interface InboxItem {
  rule: string;
  file: string | null;
  date: string | null;
  reason: string;
}

export type InboxLists = Record<'taken' | 'waiting' | 'refused' | 'late', InboxItem[]>;

export interface RuledModel {
  name: string;
  version: number;
  bundle: ModelBundle;
  /** Why its runs would not count. */
  obstacle: string | undefined;
  signedOff: Map<string, string>;
}

/** A rule in force, with all that a sweep knows of it. */
export interface Watch {
  rule: InboxRule;
  model: RuledModel | undefined;
  zone: Zone;
  records: RuleRecords;
  /** The date that it expects today. */
  expected: string;
}

/** A file that has not been dealt with as it is. */
export interface Arrival extends SeenFile {
  watch: Watch;
  date: string | null;
  /** What an earlier sweep made of it, if it has not changed since. */
  record: FileRecord | undefined;
}

export interface Survey extends Omit<InboxLists, 'taken' | 'late'> {
  head: number;
  watches: Watch[];
  arrivals: Arrival[];
  /** The rules whose folder cannot be read, and why. */
  lost: Map<string, string>;
  /** What is in each folder, temporary files aside. */
  names: Map<string, string[]>;
  /** The folders with nothing at all in them, as the mount point of a lost drive is. */
  bare: Set<string>;
}

/** While a new version awaits approval, the one before it goes on running. */
function ruledModel(db: Db, name: string): RuledModel {
  const named = findVersion(db, name);
  const candidates = versionsOf(db, name).filter(({ origin }) => origin !== 'file' || named.origin === 'file');
  const found = candidates.find((one) => !whyNotInForce(db, one)) ?? named;
  const signed = signOffs(db).filter(({ model }) => model === name);
  return {
    name,
    version: found.version,
    bundle: bundleOf(db, found),
    obstacle: whyNotInForce(db, found),
    signedOff: new Map(signed.map(({ date, by }) => [date, by])),
  };
}

export function readWatches(db: Db, moment: number): Pick<Survey, 'head' | 'watches'> {
  const rules = rulesInForce(db);
  const records = readRecords(db, rules);
  const names = new Set(rules.flatMap(({ model }) => model ?? []));
  const models = new Map(Array.from(names, (name) => [name, ruledModel(db, name)]));
  const watches = rules.map((rule) => {
    const model = models.get(rule.model ?? '');
    const zone = new Zone(model?.bundle.model.timezone ?? EASTERN);
    const expected = expectedDate(rule, zone, moment);
    return { rule, model, zone, expected, records: records.get(rule.name) as RuleRecords };
  });
  return { head: inboxHead(db), watches };
}

/** A refusal is judged again when the rule, its model or the date's sign-off has changed. */
export const basisOf = ({ rule, model }: Watch, date: string | null): string =>
  [rule.entry, model?.version, model?.signedOff.has(date ?? '') ? 'signed off' : ''].join(' ').trim();

export const itemOf = ({ watch, name, date }: Arrival, reason: string): InboxItem => ({
  rule: watch.rule.name,
  file: name,
  date,
  reason,
});

export const reasonOf = ({ line, cause, remedy }: Problem): string =>
  `${line === undefined ? '' : `Line ${line}: `}${cause} ${remedy}`;

export const STILL_WRITTEN = 'It has just changed, and may still be being written.';

/** Sorts the folders' files by their names, sizes and times. `settled` is the last instant at which one may have changed. */
export function surveyOf(read: Pick<Survey, 'head' | 'watches'>, settled: number): Survey {
  const survey: Survey = {
    ...read,
    arrivals: [],
    waiting: [],
    refused: [],
    lost: new Map(),
    names: new Map(),
    bare: new Set(),
  };
  for (const [folder, watches] of Map.groupBy(read.watches, ({ rule }) => rule.folder)) {
    let names: string[] = [];
    try {
      const all = namesIn(folder);
      if (all.length === 0) survey.bare.add(folder);
      names = all.filter((name) => !isTemporary(name));
      survey.names.set(folder, names);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const reason = `The folder ${folder} is out of reach. ${error.problem.cause} If it is on a network drive, connect that.`;
      for (const { rule } of watches) survey.lost.set(rule.name, reason);
    }
    for (const watch of watches) {
      for (const file of filesOfRule(watch.rule, names)) {
        const record = watch.records.current(file.name, file.mark);
        if (record && record.outcome !== 'waiting' && record.outcome !== 'refused') continue;
        const date = file.digits ? dateOfDigits(file.digits) : (record?.date ?? watch.expected);
        const arrival = { ...file, watch, date, record };
        if (record?.outcome === 'refused' && record.basis === basisOf(watch, date))
          survey.refused.push(itemOf(arrival, record.reason));
        else if (!record && file.changed > settled) survey.waiting.push(itemOf(arrival, STILL_WRITTEN));
        else survey.arrivals.push(arrival);
      }
    }
  }
  survey.arrivals.sort((a, b) => (a.date ?? '').localeCompare(b.date ?? '') || a.changed - b.changed);
  return survey;
}
