import { hash } from 'node:crypto';
import { loadPack, pack, savePack, unpack, type Pack } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { blankTexts } from '../../base/tables/column.ts';
import { breaksOf } from '../breaks/breaks.ts';
import { FLAGS, THIS_RUN, UNKNOWN_CODES, type Section } from '../breaks/exceptions.ts';
import { blobOf } from '../breaks/tagged-ids.ts';

/** A model's breaks after the run of one business date, and those that this run ended. */
export interface Queue {
  date: string;
  open: Section[];
  closed: Section[];
}

export interface QueueRow {
  id: number;
  date: string;
  madeBy: number;
  open: number;
  closed: number | null;
}

/** A model's queue for each date that has one, oldest first. Running a date again leaves its older queues stored. */
export const queueRows = (db: Db, model: string): QueueRow[] =>
  db
    .prepare<[string], QueueRow>(
      `SELECT max(id) AS id, date, made_by AS madeBy, open, closed FROM queues WHERE model = ? GROUP BY date ORDER BY date`,
    )
    .all(model);

export const latestQueueRow = (db: Db, model: string): QueueRow | undefined =>
  db
    .prepare<[string], QueueRow>(
      'SELECT id, date, made_by AS madeBy, open, closed FROM queues WHERE model = ? ORDER BY date DESC, id DESC LIMIT 1',
    )
    .get(model);

export const modelsWithQueues = (db: Db): string[] =>
  db.prepare<[], string>('SELECT model FROM queues GROUP BY model ORDER BY min(id)').pluck().all();

interface StoredSection {
  shape: Section['shape'];
  findings: Section['exceptions'];
}

const packSections = (sections: readonly Section[]): Promise<Pack> =>
  pack(sections.map(({ shape, exceptions }): StoredSection => ({ shape, findings: exceptions })));

export async function loadSections(db: Db, row: QueueRow | undefined, part: 'open' | 'closed'): Promise<Section[]> {
  if (!row || row[part] === null) return [];
  const stored = await unpack<StoredSection[]>(loadPack(db, row[part]));
  const sections = stored.map(({ shape, findings }) => ({ shape, exceptions: findings }));
  for (const { exceptions } of sections) {
    const { run, count } = exceptions;
    for (let exception = 0; exception < count; exception++)
      if (run[exception] === THIS_RUN) run[exception] = row.madeBy;
    // Format 1 has neither of these.
    exceptions.sharedCodes ??= new Int32Array(count).fill(UNKNOWN_CODES);
    exceptions.lastCause ??= blankTexts(count);
  }
  return sections;
}

export interface PackedQueue {
  date: string;
  open: Pack;
  closed?: Pack;
  /** The ids of the closed breaks, so that one that comes back is known without opening every day's pack. */
  ended: Buffer;
}

/** An ended break's tag is twice the day when it was first seen, plus one if it was retired and not cleared. */
export const endOfTag = (tag: number): { firstSeen: number; isRetired: boolean } => ({
  firstSeen: tag >> 1,
  isRetired: (tag & 1) === 1,
});

export async function packQueue({ date, open, closed }: Queue): Promise<PackedQueue> {
  const { ids, count, firstSeen, flags } = breaksOf(closed);
  const tag = firstSeen.map((day, one) => 2 * day + Number((flags[one] & FLAGS.retired) !== 0));
  const ended = blobOf({ ...ids.keys, tag });
  return { date, open: await packSections(open), closed: count > 0 ? await packSections(closed) : undefined, ended };
}

/** Binds the queues that a run made to its entry in the log. */
export const queuesHash = (
  queues: readonly { date: string; open: { sha256: string }; closed?: { sha256: string }; ended: Buffer }[],
): string =>
  hash(
    'sha256',
    JSON.stringify(
      queues.map(({ date, open, closed, ended }) => [date, open.sha256, closed?.sha256, hash('sha256', ended)]),
    ),
  );

export function saveQueues(db: Db, model: string, run: number, queues: readonly PackedQueue[]): void {
  const insert = db.prepare('INSERT INTO queues (model, date, made_by, open, closed, ended) VALUES (?, ?, ?, ?, ?, ?)');
  for (const { date, open, closed, ended } of queues)
    insert.run(model, date, run, savePack(db, open), closed ? savePack(db, closed) : null, ended);
}
