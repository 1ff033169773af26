import { indexesWhere } from '../../base/tables/arrays.ts';
import { isBlank, type NumberColumn } from '../../base/tables/column.ts';
import { bigUnits } from '../../base/tables/numbers.ts';
import { isoDate } from '../../base/values/days.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { showMoney } from '../../base/values/display.ts';
import { unitsOf } from '../../base/values/units.ts';
import { chainOfRow, rowOfId, stateAt, type Book } from '../../ledger/book.ts';
import { loadBook } from '../../ledger/load.ts';
import { chainOf } from '../../ledger/story.ts';
import { CLEARED, WITHDRAWN } from '../../recon/breaks/standing.ts';
import { idOf, worklistOf } from '../../recon/queue/worklist.ts';
import { impactsOf } from '../../recon/review/grid/impact.ts';
import type { Db } from '../../store/workspace.ts';
import { isMarket } from './deadlines.ts';
import { addresseeOf, itemOf } from './parties.ts';
import { chainsOfLines, countsInChain, type ChainLine, type DisputePosition } from './position.ts';
import type { Dispute } from './register.ts';
import { accountOf, cappedBy, type DisputeStep } from './steps.ts';

/** Money that seems to have come back. It is a suggestion, and counts only once a person records it. */
export interface DisputeCredit {
  /** A ledger line's id, a break's id, or `corrected` for a fall in the dispute's own breaks. */
  id: string;
  /** What it would recover, in the claim's sign. */
  amount: string;
  evidence: string;
}

const CORRECTED = 'corrected';
const MOST_CREDITS = 5;

const holding = (column: NumberColumn, row: number, cents: bigint): boolean =>
  !isBlank(column, row) && bigUnits(column, row, 2) === cents;

const lineCredit = (line: ChainLine, amount: Exact): DisputeCredit => ({
  id: String(line.id),
  amount: money(amount),
  evidence: `Ledger line ${line.id} of ${line.postingDate} changes ${line.node} ${line.cycle} ${line.operatingDay} by ${showMoney(line.change, { signed: true })}${line.state === 'posted' ? '' : ', and has not posted'}.`,
});

const cameAfter = (book: Book, row: number, { entry }: Dispute): boolean =>
  book.origins[book.lines.origin[row]].imported.id > entry;

/** Statements that take back part of the claim in its own chains. A claim for rejected lines had the earlier ones in it. */
function creditsInChains(
  book: Book,
  dispute: Dispute,
  { lines, later }: DisputePosition,
  most: Exact,
): DisputeCredit[] {
  const wasPaid = lines.every(({ state }) => state === 'posted');
  return later
    .filter(({ id }) => wasPaid || cameAfter(book, rowOfId(book, id), dispute))
    .map((line) => lineCredit(line, cappedBy(new Exact(line.change).neg(), most)))
    .reverse();
}

/** Revisions of other chains, imported since the claim, that posted or billed just its opposite. */
function creditsElsewhere(book: Book, dispute: Dispute, { lines }: DisputePosition, rest: string): DisputeCredit[] {
  const cents = -unitsOf(rest, 2);
  const own = chainsOfLines(
    book,
    lines.map(({ id }) => id),
  );
  const rows = indexesWhere(
    book.state.length,
    (row) =>
      book.lines.seq[row] > 0 &&
      cameAfter(book, row, dispute) &&
      (holding(book.delta, row, cents) || holding(book.lines.increment, row, cents)) &&
      stateAt(book, row) !== 'invalid' &&
      !own.has(chainOfRow(book, row)),
  );
  return [...rows.subarray(0, MOST_CREDITS)]
    .flatMap((row) => chainOf(book, chainOfRow(book, row)).filter(({ id }) => id === book.lines.id[row]))
    .filter(countsInChain)
    .map((line) => lineCredit(line, new Exact(rest)));
}

/** The party's later breaks for just the opposite of what is outstanding, as a credit on the next invoice would be. */
async function creditsInRuns(db: Db, { party }: Dispute, { breaks }: DisputePosition, rest: string) {
  if (breaks.length === 0) return [];
  const list = await worklistOf(db, breaks[0].list.model);
  const seen = breaks.reduce((last, found) => Math.max(last, found.list.breaks.firstSeen[found.one]), 0);
  const [impacts, cents] = [impactsOf(list.breaks), -unitsOf(rest, 2)];
  const matching = indexesWhere(
    list.breaks.count,
    (one) =>
      list.breaks.firstSeen[one] > seen &&
      holding(impacts, one, cents) &&
      list.disputeAnnotation[one] === 0 &&
      ![CLEARED, WITHDRAWN].includes(list.state[one]),
  );
  if (matching.length === 0) return [];
  const { owns } = addresseeOf([itemOf(breaks[0])], party);
  return matching
    .values()
    .map((one) => ({ list, one }))
    .filter((found) => owns(itemOf(found)))
    .take(MOST_CREDITS)
    .map((found) => ({
      id: idOf(found),
      amount: rest,
      evidence: `Break ${idOf(found)} of ${isoDate(list.breaks.firstSeen[found.one])} is for ${showMoney(money(new Exact(rest).neg()), { signed: true })}, the opposite of what is outstanding.`,
    }))
    .toArray();
}

/** The later credits that match what is outstanding, and that no recovery has been taken from. */
export async function creditsFor(
  db: Db,
  dispute: Dispute,
  position: DisputePosition,
  steps: readonly DisputeStep[],
): Promise<DisputeCredit[]> {
  const { outstanding, recovered } = accountOf(dispute, steps);
  if (new Exact(outstanding).isZero()) return [];
  const fall = new Exact(dispute.amount).minus(position.now);
  const unrecorded = cappedBy(position.unknown > 0 ? '0' : fall.minus(recovered), outstanding);
  const book = isMarket(dispute.party) ? await loadBook(db) : undefined;
  const corrected = {
    id: CORRECTED,
    amount: money(unrecorded),
    evidence: `Later runs took its breaks from ${showMoney(dispute.amount)} to ${showMoney(position.now)}. Check that it was their figures that changed.`,
  };
  const used = new Set(steps.map(({ credit }) => credit));
  return [
    ...(dispute.subject === 'breaks' ? [corrected] : []),
    ...(book ? creditsInChains(book, dispute, position, unrecorded) : []),
    ...(book ? creditsElsewhere(book, dispute, position, outstanding) : []),
    ...(await creditsInRuns(db, dispute, position, outstanding)),
  ]
    .filter(({ id, amount }) => !new Exact(amount).isZero() && (id === CORRECTED || !used.has(id)))
    .slice(0, MOST_CREDITS);
}
