import type { BillVersion } from './bill-issues.ts';
import { isLate, type BillLine } from './bill-lines.ts';
import { isUnposted, type State } from './states.ts';

/**
 * The rules for a chain of bills' lines. What should be posted and what should wait follows from all the bills that
 * are known, and from what people decided, but not from the order in which the bills came.
 */

/** A bill's line that the chain has, and where it stands. */
export interface ChainedLine {
  row: number;
  line: BillLine;
  state: State;
}

/** A line that is to wait. It has a row if the chain has it already. */
export interface WaitingLine extends Omit<ChainedLine, 'row'> {
  row?: number;
}

export interface BillPlan {
  postings: BillVersion[];
  /** From the lowest sequence up. */
  waiting: WaitingLine[];
  /** The cents of each bill's line that the chain's posted total holds, before these postings. */
  posted: Map<string, bigint>;
}

const inBillOrder = (a: BillLine, b: BillLine): number => a.bill.localeCompare(b.bill, 'en', { numeric: true });

/** The last version, or the first of those in hand that say the same, since a later issue only repeats it. */
function standingOf(versions: readonly BillVersion[], isNew: (line: BillLine) => boolean): BillVersion | undefined {
  let at = versions.length - 1;
  while (at > 0 && isNew(versions[at - 1]) && versions[at - 1].increment === versions[at].increment) at--;
  return versions[at];
}

/** `chain` is by rising sequence. `items` has the versions of each bill's line that belongs to it. */
export function planChain(
  chain: readonly ChainedLine[],
  hasPosted: boolean,
  items: readonly BillVersion[][],
  isNew: (line: BillLine) => boolean,
): BillPlan {
  // A posting takes in the dollars of the lines that it supersedes.
  const inBooks = chain.filter(({ state }) => state === 'posted' || state === 'superseded');
  const booked = new Map(inBooks.map(({ line }) => [line.bill, line]));
  const open = chain.filter(({ state }) => isUnposted(state));
  const rejected = open.filter(({ state }) => state === 'rejected');
  const isContested = ({ bill }: BillLine): boolean =>
    open.some(({ line, state }) => line.bill === bill && (state === 'rejected' || state === 'in_dispute'));
  const hasInitial = hasPosted || items.flat().some((line) => !line.isAdjustment && !isContested(line));
  const mayPost = (line: BillLine): boolean =>
    !isContested(line) && (!line.isAdjustment || (hasInitial && rejected.length === 0 && !isLate(line)));

  const postings: BillVersion[] = [];
  const waiting: WaitingLine[] = [...rejected];
  for (const versions of items.toSorted(([a], [b]) => inBillOrder(a, b))) {
    const { bill } = versions[0];
    let stands = booked.get(bill);
    const isBooked = ({ postingTime, increment }: BillLine): boolean =>
      postingTime === stands?.postingTime && increment === stands.increment;
    const later = versions.slice(versions.findLastIndex(isBooked) + 1);
    const due = standingOf(later.filter(mayPost), isNew);
    if (due && due.increment !== stands?.increment) postings.push((stands = due));
    stands = rejected.findLast(({ line }) => line.bill === bill)?.line ?? stands;
    const latest = standingOf(later.slice(later.findLastIndex(mayPost) + 1), isNew);
    if (!latest || latest.increment === stands?.increment || (latest.isDropped && !stands)) continue;
    const held = open.findLast(({ line, state }) => line.bill === bill && state !== 'rejected');
    const same = held?.line.increment === latest.increment ? held : undefined;
    const line = same?.line ?? latest;
    const reason = !hasInitial ? 'no_initial' : isLate(line) ? 'out_of_window' : 'in_dispute';
    const keepsReason = same && !(same.state === 'no_initial' && hasInitial);
    const state = keepsReason ? same.state : rejected.length > 0 ? 'in_dispute' : reason;
    waiting.push({ row: same?.row, line, state });
  }
  // In a dispute the lines keep their places, so that what was claimed stays as it was.
  const placeOf = ({ row }: WaitingLine): number => row ?? Number.MAX_SAFE_INTEGER;
  if (rejected.length > 0) waiting.sort((a, b) => placeOf(a) - placeOf(b));
  postings.sort((a, b) => Number(a.isAdjustment) - Number(b.isAdjustment));
  return { postings, waiting, posted: new Map(inBooks.map(({ line }) => [line.bill, line.increment])) };
}
