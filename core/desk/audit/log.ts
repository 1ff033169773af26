import { Cache } from '../../base/cache.ts';
import type { Annotation, AnnotationDetail, targetsDetail } from '../../recon/breaks/annotations.ts';
import { journalName, type AccrualJournal } from '../accruals/journal.ts';
import type { AgreementDetail } from '../checkout/agreements.ts';
import type { DisputeDetail } from '../disputes/register.ts';
import type { FileRecord } from '../inbox/records.ts';
import type { DisputeStep, DisputeStepDetail } from '../disputes/steps.ts';
import type { Details as LedgerDetails } from '../../ledger/history.ts';
import { counted } from '../../base/problem.ts';
import { auditHead, type AuditEntry } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { showMoney, showName, showNumber, showTime } from '../../base/values/display.ts';
import { Grid, type GridSource } from '../../present/views/grid.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { subjectsOf, type LogSubject } from './subjects.ts';

const LONGEST_SUMMARY = 240;

const decided =
  (verb: string) =>
  ({ lines, postings, net }: Details['ledger.approve']): string =>
    `${verb} ${counted(lines, 'line')}${postings > 0 ? `, posting ${showMoney(net, { signed: true })}` : ''}`;

type AnnotationLog = AnnotationDetail & ReturnType<typeof targetsDetail>;
type DayLog = { model: string; date: string };

interface Details
  extends
    LedgerDetails,
    Record<DisputeStep['action'], DisputeStepDetail>,
    Record<Annotation['action'], AnnotationLog>,
    Record<'day.signOff' | 'day.reopen', DayLog> {
  'accrual.journal': AccrualJournal;
  dispute: DisputeDetail;
  'inbox.files': { files: FileRecord[] };
  'checkout.agree': AgreementDetail;
  'checkout.reopen': Pick<AgreementDetail, 'counterparty' | 'month'>;
}

const breaksIn = ({ breaks, ids }: AnnotationLog): string =>
  breaks === 1 ? `break ${ids[0]}` : counted(breaks, 'break');

function settingText(detail: AnnotationLog): string {
  const { state, assignee, dispute } = detail;
  const parts = [
    state,
    assignee !== undefined && `assigned to ${assignee ?? 'nobody'}`,
    dispute && (state && state !== 'disputed' ? `as ${dispute} ended` : `sent in ${dispute}`),
  ];
  return `${showName(breaksIn(detail))}: ${parts.filter(Boolean).join(', ')}`;
}

const WORDING: { [Action in keyof Details]: (detail: Details[Action]) => string } = {
  'accrual.journal': ({ number, month, net }) =>
    `Accrual journal ${journalName(number)}: ${showMoney(net)} in ${month}, reversed in the next period`,
  'break.note': (detail) => `Note on ${breaksIn(detail)}`,
  'break.set': settingText,
  'break.match': (detail) => `Matched ${breaksIn(detail)} by hand`,
  'break.unmatch': (detail) => `Undid the match of ${breaksIn(detail)}`,
  'break.undo': (detail) => `Undid entry ${detail.undoes}, for ${breaksIn(detail)}`,
  'checkout.agree': ({ counterparty, month, amount }) => `Agreed ${month} with ${counterparty} at ${showMoney(amount)}`,
  'checkout.reopen': ({ counterparty, month }) => `Reopened ${month} with ${counterparty}`,
  'day.signOff': ({ model, date }) => `Signed off ${date} of ${model}`,
  'day.reopen': ({ model, date }) => `Reopened ${date} of ${model}`,
  dispute: ({ reference, party, amount, count, due }) =>
    `${reference} with ${party}: ${showMoney(amount)} on ${counted(count, 'item')}, due ${due}`,
  'inbox.files': ({ files }) => files.map(({ name, outcome }) => `${name}: ${outcome}`).join(', '),
  'dispute.reply': ({ reference, party, attachments = [] }) =>
    [`${party} replied to ${reference}`, ...attachments.map(({ name }) => name)].join(' · '),
  'dispute.recover': ({ reference, party, amount, outstanding }) =>
    `Recovered ${showMoney(amount)} of ${reference} with ${party}, leaving ${showMoney(outstanding)}`,
  'dispute.writeOff': ({ reference, party, amount }) => `Wrote off ${showMoney(amount)} of ${reference} with ${party}`,
  'ledger.import': ({ files, posted, held, conflict, net }) =>
    `${files.map(({ name }) => name).join(', ')}: ${showNumber(posted)} posted for ${showMoney(net)}, ${showNumber(held)} held, ${showNumber(conflict)} in conflict`,
  'ledger.approve': decided('Approved'),
  'ledger.reject': decided('Rejected'),
  'ledger.reopen': decided('Reopened'),
  'ledger.dismiss': ({ ids }) => `Dismissed ${counted(ids.length, 'invalid line')}`,
  'ledger.close': ({ period, total }) => `Closed through ${period} at ${showMoney(total)}`,
  'ledger.journal': ({ number, lines, net }) => `Journal ${number}: ${counted(lines, 'line')}, net ${showMoney(net)}`,
  'ledger.propose': ({ proposal, summary }) => `Proposal ${proposal}: ${summary}`,
  'ledger.adopt': ({ proposal, summary }) => `Proposal ${proposal}: ${summary}`,
  'ledger.decline': ({ proposal, summary }) => `Proposal ${proposal}: ${summary}`,
};

