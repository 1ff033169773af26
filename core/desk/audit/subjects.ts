import { Refusal } from '../../base/problem.ts';
import { cellText } from '../../base/tables/column.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { isoDate } from '../../base/values/days.ts';
import { showMoney } from '../../base/values/display.ts';
import { chainOfRow, isPosted, rowOfId, type Book } from '../../ledger/book.ts';
import { invalidLineAt } from '../../ledger/invalid.ts';
import { dollars, lineName } from '../../ledger/lines.ts';
import { loadBook } from '../../ledger/load.ts';
import { readAnnotations, type Annotation } from '../../recon/breaks/annotations.ts';
import { allWorklists, type Worklist } from '../../recon/queue/worklist.ts';
import { breakText, BREAKS_NAMED, keyText } from '../../recon/review/named.ts';
import type { AuditEntry } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { breaksIn } from '../disputes/position.ts';
import { readRevisions } from '../disputes/register.ts';
import { readSteps } from '../disputes/steps.ts';

/** What a decision was about. */
export interface LogSubject {
  /** Its first lines or breaks, in words. */
  named: string[];
  /** More to find it by: the nodes and days of all its lines. */
  words?: string;
}

const LINES_NAMED = 200;

/** What the chain had posted before a step of the ledger's history. */
function postedBefore(book: Book, row: number, place: number): bigint {
  const chain = chainOfRow(book, row);
  let total = 0n;
  for (let other = book.starts[chain]; other < book.starts[chain + 1]; other++)
    if (isPosted(book, other) && book.movedIn[other] < place) total += bigUnits(book.delta, other);
  return total;
}

function decidedLines(book: Book, place: number): LogSubject | undefined {
  const [{ lines }, entry, steps] = [book, book.history[place], book.stepsOf[place]];
  if (entry.action === 'ledger.dismiss') {
    const dismissed = entry.detail.ids.slice(0, LINES_NAMED).map((id) => invalidLineAt(book, rowOfId(book, id)));
    return { named: dismissed.map(({ file, line, node, fault }) => `${file}:${line} ${node}: ${fault}`) };
  }
  if (!steps || entry.action === 'ledger.import') return undefined;
  const rows = steps.id.filter((_, step) => steps.decided[step]).map((id) => rowOfId(book, id));
  const named = Array.from(rows.subarray(0, LINES_NAMED), (row) => {
    const amount = bigUnits(lines.amount, row);
    const change =
      entry.action === 'ledger.approve' ? bigUnits(book.delta, row) : amount - postedBefore(book, row, place);
    return `${lineName(lines, row)}, ${showMoney(dollars(amount))} (${showMoney(dollars(change), { signed: true })})`;
  });
  const rest = rows.subarray(LINES_NAMED);
  const nodes = Array.from(new Map(Array.from(rest, (row) => [lines.node.codes[row], row])).values(), (row) =>
    cellText(lines.node, row),
  );
  return { named, words: [...nodes, ...Array.from(new Set(rest.map((row) => lines.day[row])), isoDate)].join(' ') };
}

async function ledgerSubjects(db: Db, entries: readonly AuditEntry[]): Promise<[number, LogSubject | undefined][]> {
  const wanted = new Set(
    entries.flatMap(({ id, action }) => (/^ledger\.(approve|reject|reopen|dismiss)$/.test(action) ? id : [])),
  );
  if (wanted.size === 0) return [];
  const book = await loadBook(db);
  return book.history.map(({ id }, place) => [id, wanted.has(id) ? decidedLines(book, place) : undefined]);
}

/** For an entry that names no break itself. Its dollars are given only if the break's figures are still those of then. */
function breaksAmong(lists: readonly Worklist[], { targets }: Annotation): (string | undefined)[] {
  return Array.from(targets.tag.subarray(0, BREAKS_NAMED), (figures, target) => {
    const found = lists
      .map((list) => ({ list, one: list.breaks.ids.find(targets, target) }))
      .find(({ one }) => one >= 0);
    return found && (found.list.breaks.figures[found.one] === figures ? breakText(found) : keyText(found));
  });
}

async function breakSubjects(db: Db, entries: readonly AuditEntry[]): Promise<[number, LogSubject][]> {
  const wanted = new Set(entries.map(({ id }) => id));
  const subjects: [number, LogSubject][] = [];
  let [open, all]: (Worklist[] | undefined)[] = [];
  for (const annotation of readAnnotations(db).filter(({ entry }) => wanted.has(entry))) {
    let named = annotation.about ?? breaksAmong((open ??= await allWorklists(db)), annotation);
    if (named.some((text) => text === undefined))
      named = breaksAmong((all ??= await allWorklists(db, true)), annotation);
    subjects.push([annotation.entry, { named: named.filter((text) => text !== undefined) }]);
  }
  return subjects;
}

/** A recovery or write-off is about the items that its dispute claimed at the time. */
async function disputeSubjects(db: Db, entries: readonly AuditEntry[]): Promise<[number, LogSubject][]> {
  const wanted = new Set(entries.map(({ id }) => id));
  const steps = readSteps(db).filter(({ entry, amount }) => wanted.has(entry) && amount !== undefined);
  if (steps.length === 0) return [];
  const [revisions, subjects] = [readRevisions(db), [] as [number, LogSubject][]];
  let book: Book | undefined;
  let lists: Worklist[] | undefined;
  for (const { entry, reference } of steps) {
    const { subject, items = [] } = revisions.get(reference)?.findLast((one) => one.entry < entry) ?? {};
    const [first, named] = [items.slice(0, LINES_NAMED), [] as string[]];
    if (subject === 'breaks') named.push(...breaksIn((lists ??= await allWorklists(db, true)), first).map(keyText));
    else {
      book ??= await loadBook(db);
      for (const id of first) named.push(lineName(book.lines, rowOfId(book, Number(id))));
    }
    subjects.push([entry, { named }]);
  }
  return subjects;
}

/** The log of a damaged workspace must still be readable. `verify` is what reports the damage. */
function noneIfDamaged(error: unknown): [] {
  if (error instanceof Refusal || error instanceof SyntaxError) return [];
  throw error;
}

/** What the decisions among these entries were about, by entry. */
export async function subjectsOf(db: Db, entries: readonly AuditEntry[]): Promise<Map<number, LogSubject | undefined>> {
  return new Map([
    ...(await ledgerSubjects(db, entries).catch(noneIfDamaged)),
    ...(await breakSubjects(db, entries).catch(noneIfDamaged)),
    ...(await disputeSubjects(db, entries).catch(noneIfDamaged)),
  ]);
}
