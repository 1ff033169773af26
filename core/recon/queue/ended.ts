import type { Db } from '../../store/workspace.ts';
import { breaksOf, type Breaks } from '../breaks/breaks.ts';
import { withSharedCodes } from '../causes/remembered.ts';
import type { Annotation } from '../breaks/annotations.ts';
import { exceptionsWhere, FLAGS, mergeSections, type Section } from '../breaks/exceptions.ts';
import { HashIndex } from '../breaks/hash-index.ts';
import type { Hashes } from '../breaks/hashes.ts';
import { idsOfBlob } from '../breaks/tagged-ids.ts';
import { targetsIn } from '../breaks/standing.ts';
import type { QueueReader } from './read-changes.ts';
import { endOfTag, type QueueRow } from './store.ts';

export type EndOf = (ids: Hashes, row: number) => (ReturnType<typeof endOfTag> & { queue: QueueRow }) | undefined;

/** Looks up how a break last ended, in these queues. */
export function endsIn(db: Db, queues: readonly QueueRow[]): EndOf {
  const select = db.prepare<[number], Buffer>('SELECT ended FROM queues WHERE id = ?').pluck();
  const lists = queues.map(({ id }) => idsOfBlob(select.get(id) ?? Buffer.alloc(0)));
  const most = lists.reduce((count, { tag }) => count + tag.length, 0);
  const [index, tags, places] = [new HashIndex(most), new Int32Array(most), new Int32Array(most)];
  lists.forEach((list, place) =>
    list.tag.forEach((tag, row) => {
      const known = index.add(list, row);
      [tags[known], places[known]] = [tag, place];
    }),
  );
  return (ids, row) => {
    const known = index.find(ids, row);
    return known < 0 ? undefined : { ...endOfTag(tags[known]), queue: queues[places[known]] };
  };
}

const sectionsWhere = (sections: readonly Section[], keeps: (ids: Hashes, exception: number) => boolean): Section[] =>
  sections.map(({ shape, exceptions }) => ({
    shape,
    exceptions: exceptionsWhere(exceptions, (exception) => keeps(exceptions, exception)),
  }));

/** These sections, and those of the wanted breaks that they lack and that are retired in `queues`. */
export async function withRetired(
  reader: QueueReader,
  queues: readonly QueueRow[],
  open: Breaks,
  wanted: readonly Hashes[],
): Promise<Breaks> {
  if (queues.length === 0) return open;
  const lacking = new HashIndex(wanted.reduce((count, { low }) => count + low.length, 0));
  const homes = new Set<QueueRow>();
  let endOf: EndOf | undefined;
  for (const ids of wanted) {
    for (let row = 0; row < ids.low.length; row++) {
      const end = open.ids.find(ids, row) < 0 ? (endOf ??= endsIn(reader.db, queues))(ids, row) : undefined;
      if (!end?.isRetired) continue;
      lacking.add(ids, row);
      homes.add(end.queue);
    }
  }
  if (homes.size === 0) return open;
  const sections = [...open.sections];
  for (const home of homes) {
    const isWanted = (all: Hashes, exception: number): boolean =>
      lacking.find(all, exception) >= 0 && endOf?.(all, exception)?.queue === home;
    for (const { shape, exceptions } of sectionsWhere(await reader.sections(home, 'closed'), isWanted))
      sections.push({
        shape,
        exceptions: { ...exceptions, flags: exceptions.flags.map((bits) => bits & ~FLAGS.retired) },
      });
  }
  return breaksOf(mergeSections(sections));
}

/**
 * The open breaks of the last of these queues, with the retired ones that someone has since taken up again. A match by
 * hand stands or falls whole, so all of it comes back with any one of its breaks.
 */
export async function loadOpen(
  reader: QueueReader,
  queues: readonly QueueRow[],
  annotations: readonly Annotation[],
): Promise<Breaks> {
  const stored = await reader.sections(queues.at(-1), 'open');
  const open = breaksOf(await Promise.all(stored.map((one) => withSharedCodes(reader.db, one))));
  const idsWhere = (fits: (annotation: Annotation) => unknown): Hashes[] =>
    annotations.filter(fits).map(({ targets }) => targets);
  const revived = await withRetired(
    reader,
    queues,
    open,
    idsWhere(({ revives }) => revives),
  );
  const isPresentMatch = (annotation: Annotation): boolean =>
    annotation.action === 'break.match' && targetsIn(revived, annotation).some((one) => one >= 0);
  return withRetired(reader, queues, revived, idsWhere(isPresentMatch));
}

/** Every break that these queues have had, each as it last stood. */
export async function loadAll(
  reader: QueueReader,
  queues: readonly QueueRow[],
  annotations: readonly Annotation[],
): Promise<Breaks> {
  const [open, endOf] = [await loadOpen(reader, queues, annotations), endsIn(reader.db, queues)];
  const sections = [...open.sections];
  for (const queue of queues.toReversed()) {
    const isLast = (all: Hashes, exception: number): boolean =>
      open.ids.find(all, exception) < 0 && endOf(all, exception)?.queue === queue;
    sections.push(...sectionsWhere(await reader.sections(queue, 'closed'), isLast));
  }
  return breaksOf(mergeSections(sections));
}
