import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { isOwnWork } from '../store/accounts/second-person.ts';
import { reportReplay, type Check, type Scope } from '../store/check.ts';
import { csvPieces } from '../present/output/csv.ts';
import { counted, Refusal } from '../base/problem.ts';
import { loadSource } from '../store/sources.ts';
import { indexesWhere } from '../base/tables/arrays.ts';
import { dayOfIso } from '../base/values/days.ts';
import { balanceOf, postedRows, totalThrough } from './balance.ts';
import { bookOf, chainCountOf, rowOfId, orderLines, type Book, type Packed } from './book.ts';
import { controlsOf } from './controls.ts';
import { decide, type Verb } from './decide.ts';
import { entriesOf, readHistory, type DecisionDetail, type Entry, type History, type Sealed } from './history.ts';
import { importInto } from './import.ts';
import { journalNumbers, journalOf } from './journal.ts';
import { lineName, wholeNumbers, type Lines } from './lines.ts';
import { bookOfDays, openPack, type OpenPack } from './load.ts';
import { readStatements } from './read.ts';
import { daysOf, movementOf, type Steps } from './steps.ts';

/** A hash of the values. The same text can be coded in many ways, so the stored bytes will not do. */
function fingerprint(table: Lines | Steps | undefined): string {
  const hash = createHash('sha256');
  const columns = Object.entries(table ?? {})
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([title, cells]) => ({ title, data: 'kind' in cells ? cells : wholeNumbers(cells) }));
  for (const piece of csvPieces({ columns, lines: table?.id.length ?? 0 })) hash.update(piece);
  return hash.digest('hex');
}

const says = (detail: object, figures: object): boolean => isDeepStrictEqual(detail, { ...detail, ...figures });

interface Replay {
  db: Scope['db'];
  /** The ledger before the entry. */
  before: History;
  open: OpenPack;
  stored: Packed;
}

async function importAgrees(
  { detail }: Entry<'ledger.import'>,
  { db, before, open, stored }: Replay,
): Promise<boolean> {
  const files = detail.files.map((file) => loadSource(db, file));
  const { packed, summary } = await importInto(before, open, await readStatements(files, detail.options), new Date());
  return (
    says(detail, summary) &&
    fingerprint(packed.lines) === fingerprint(stored.lines) &&
    (detail.rules === undefined || fingerprint(packed.billed) === fingerprint(stored.billed)) &&
    fingerprint(packed.steps) === fingerprint(stored.steps)
  );
}

async function decisionAgrees(
  entry: Entry,
  detail: DecisionDetail,
  { before, open, stored }: Replay,
): Promise<boolean> {
  const [from, to] = detail.days?.map(dayOfIso) ?? [0, 0];
  const book = await bookOfDays(before, new Set(Array.from({ length: to - from + 1 }, (_, step) => from + step)), open);
  const { id, decided } = stored.steps;
  const rows = indexesWhere(id.length, (step) => decided[step] === 1).map((step) => rowOfId(book, id[step]));
  const actor = { name: entry.actor, role: 'approver', verified: entry.verified === 1 } as const;
  const outcome = decide(book, entry.action.slice('ledger.'.length) as Verb, rows.sort(), actor);
  const [movement] = movementOf(outcome, controlsOf(before).materiality);
  return (
    says(detail, { ...movement, lines: rows.length, days: daysOf(outcome) }) &&
    fingerprint(outcome.steps) === fingerprint(stored.steps)
  );
}

async function differenceIn(entry: Entry, then: Replay): Promise<string | undefined> {
  try {
    const agrees = await (entry.action === 'ledger.import'
      ? importAgrees(entry, then)
      : decisionAgrees(entry, entry.detail as DecisionDetail, then));
    return agrees ? undefined : 'Done again, this does not give the lines and postings that are stored.';
  } catch (error) {
    if (!(error instanceof Refusal) || error.problem.code.startsWith('workspace.')) throw error;
    return `Done again, this is refused. ${error.problem.cause}`;
  }
}

/** Makes each import again from its original files, and each decision again, on the ledger as it then stood. */
async function replay(scope: Scope, history: History): Promise<(Packed | undefined)[]> {
  const { db, fail, progress } = scope;
  const packs = new Map<Entry, Packed | undefined>();
  const open: OpenPack = async (entry) => packs.get(entry);
  for (const [place, entry] of history.entries()) {
    progress(place / history.length);
    try {
      const stored = await openPack(db, entry);
      packs.set(entry, stored);
      if (!stored || !scope.replays) continue;
      const difference = await differenceIn(entry, { db, before: history.slice(0, place), open, stored });
      if (difference) reportReplay(scope, (entry.detail as Sealed).rules, difference, entry.id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fail(`This cannot be done again. ${error.problem.cause}`, entry.id);
    }
  }
  return history.map((entry) => packs.get(entry));
}

function checkTotals({ fail }: Scope, book: Book): void {
  const { history, starts, lines } = book;
  for (const chain of balanceOf(book).unbalanced) {
    const entry = history[book.movedIn[starts[chain + 1] - 1]].id;
    fail(`The chain of ${lineName(lines, starts[chain])} does not balance.`, entry);
  }
  for (const { id, detail } of entriesOf(history, 'ledger.close')) {
    const total = totalThrough(book, detail.period);
    if (total !== detail.total)
      fail(`${detail.period} was closed at ${detail.total}, and now adds up to ${total}.`, id);
  }
  const numbers = journalNumbers(book);
  const journalled = Map.groupBy(postedRows(book), (row) => numbers[row]);
  for (const entry of entriesOf(history, 'ledger.journal')) {
    const rows = Int32Array.from(journalled.get(entry.detail.number) ?? []);
    if (says(entry.detail, journalOf(book, rows, history.slice(0, history.indexOf(entry))))) continue;
    fail(`Journal ${entry.detail.number} is not the sum of its lines.`, entry.id);
  }
}

function checkControls({ fail }: Scope, history: History): void {
  const proposals = entriesOf(history, 'ledger.propose');
  for (const { id, actor, verified, detail } of entriesOf(history, 'ledger.adopt')) {
    const proposed = proposals[detail.proposal - 1];
    if (!proposed || !says(proposed.detail, detail)) fail('This change of a control was never proposed.', id);
    else if (isOwnWork({ name: actor, verified: verified === 1 }, proposed.actor)) {
      fail('This change of a control was approved by its proposer.', id);
    }
  }
}

export const checkLedger: Check = async (scope) => {
  const { db, fail } = scope;
  const history = readHistory(db);
  const strays = db
    .prepare<[], number>(
      "SELECT id FROM audit WHERE (action GLOB 'ledger.*') != (id IN (SELECT entry FROM ledger_entries))",
    )
    .pluck()
    .all();
  for (const entry of strays) fail('The log and the ledger do not both have this entry.', entry);
  const packs = await replay(scope, history);
  const ordered = orderLines(
    history,
    packs.flatMap((packed) => packed?.lines ?? []),
  );
  const book = bookOf(
    history,
    ordered,
    packs.map((packed) => packed?.steps),
  );
  checkTotals(scope, book);
  checkControls(scope, history);
  const replayed = counted(packs.filter(Boolean).length, 'import or decision', 'imports and decisions');
  return `${replayed} done again; ${counted(chainCountOf(book), 'chain')} in balance`;
};
