import { hash } from 'node:crypto';
import { savePack, type Pack } from '../../store/packs.ts';
import type { Db } from '../../store/workspace.ts';
import { breaksOf } from '../breaks/breaks.ts';
import { FLAGS, type Section } from '../breaks/exceptions.ts';
import { blobOf } from '../breaks/tagged-ids.ts';

/** A model's breaks after the run of one business date, and those that this run ended. */
export interface Queue {
  date: string;
  open: Section[];
  closed: Section[];
}

export type Part = 'open' | 'closed';

/** A run makes one queue for its own date, and one for each later date. */
export interface QueueName {
  date: string;
  madeBy: number;
}

/** `open` and `closed` are packs, which all the queues of one run share. */
export interface QueueRow extends QueueName {
  id: number;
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

export const queueRowOf = (db: Db, { date, madeBy }: QueueName): QueueRow | undefined =>
  db
    .prepare<[QueueName], QueueRow>(
      `SELECT id, date, made_by AS madeBy, open, closed FROM queues
       WHERE model = (SELECT model FROM runs WHERE id = :madeBy) AND date = :date AND made_by = :madeBy`,
    )
    .get({ date, madeBy });

export const modelsWithQueues = (db: Db): string[] =>
  db.prepare<[], string>('SELECT model FROM queues GROUP BY model ORDER BY min(id)').pluck().all();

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

/** The ids of these closed breaks, each with its tag. */
export function endedBlob(closed: readonly Section[]): Buffer {
  const { ids, firstSeen, flags } = breaksOf(closed);
  const tag = firstSeen.map((day, one) => 2 * day + Number((flags[one] & FLAGS.retired) !== 0));
  return blobOf({ ...ids.keys, tag });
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
