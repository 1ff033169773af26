import { quoted, refuse } from '../../base/problem.ts';
import type { Change } from '../../store/audit.ts';
import { readRecords, recordFiles } from './records.ts';
import { rulesInForce } from './rules.ts';

/** Takes refused files off the list until their bytes change. Gives how many, since two rules may refuse one name. */
export function dismissFiles(change: Change, names: readonly string[], rule?: string, reason?: string): number {
  const rules = rulesInForce(change.db).filter(({ name }) => name === (rule ?? name));
  const records = [...readRecords(change.db, rules).values()];
  const dismissed = [...new Set(names)].flatMap((name) => {
    const refused = records.flatMap((own) => own.of(name).slice(-1)).filter(({ outcome }) => outcome === 'refused');
    if (refused.length > 0) return refused.map((record) => ({ ...record, outcome: 'dismissed' as const }));
    refuse({
      code: 'inbox.notRefused',
      cause: `No refused file is named ${quoted(name)}.`,
      remedy: 'Give its name as a sweep lists it.',
    });
  });
  recordFiles(change, dismissed, { reason });
  return dismissed.length;
}