/** A value's short texts and numbers. Hashes say nothing at a glance, and the entry's own view has them. */
function wordsOf(value: unknown): string {
  if (Array.isArray(value)) return value.slice(0, 5).map(wordsOf).filter(Boolean).join(', ');
  if (typeof value === 'object' && value !== null) return 'name' in value ? wordsOf(value.name) : '';
  return value === null || value === false || /^[0-9a-f]{64}$/.test(String(value)) ? '' : String(value);
}

function deedOf({ action, detail }: Pick<AuditEntry, 'action' | 'detail'>): string {
  try {
    const parsed = JSON.parse(detail);
    if (Object.hasOwn(WORDING, action)) return WORDING[action as keyof Details](parsed);
    const facts = Object.entries(parsed).map(([name, value]) => [
      name.replace(/[A-Z]/g, ' $&').toLowerCase(),
      wordsOf(value),
    ]);
    const filled = facts.filter(([, words]) => words !== '');
    const text = filled.map(([name, words]) => (words === 'true' ? name : `${name} ${words}`)).join(' · ');
    return text.charAt(0).toUpperCase() + text.slice(1);
  } catch {
    // An auditor must still be able to read a log that someone has changed.
    return detail;
  }
}

const SUBJECTS_SHOWN = 3;

function summaryOf(entry: AuditEntry, subject: LogSubject | undefined): string {
  if (!subject?.named.length) return deedOf(entry);
  const { named } = subject;
  return `${deedOf(entry)} · ${named.slice(0, SUBJECTS_SHOWN).join('; ')}${named.length > SUBJECTS_SHOWN ? '; ...' : ''}`;
}

/** Entries with what each did, and to what, in words. */
export async function summarised(
  db: Db,
  entries: readonly AuditEntry[],
): Promise<(AuditEntry & { summary: string })[]> {
  const subjects = await subjectsOf(db, entries);
  return entries.map((entry) => ({ ...entry, summary: summaryOf(entry, subjects.get(entry.id)) }));
}

/** Dollars are given without their commas too, so that 1600 finds $1,600.00. */
function searchText({ named, words = '' }: LogSubject = { named: [] }): string {
  const text = named.join('; ');
  const plain = text.match(/\$\d+(,\d{3})+\.\d+/g)?.map((amount) => amount.replaceAll(',', '')) ?? [];
  return [text, words, ...plain].join(' ').trim();
}

/** The columns of an export that names none. The others are there to search and filter by. */
export const LOG_COLUMNS = ['entry', 'when', 'who', 'identity', 'action', 'what', 'why', 'at', 'hash'];

async function gridOf(db: Db, entries: readonly AuditEntry[]): Promise<Grid> {
  const subjects = await subjectsOf(db, entries);
  const days = Int32Array.from(entries, ({ at }) => dayOfIso(showTime(at).slice(0, 10)));
  const text = (id: string, title: string, cell: (entry: AuditEntry) => string): GridSource => ({
    id,
    title,
    type: 'text',
    data: textColumn(entries.map(cell)),
  });
  const units = Float64Array.from(entries, ({ id }) => id);
  return new Grid(entries.length, [
    { id: 'entry', title: 'Entry', type: 'decimal', data: { kind: 'decimal', scale: 0, units } },
    text('when', 'When', ({ at }) => showTime(at)),
    text('who', 'Who', ({ actor }) => actor),
    text('identity', 'Identity', ({ verified }) => (verified ? 'verified' : 'unverified')),
    text('action', 'Action', ({ action }) => action),
    text('what', 'What', (entry) => summaryOf(entry, subjects.get(entry.id)).slice(0, LONGEST_SUMMARY)),
    text('why', 'Why', ({ reason }) => reason ?? ''),
    text('at', 'Time in UTC', ({ at }) => at),
    text('hash', 'Hash', ({ hash }) => hash),
    { id: 'day', title: 'Date', type: 'date', data: { kind: 'date', values: days } },
    text('about', 'About', ({ id }) => searchText(subjects.get(id))),
  ]);
}

const grids = new Cache<Promise<Grid>>();

/** The log, newest first. */
export const logGrid = (db: Db): Promise<Grid> =>
  grids.get({ stamp: auditHead(db).hash }, () =>
    gridOf(db, db.prepare<[], AuditEntry>('SELECT * FROM audit ORDER BY id DESC').all()),
  );
