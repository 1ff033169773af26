import { hash } from 'node:crypto';
import { Cache } from '../../base/cache.ts';
import { oncePer } from '../../base/once.ts';
import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { idText } from './hashes.ts';
import { blobOf, idsOfBlob, type TaggedIds } from './tagged-ids.ts';

export const ANNOTATION_ACTIONS = ['break.note', 'break.set', 'break.match', 'break.unmatch', 'break.undo'] as const;

/** The states that a person may set. */
export const WORKING_STATES = ['open', 'investigating', 'disputed', 'accepted'] as const;
export type WorkingState = (typeof WORKING_STATES)[number];

export interface AnnotationDetail {
  state?: WorkingState;
  /** Null takes the break from whoever had it. */
  assignee?: string | null;
  /** The reference of the dispute that they were sent in. */
  dispute?: string;
  /** Some of the breaks had been put away, and must be fetched back. */
  revives?: true;
  /** The entry of the annotation that this one takes back. */
  undoes?: number;
  /** The first few breaks by key and dollars, as they then stood. */
  about?: string[];
}

/** Something that a person did to some breaks. Each id is tagged with its break's figures at the time. */
export interface Annotation extends AnnotationDetail {
  entry: number;
  action: (typeof ANNOTATION_ACTIONS)[number];
  by: string;
  at: string;
  /** The note, or the reason. */
  text: string | null;
  targets: TaggedIds;
  /** A later annotation took it back, so it has no effect. */
  undone?: true;
}

const IDS_LOGGED = 5;

/** What the log says of an annotation's breaks. The hash binds the whole list to the chain. */
export function targetsDetail(blob: Uint8Array): { breaks: number; ids: string[]; sha256: string } {
  const targets = idsOfBlob(blob);
  const ids = Array.from(targets.low.subarray(0, IDS_LOGGED), (_, row) => idText(targets, row));
  return { breaks: targets.low.length, ids, sha256: hash('sha256', blob) };
}

/** Gives the annotation's entry in the log. */
export function recordAnnotation(
  { db, log }: Change,
  action: Annotation['action'],
  targets: TaggedIds,
  detail: AnnotationDetail,
  text?: string,
): number {
  const blob = blobOf(targets);
  const entry = log(action, { ...detail, ...targetsDetail(blob) }, text);
  db.prepare('INSERT INTO break_deeds VALUES (?, ?)').run(entry, blob);
  return entry;
}

function withLater(db: Db, earlier: readonly Annotation[] = []): Annotation[] {
  const added = db
    .prepare<[number], Omit<Annotation, 'targets'> & { detail: string; targets: Buffer }>(
      `SELECT entry, action, actor AS "by", at, reason AS text, detail, targets
       FROM break_deeds JOIN audit ON audit.id = entry WHERE entry > ? ORDER BY entry`,
    )
    .all(earlier.at(-1)?.entry ?? 0)
    .map(({ detail, targets, ...row }) => ({
      ...(JSON.parse(detail) as AnnotationDetail),
      ...row,
      targets: idsOfBlob(targets),
    }));
  const undone = new Set(added.map(({ undoes }) => undoes));
  return earlier
    .concat(added)
    .map((annotation): Annotation => (undone.has(annotation.entry) ? { ...annotation, undone: true } : annotation));
}

const known = oncePer<Db, Cache<Annotation[]>>(() => new Cache());

/** Every annotation, oldest first. Only those added since the last call are read, and the list is the same if none were. */
export function readAnnotations(db: Db): readonly Annotation[] {
  const stamp = db.prepare('SELECT max(entry) FROM break_deeds').pluck().get();
  return known(db).get({ stamp }, (earlier) => withLater(db, earlier));
}
