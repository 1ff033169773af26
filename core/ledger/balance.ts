import { oncePer } from '../base/once.ts';
import { indexesWhere } from '../base/tables/arrays.ts';
import { entryText, type NumberColumn, type TextColumn } from '../base/tables/column.ts';
import { bigUnits, Total } from '../base/tables/numbers.ts';
import { chainAt, chainCountOf, isPosted, type Book } from './book.ts';
import { dollars } from './lines.ts';
import { once, periodOfDay, periodText } from './periods.ts';
import { STATES, type State } from './states.ts';
import { disputedOf, latestOf } from './unposted.ts';

export type Balance<Amount = string> = Record<'posted' | 'pending' | 'disputed' | 'latest', Amount>;

/**
 * One chain's proof. `posted` adds up the deltas, and the rest comes from the statements' own amounts, so the two
 * sides are worked out apart and a delta posted twice, or lost, shows.
 */
export function chainBalance(book: Book, index: number): Balance<bigint> {
  const chain = chainAt(book, index);
  let posted = 0n;
  for (let row = book.starts[index]; row < book.starts[index + 1]; row++) {
    if (isPosted(book, row)) posted += bigUnits(book.delta, row);
  }
  const latest = latestOf(chain)?.amount ?? 0n;
  const disputed = disputedOf(chain);
  return { posted, pending: latest - (chain.last?.amount ?? 0n) - disputed, disputed, latest };
}

export const inDollars = ({ posted, pending, disputed, latest }: Balance<bigint>): Balance => ({
  posted: dollars(posted),
  pending: dollars(pending),
  disputed: dollars(disputed),
  latest: dollars(latest),
});

export const balanceOf = oncePer((book: Book) => {
  const sum = { posted: 0n, pending: 0n, disputed: 0n, latest: 0n };
  const unbalanced: number[] = [];
  for (let chain = 0; chain < chainCountOf(book); chain++) {
    const { posted, pending, disputed, latest } = chainBalance(book, chain);
    if (posted + pending + disputed !== latest) unbalanced.push(chain);
    sum.posted += posted;
    sum.pending += pending;
    sum.disputed += disputed;
    sum.latest += latest;
  }
  return { figures: inDollars(sum), unbalanced };
});

export const stateCounts = oncePer(({ state }: Book) => {
  const counts = new Int32Array(STATES.length);
  for (let row = 0; row < state.length; row++) counts[state[row]]++;
  return Object.fromEntries(STATES.map((name, code) => [name, counts[code]])) as Record<State, number>;
});

export const rowsIn = (book: Book, test: (state: State) => boolean): Int32Array => {
  const passes = STATES.map(test);
  return indexesWhere(book.state.length, (row) => passes[book.state[row]]);
};

export interface Subtotal {
  period: string;
  account: string;
  /** What the caller split by, if anything. */
  part: string;
  lines: number;
  cents: bigint;
}

/** Adds up postings by period and account, in that order. */
export function subtotals(
  { account, delta }: { account: TextColumn; delta: NumberColumn },
  rows: Int32Array,
  periodOf: (row: number) => number,
  partOf: (row: number) => string = () => '',
): Subtotal[] {
  const accountOf = once((code: number) => entryText(account, code));
  const groups = new Map<string, Omit<Subtotal, 'cents'> & { total: Total }>();
  const groupOf = once((period: number) =>
    once((name: string) =>
      once((part: string) => {
        const group = { period: periodText(period), account: name, part, lines: 0, total: new Total(delta) };
        groups.set([group.period, name, part].join('\n'), group);
        return group;
      }),
    ),
  );
  for (const row of rows) {
    const group = groupOf(periodOf(row))(accountOf(account.codes[row]))(partOf(row));
    group.lines++;
    group.total.add(row);
  }
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, { total, ...group }]) => ({ ...group, cents: total.units }));
}

export const postingsOf = ({ lines: { account }, delta }: Book) => ({ account, delta });

export const postedRows = oncePer((book: Book) => rowsIn(book, (state) => state === 'posted'));

export const glTotals = oncePer((book: Book) =>
  subtotals(postingsOf(book), postedRows(book), (row) => book.period[row]),
);

export const accrualTotals = oncePer((book: Book) => {
  const periodOf = once(periodOfDay);
  return subtotals(postingsOf(book), postedRows(book), (row) => periodOf(book.lines.day[row]));
});

export const sumOfCents = (parts: readonly Subtotal[]): string =>
  dollars(parts.reduce((sum, { cents }) => sum + cents, 0n));

/** All that is posted in a period and those before it. */
export const totalThrough = (book: Book, period: string): string =>
  sumOfCents(glTotals(book).filter((subtotal) => subtotal.period <= period));
