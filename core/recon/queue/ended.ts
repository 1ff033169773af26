import type { Db } from '../../store/workspace.ts';
import { breaksOf } from '../breaks/breaks.ts';
import { withSharedCodes } from '../causes/remembered.ts';
import { readAnnotations } from '../breaks/annotations.ts';
import { exceptionsWhere, FLAGS, mergeSections, type Section } from '../breaks/exceptions.ts';
import { HashIndex, type Hashes } from '../breaks/hashes.ts';
import { idsOfBlob } from '../breaks/tagged-ids.ts';
import { endOfTag, loadSections, queueRows, type QueueRow } from './store.ts';

type End = ReturnType<typeof endOfTag> & { queue: QueueRow };

/** Looks up how a break last ended, in these queues. */
export function endsIn(db: Db, queues: readonly QueueRow[]): (ids: Hashes, row: number) => End | undefined {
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

/** A queue's open breaks, with those that were put away as accepted and that someone has since taken up again. */
export async function loadOpen(db: Db, model: string, row: QueueRow | undefined): Promise<Section[]> {
  const open = await Promise.all((await loadSections(db, row, 'open')).map((one) => withSharedCodes(db, one)));
  const revivals = readAnnotations(db).filter(({ revives }) => revives);
  if (!row || revivals.length === 0) return open;
  const endOf = endsIn(
    db,
    queueRows(db, model).filter(({ date }) => date <= row.date),
  );
  const { ids } = breaksOf(open);
  const wanted = new HashIndex(revivals.reduce((count, { targets }) => count + targets.tag.length, 0));
  const homes = new Set<QueueRow>();
  for (const { targets } of revivals) {
    for (const target of targets.tag.keys()) {
      const end = endOf(targets, target);
      if (!end?.isRetired || ids.find(targets, target) >= 0) continue;
      wanted.add(targets, target);
      homes.add(end.queue);
    }
  }
  const revived: Section[] = [];
  for (const home of homes) {
    const isWanted = (all: Hashes, exception: number): boolean =>
      wanted.find(all, exception) >= 0 && endOf(all, exception)?.queue === home;
    revived.push(...sectionsWhere(await loadSections(db, home, 'closed'), isWanted));
  }
  for (const { exceptions } of revived) exceptions.flags = exceptions.flags.map((bits) => bits & ~FLAGS.retired);
  return mergeSections([...open, ...revived]);
}

/** Every break that a model has had, each as it last stood. */
export async function loadAll(db: Db, model: string): Promise<Section[]> {
  const queues = queueRows(db, model);
  const sections = await loadOpen(db, model, queues.at(-1));
  const [{ ids }, endOf] = [breaksOf(sections), endsIn(db, queues)];
  for (const queue of queues.toReversed()) {
    const isLast = (all: Hashes, exception: number): boolean =>
      ids.find(all, exception) < 0 && endOf(all, exception)?.queue === queue;
    sections.push(...sectionsWhere(await loadSections(db, queue, 'closed'), isLast));
  }
  return mergeSections(sections);
}
