import { loadRun } from '../runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { cellText, isBlank } from '../../base/tables/column.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { bySide, FLAGS, UNKNOWN_CODES, type Findings, type Section } from '../breaks/findings.ts';
import { HashIndex, type Hashes } from '../breaks/hashes.ts';
import { suspicionsOf } from './find.ts';
import { isLoneTest } from './near-misses.ts';
import { markSharedCodes } from './shared-codes.ts';

/** Looks up, by a break's id, the cause that it shares with a partner in these sections, as JSON. The last one wins. */
function pairedCauses(sections: readonly Section[]): (ids: Hashes, row: number) => string {
  const index = new HashIndex(sections.reduce((count, { findings }) => count + findings.count, 0));
  const causes: string[] = [];
  for (const section of sections) {
    const { list, of: suspected, partner } = suspicionsOf(section);
    const texts = list.map((suspicion) => JSON.stringify(suspicion));
    for (let finding = 0; finding < partner.length; finding++)
      if (partner[finding] >= 0) causes[index.add(section.findings, finding)] = texts[suspected[finding]];
  }
  return (ids, row) => causes[index.find(ids, row)] ?? '';
}

/** A cure takes the evidence away, so cleared rows keep the cause that they had in the queues `before`. */
export function withLastCauses(closed: Findings, before: readonly Section[]): Findings {
  const isLone = isLoneTest(closed);
  const needsCause = (finding: number): boolean =>
    (closed.flags[finding] & FLAGS.cleared) !== 0 && isLone(finding) && isBlank(closed.lastCause, finding);
  if (!closed.flags.some((_, finding) => needsCause(finding))) return closed;
  const causeOf = pairedCauses(before);
  const causes = Array.from(closed.flags, (_, finding) =>
    needsCause(finding) ? causeOf(closed, finding) : cellText(closed.lastCause, finding),
  );
  return { ...closed, lastCause: textColumn(causes) };
}

/** Where the queue cannot tell an alias from a wrong code, the stored runs are asked. */
export async function withSharedCodes(db: Db, section: Section): Promise<Section> {
  const { shape, findings } = section;
  if (!findings.sharedCodes.includes(UNKNOWN_CODES)) return section;
  const { list, of: suspected } = suspicionsOf(section);
  const runs = new Set(
    findings.run.filter(
      (_, at) => findings.sharedCodes[at] === UNKNOWN_CODES && list[suspected[at]]?.cause === 'alias',
    ),
  );
  if (runs.size === 0) return section;
  const marked = { ...findings, sharedCodes: findings.sharedCodes.slice() };
  for (const run of runs) {
    const { tables } = (await loadRun(db, run)).result;
    markSharedCodes(
      marked,
      shape,
      run,
      bySide((side) => tables.get(shape[side].name)),
    );
  }
  return { shape, findings: marked };
}
