import { basename, dirname } from 'node:path';
import type { FileAccess } from '../../base/files/file-access.ts';
import { LIMITS } from '../../base/limits.ts';
import { isoDate } from '../../base/values/days.ts';
import { EASTERN, Zone } from '../../base/values/zone.ts';
import { runSummary } from '../../recon/runs/store.ts';
import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { lagBetween } from './due.ts';
import { expressionOf, patternOfName } from './pattern.ts';
import { recordFiles, type FileRecord } from './records.ts';
import { listRules, targetOf, type RuleTerms } from './rules.ts';
import { sight } from './scan.ts';

export interface RuleSample extends Pick<RuleTerms, 'kind' | 'model' | 'source' | 'options'> {
  sample: string;
}

export type ProposedRule = RuleTerms & RuleSample;

function freeName(match: string, known: readonly RuleTerms[]): string {
  const words = match.replace(/\.\w+$|\{date\}|[*?]/g, '').replace(/[\s_.-]+/g, ' ');
  const stem = words.trim().slice(0, 90) || 'files';
  let name = stem;
  for (let count = 2; known.some((rule) => rule.name === name); count++) name = `${stem} ${count}`;
  return name;
}

/**
 * Rules under which files like these would be taken, from these on. Those that the inbox has are left out.
 * `run` is the run that they were in, which dates a file whose name does not.
 */
export function proposeRules(db: Db, files: FileAccess, samples: readonly RuleSample[], run?: number): ProposedRule[] {
  const known: RuleTerms[] = listRules(db);
  return samples.flatMap((one) => {
    files.allow(one.sample, 'read');
    const { match, date } = patternOfName(basename(one.sample));
    const folder = dirname(one.sample);
    if (known.some((rule) => rule.folder === folder && rule.match === match && targetOf(rule) === targetOf(one)))
      return [];
    const came = isoDate(new Zone(EASTERN).dayOf(sight(one.sample)?.changed ?? 0));
    const lag = lagBetween(date ?? (run === undefined ? came : runSummary(db, run).date), came);
    const since = date ?? (Number.parseInt(came) < LIMITS.firstYear ? undefined : came);
    const rule = { ...one, name: freeName(match, known), folder, match, since, lag };
    known.push(rule);
    return [rule];
  });
}

/** Records a run's files as taken by the rules made from them, so that no sweep runs them again under another date. */
export function adoptRun(change: Change, run: number, rules: readonly RuleTerms[]): void {
  const { model, date, files, whatIf } = runSummary(change.db, run);
  const records = rules.flatMap((rule) =>
    files
      .filter(
        ({ source, name }) => rule.model === model && rule.source === source && expressionOf(rule.match).test(name),
      )
      .map(({ name, sha256 }): FileRecord => {
        const reason = `Run ${run} has it already.`;
        return {
          rule: rule.name,
          target: targetOf(rule),
          name,
          date,
          sha256,
          mark: 'unseen',
          outcome: 'taken',
          reason,
          basis: null,
        };
      }),
  );
  if (!whatIf && records.length > 0) recordFiles(change, records);
}
