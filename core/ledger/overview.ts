import { accrualTotals, balanceOf, glTotals, stateCounts, sumOfCents, type Subtotal } from './balance.ts';
import { chainCountOf, type Book } from './book.ts';
import { closedThrough, entriesOf } from './history.ts';
import { unresolvedRows } from './invalid.ts';
import { dollars } from './lines.ts';

export function proofOf(book: Book) {
  const { figures, unbalanced } = balanceOf(book);
  const counts = stateCounts(book);
  return {
    ...figures,
    conflicts: counts.conflict,
    held: counts.out_of_window + counts.no_initial + counts.in_dispute,
    rejected: counts.rejected,
    /** Those that nothing has replaced and nobody has dismissed. */
    invalid: unresolvedRows(book).length,
    chains: chainCountOf(book),
    /** Whether posted + pending + disputed = latest, in every chain. */
    ties: unbalanced.length === 0,
    closedThrough: closedThrough(book.history),
  };
}

function byPeriod(subtotals: readonly Subtotal[]) {
  return Array.from(
    Map.groupBy(subtotals, ({ period }) => period),
    ([period, parts]) => ({
      period,
      lines: parts.reduce((count, { lines }) => count + lines, 0),
      total: sumOfCents(parts),
      accounts: parts.map(({ account, cents }) => ({ account, total: dollars(cents) })),
    }),
  );
}

export const periodsOf = (book: Book) => ({
  gl: byPeriod(glTotals(book)),
  accrual: byPeriod(accrualTotals(book)),
  closes: entriesOf(book.history, 'ledger.close').map(({ detail, actor, at, reason }) => ({
    ...detail,
    by: actor,
    at,
    reason,
  })),
});
