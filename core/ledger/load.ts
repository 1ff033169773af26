import { Cache } from '../base/cache.ts';
import { refuse } from '../base/problem.ts';
import { loadPack, packHash } from '../store/packs.ts';
import { damagedWorkspace } from '../store/store-errors.ts';
import type { Db } from '../store/workspace.ts';
import { indexesWhere } from '../base/tables/arrays.ts';
import { dayOfIso } from '../base/values/days.ts';
import { bookOf, orderLines, type Book, type Packed } from './book.ts';
import { entriesOf, readHistory, stampOf, type Entry, type History } from './history.ts';
import { pickLines } from './lines.ts';
import { LEDGER_PACK } from './pack.ts';

export type OpenPack = (entry: Entry) => Promise<Packed | undefined>;

/** An entry's pack, if it has one. No figure is ever taken from a pack that the log did not seal. */
export async function openPack(db: Db, { pack, detail }: Entry): Promise<Packed | undefined> {
  if (!('sha256' in detail)) return undefined;
  const stored = pack === null ? undefined : loadPack(db, pack);
  if (!stored || packHash(stored) !== detail.sha256) refuse(damagedWorkspace(db.name));
  return LEDGER_PACK.unpack(stored);
}

function mayTouch({ detail }: Entry, days: ReadonlySet<number>): boolean {
  if (!('days' in detail) || detail.days === null) return true;
  const [from, to] = detail.days.map(dayOfIso);
  return days.values().some((day) => day >= from && day <= to);
}

/** The chains of some operating days. Only the entries that touch them are opened, so old years cost nothing. */
export async function bookOfDays(history: History, days: ReadonlySet<number>, open: OpenPack): Promise<Book> {
  const packs: (Packed | undefined)[] = [];
  for (const entry of history) {
    const packed = mayTouch(entry, days) ? await open(entry) : undefined;
    const lines = packed?.lines;
    const rows = lines && indexesWhere(lines.id.length, (row) => days.has(lines.day[row]));
    packs.push(packed && { steps: packed.steps, lines: rows && pickLines(lines, rows) });
  }
  const parts = packs.flatMap((packed) => packed?.lines ?? []);
  return bookOf(
    history,
    orderLines(history, parts),
    packs.map((packed) => packed?.steps),
  );
}

async function wholeBook(db: Db, history: History, latest: Book | undefined): Promise<Book> {
  const known = latest?.history ?? [];
  const kept = stampOf(history.slice(0, known.length)) === stampOf(known) ? latest : undefined;
  const added = history.slice(kept ? known.length : 0);
  const steps = [...(kept?.stepsOf ?? [])];
  const parts = kept ? [kept.lines] : [];
  for (const entry of added) {
    const packed = await openPack(db, entry);
    steps.push(packed?.steps);
    if (packed?.lines) parts.push(packed.lines);
  }
  const ordered = kept && entriesOf(added, 'ledger.import').length === 0 ? kept : orderLines(history, parts);
  return bookOf(history, ordered, steps);
}

const books = new Cache<Promise<Book>>();

/** The whole ledger. It is kept, so that after a decision only that decision is read. */
export const loadBook = (db: Db, history: History = readHistory(db)): Promise<Book> =>
  books.get({ stamp: stampOf(history) }, async (outdated) =>
    wholeBook(db, history, await outdated?.catch(() => undefined)),
  );
