import { Exact, money } from '../../base/values/decimal.ts';
import { chainOfRow, rowOfId, stateAt, type Book } from '../../ledger/book.ts';
import { standingRowOf } from '../../ledger/claim.ts';
import { loadBook } from '../../ledger/load.ts';
import { isUnposted } from '../../ledger/states.ts';
import { chainOf } from '../../ledger/story.ts';
import { FLAGS } from '../../recon/breaks/exceptions.ts';
import { idsFromText } from '../../recon/breaks/hashes.ts';
import { isOutstanding } from '../../recon/breaks/standing.ts';
import { allWorklists, type Found, type Worklist } from '../../recon/queue/worklist.ts';
import { hasFlag } from '../../recon/review/choice.ts';
import { hasUnknownDollars, impactsOf, moneyAt } from '../../recon/review/grid/impact.ts';
import type { Db } from '../../store/workspace.ts';
import { claimedLines, type Dispute } from './register.ts';

export type ChainLine = ReturnType<typeof chainOf>[number];

/** Where a dispute's items stand today. Its claim stays as it was sent. */
export interface DisputePosition {
  /** What they amount to, as far as that is known. */
  now: string;
  /** How many are for an unknown amount, and so are not in `now`. */
  unknown: number;
  /** Its breaks that are outstanding, or its lines that are rejected or have posted. */
  open: number;
  breaks: Found[];
  lines: ChainLine[];
  /** The statements that follow its lines in their chains, and that no dispute claims. */
  later: ChainLine[];
}

const sumOf = (amounts: readonly (string | null)[]): Exact =>
  amounts.reduce((sum, amount) => sum.plus(amount ?? 0), new Exact(0));

export function breaksIn(lists: readonly Worklist[], items: readonly string[]): Found[] {
  const ids = idsFromText(items);
  return lists.flatMap((list) =>
    items.map((_id, place) => ({ list, one: list.breaks.ids.find(ids, place) })).filter(({ one }) => one >= 0),
  );
}

const isGone = (found: Found): boolean => hasFlag(found, FLAGS.cleared | FLAGS.withdrawn);

/** A break whose rows are in another break has not come back to us, and is for whatever that one is. */
export const isUnvalued = (found: Found): boolean =>
  isGone(found) ? hasFlag(found, FLAGS.moved) && !hasFlag(found, FLAGS.cleared) : hasUnknownDollars(found);

export const dollarsNow = (found: Found): string | null =>
  isUnvalued(found) ? null : isGone(found) ? '0.00' : moneyAt(impactsOf(found.list.breaks), found.one);

async function positionOfBreaks(db: Db, { items }: Dispute): Promise<DisputePosition> {
  let breaks = breaksIn(await allWorklists(db), items);
  if (breaks.length < items.length) breaks = breaksIn(await allWorklists(db, true), items);
  return {
    now: money(sumOf(breaks.map(dollarsNow))),
    unknown: items.length - breaks.length + breaks.filter(isUnvalued).length,
    open: breaks.filter(({ list, one }) => isOutstanding(list.state[one])).length,
    breaks,
    lines: [],
    later: [],
  };
}

export const chainsOfLines = (book: Book, ids: Iterable<number>): Set<number> =>
  new Set(Array.from(ids, (id) => chainOfRow(book, rowOfId(book, id))));

export const countsInChain = ({ state }: ChainLine): boolean => state === 'posted' || isUnposted(state);

/** Each chain's latest amount, less what had posted before the dispute's first line and what other disputes paid. */
function positionOfLines(book: Book, ...named: [own: Set<number>, claimed: ReadonlySet<number>]): DisputePosition {
  const [ids, claimed] = named.map((some) => new Set([...some].map((id) => book.lines.id[standingRowOf(book, id)])));
  const chains = Array.from(chainsOfLines(book, ids), (chain) => {
    const all = chainOf(book, chain);
    const first = all.findIndex(({ id }) => ids.has(id));
    const accepted = all.slice(0, first).findLast(({ state }) => state === 'posted');
    const others = all.slice(first).filter((line) => countsInChain(line) && !ids.has(line.id));
    const paidElsewhere = others.filter(({ id, state }) => state === 'posted' && claimed.has(id));
    const now = new Exact(all.findLast(countsInChain)?.amount ?? 0)
      .minus(accepted?.amount ?? 0)
      .minus(sumOf(paidElsewhere.map(({ posted }) => posted)));
    return {
      now: money(now),
      lines: all.filter(({ id }) => ids.has(id)),
      later: others.filter(({ id }) => !claimed.has(id)),
    };
  });
  return {
    now: money(sumOf(chains.map(({ now }) => now))),
    unknown: 0,
    open: [...ids].filter((id) => ['rejected', 'posted'].includes(stateAt(book, rowOfId(book, id)))).length,
    breaks: [],
    lines: chains.flatMap(({ lines }) => lines),
    later: chains.flatMap(({ later }) => later),
  };
}

export const positionOf = async (db: Db, dispute: Dispute): Promise<DisputePosition> =>
  dispute.subject === 'breaks'
    ? positionOfBreaks(db, dispute)
    : positionOfLines(await loadBook(db), new Set(dispute.items.map(Number)), claimedLines(db));
