import { counted } from '../base/problem.ts';
import { showMoney } from '../base/values/display.ts';
import { stateCounts } from './balance.ts';
import type { Book } from './book.ts';
import { byChain, RULES, type Verb } from './decide.ts';
import { dollars, lineName } from './lines.ts';
import { chainAfter, sizeOf } from './rules.ts';
import { disputedOf, isDisputed, unpostedOf } from './unposted.ts';

/** Some lines of the book, and the changes that they state. */
class StatedChanges {
  readonly rows: number[] = [];
  net = 0n;
  gross = 0n;

  add(row: number, change: bigint): void {
    this.rows.push(row);
    this.net += change;
    this.gross += sizeOf(change);
  }
}

function talliesOf(book: Book, verb: Verb, rows: Int32Array) {
  const [rejected, dismissed, earlier, later, overruled] = [1, 2, 3, 4, 5].map(() => new StatedChanges());
  let [before, after] = [0n, 0n];
  const canMatter = verb === 'reject' || stateCounts(book).rejected > 0;
  for (const [chain, start, places] of canMatter ? byChain(book, rows) : []) {
    if (verb !== 'reject' && !isDisputed(chain)) continue;
    const next = chainAfter(chain, RULES[verb](chain, new Set(places)));
    before += disputedOf(chain);
    after += disputedOf(next);
    const highestRejected = next.lines.findLastIndex(({ state }) => state === 'rejected');
    for (const { index, change } of unpostedOf(chain)) {
      const [line, becomes] = [chain.lines[index], next.lines[index].state];
      if (line.state === 'rejected') {
        if (line.seq < (next.last?.seq ?? 0)) overruled.add(start + index, change);
      } else if (becomes === 'rejected') rejected.add(start + index, change);
      else if (highestRejected >= 0 && !isDisputed(chain))
        (index < highestRejected ? earlier : later).add(start + index, change);
    }
    for (const place of places) {
      const { state, amount } = next.lines[place];
      if (state === 'dismissed') dismissed.add(start + place, amount - (chain.last?.amount ?? 0n));
    }
  }
  return { rejected, dismissed, earlier, later, overruled, before, after };
}

const signed = (cents: bigint): string => showMoney(dollars(cents), { signed: true });

/** What a decision does to disputes. A dispute is of a whole chain, so it reaches lines that were not chosen. */
export function disputeEffectOf(book: Book, verb: Verb, rows: Int32Array) {
  const { rejected, dismissed, earlier, later, overruled, before, after } = talliesOf(book, verb, rows);
  const named = ({ rows: some }: StatedChanges, kind: string): string =>
    `${counted(some.length, kind)} (${lineName(book.lines, some[0])}${some.length > 1 ? '; ...' : ''})`;
  const notes = [
    overruled.rows.length > 0 &&
      `This posts the rejected ${signed(overruled.net)} of ${named(overruled, 'line')}, and ends the dispute over it in the ledger. A claim that was sent stays outstanding.`,
    later.rows.length > 0 && `The ${signed(later.net)} of ${named(later, 'later line')} goes into dispute too.`,
    dismissed.rows.length > 0 &&
      `This dismisses ${counted(dismissed.rows.length, 'conflict')} over ${signed(dismissed.net)}, with no dispute.`,
    verb === 'approve' &&
      after !== before &&
      (after !== 0n || overruled.rows.length === 0) &&
      `The dollars disputed in these chains go from ${signed(before)} to ${signed(after)}. If their package was sent, make it again.`,
  ];
  return {
    /** The changes that the lines being rejected state. */
    rejected: { lines: rejected.rows.length, net: dollars(rejected.net), gross: dollars(rejected.gross) },
    /** How many rejected lines' dollars this posts. */
    overruled: overruled.rows.length,
    /** Of the decided chains, once this is done. */
    disputed: dollars(after),
    /** Held lines below one that is being rejected. */
    undecided:
      earlier.rows.length === 0
        ? null
        : {
            ids: earlier.rows.map((row) => book.lines.id[row]),
            note: `The undecided ${signed(earlier.net)} of ${named(earlier, 'earlier line')} goes into dispute too.`,
          },
    notes: notes.filter((note) => note !== false),
  };
}
