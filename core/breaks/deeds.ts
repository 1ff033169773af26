import { hash } from 'node:crypto';
import type { Change } from '../store/audit.ts';
import type { Db } from '../store/workspace.ts';
import { idText } from './hashes.ts';
import { blobOf, idsOfBlob, type TaggedIds } from './tagged-ids.ts';

export const DEED_ACTIONS = ['break.note', 'break.set', 'break.match', 'break.unmatch'] as const;

/** The states that a person may set. */
export const WORKING_STATES = ['open', 'investigating', 'disputed', 'accepted'] as const;

export interface DeedDetail {
  state?: (typeof WORKING_STATES)[number];
  /** Null takes the break from whoever had it. */
  assignee?: string | null;
  /** The reference of the dispute that they were sent in. */
  dispute?: string;
  /** Some of the breaks had been put away, and must be fetched back. */
  revives?: true;
}

/** Something that a person did to some breaks. Each id is tagged with its break's figures at the time. */
export interface Deed extends DeedDetail {
  entry: number;
  action: (typeof DEED_ACTIONS)[number];
  by: string;
  at: string;
  /** The note, or the reason. */
  text: string | null;
  targets: TaggedIds;
}

const IDS_LOGGED = 5;

/** What the log says of a deed's breaks. The hash binds the whole list to the chain. */
export function targetsDetail(blob: Uint8Array): { breaks: number; ids: string[]; sha256: string } {
  const targets = idsOfBlob(blob);
  const ids = Array.from(targets.low.subarray(0, IDS_LOGGED), (_, row) => idText(targets, row));
  return { breaks: targets.low.length, ids, sha256: hash('sha256', blob) };
}

export function recordDeed(
  { db, log }: Change,
  action: Deed['action'],
  targets: TaggedIds,
  detail: DeedDetail,
  text?: string,
): void {
  const blob = blobOf(targets);
  const entry = log(action, { ...detail, ...targetsDetail(blob) }, text);
  db.prepare('INSERT INTO break_deeds VALUES (?, ?)').run(entry, blob);
}

const known = new WeakMap<Db, Deed[]>();

/** Every deed, oldest first. Only those added since the last call are read, and the list is the same if none were. */
export function readDeeds(db: Db): readonly Deed[] {
  const earlier = known.get(db) ?? [];
  const added = db
    .prepare<[number], Omit<Deed, 'targets'> & { detail: string; targets: Buffer }>(
      `SELECT entry, action, actor AS "by", at, reason AS text, detail, targets
       FROM break_deeds JOIN audit ON audit.id = entry WHERE entry > ? ORDER BY entry`,
    )
    .all(earlier.at(-1)?.entry ?? 0)
    .map(({ detail, targets, ...row }) => ({
      ...(JSON.parse(detail) as DeedDetail),
      ...row,
      targets: idsOfBlob(targets),
    }));
  known.set(db, added.length === 0 ? earlier : earlier.concat(added));
  return known.get(db) ?? earlier;
}
