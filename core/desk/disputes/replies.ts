import type { SourceFile } from '../../base/files/source-file.ts';
import { quoted, refuse } from '../../base/problem.ts';
import type { Change } from '../../store/audit.ts';
import { loadSource, saveSource } from '../../store/sources.ts';
import type { Db } from '../../store/workspace.ts';
import { findDispute } from './register.ts';
import { readSteps, recordStep, type DisputeAttachment } from './steps.ts';

/** A reply may come after the dispute has ended, as a credit note often does. */
export function recordReply(
  change: Change,
  reference: string,
  text: string,
  files: readonly SourceFile[],
): { reference: string; entry: number; attachments: DisputeAttachment[] } {
  const dispute = findDispute(change.db, reference);
  const attachments = files.map(({ name, sha256, size }) => ({ name, sha256, size }));
  for (const file of files) saveSource(change.db, file);
  const entry = recordStep(change, 'dispute.reply', dispute, { attachments }, text);
  return { reference: dispute.reference, entry, attachments };
}

const SHORTEST_HASH = 8;

/** An attachment by its name, or by the start of its hash. */
export function findAttachment(db: Db, reference: string, wanted: string): SourceFile {
  const dispute = findDispute(db, reference);
  const all = readSteps(db).flatMap((step) => (step.reference === dispute.reference ? (step.attachments ?? []) : []));
  const fitting = all.filter(
    ({ name, sha256 }) => name === wanted || (wanted.length >= SHORTEST_HASH && sha256.startsWith(wanted)),
  );
  if (new Set(fitting.map(({ sha256 }) => sha256)).size === 1) return loadSource(db, fitting[0]);
  const choices = all.map(({ name, sha256 }) => `${quoted(name)} (${sha256.slice(0, SHORTEST_HASH)})`);
  refuse({
    code: 'dispute.attachment',
    cause: `Dispute ${dispute.reference} has ${fitting.length > 0 ? 'several attachments' : 'no attachment'} called ${quoted(wanted)}.`,
    remedy: all.length > 0 ? `Give a name or a hash: ${choices.join(', ')}.` : 'Attach it to a reply first.',
  });
}
