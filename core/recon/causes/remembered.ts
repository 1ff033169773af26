import { loadRun } from '../runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { cellText, isBlank } from '../../base/tables/column.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { bySide, FLAGS, UNKNOWN_CODES, type Exceptions, type Section } from '../breaks/exceptions.ts';
import { HashIndex } from '../breaks/hash-index.ts';
import type { Hashes } from '../breaks/hashes.ts';
import { suspicionsOf } from './find.ts';
import { isLoneTest } from './near-misses.ts';
import { markSharedCodes } from './shared-codes.ts';

/** Looks up, by a break's id, the cause that it shares with a partner in these sections, as JSON. The last one wins. */
function pairedCauses(sections: readonly Section[]): (ids: Hashes, row: number) => string {
  const index = new HashIndex(sections.reduce((count, { exceptions }) => count + exceptions.count, 0));
  const causes: string[] = [];
  for (const section of sections) {
    const { list, of: suspected, partner } = suspicionsOf(section);
    const texts = list.map((suspicion) => JSON.stringify(suspicion));
    for (let exception = 0; exception < partner.length; exception++)
      if (partner[exception] >= 0) causes[index.add(section.exceptions, exception)] = texts[suspected[exception]];
  }
  return (ids, row) => causes[index.find(ids, row)] ?? '';
}

/** A cure takes the evidence away, so cleared rows keep the cause that they had in the queues `before`. */
export function withLastCauses(closed: Exceptions, before: readonly Section[]): Exceptions {
  const isLone = isLoneTest(closed);
  const needsCause = (exception: number): boolean =>
    (closed.flags[exception] & FLAGS.cleared) !== 0 && isLone(exception) && isBlank(closed.lastCause, exception);
  if (!closed.flags.some((_, exception) => needsCause(exception))) return closed;
  const causeOf = pairedCauses(before);
  const causes = Array.from(closed.flags, (_, exception) =>
    needsCause(exception) ? causeOf(closed, exception) : cellText(closed.lastCause, exception),
  );
  return { ...closed, lastCause: textColumn(causes) };
}

/** Where the queue cannot tell an alias from a wrong code, the stored runs are asked. */
export async function withSharedCodes(db: Db, section: Section): Promise<Section> {
  const { shape, exceptions } = section;
  if (!exceptions.sharedCodes.includes(UNKNOWN_CODES)) return section;
  const { list, of: suspected } = suspicionsOf(section);
  const runs = new Set(
    exceptions.run.filter(
      (_, at) => exceptions.sharedCodes[at] === UNKNOWN_CODES && list[suspected[at]]?.cause === 'alias',
    ),
  );
  if (runs.size === 0) return section;
  const marked = { ...exceptions, sharedCodes: exceptions.sharedCodes.slice() };
  for (const run of runs) {
    const { tables } = (await loadRun(db, run)).result;
    markSharedCodes(
      marked,
      shape,
      run,
      bySide((side) => tables.get(shape[side].name)),
    );
  }
  return { shape, exceptions: marked };
}
