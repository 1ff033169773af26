import type { Book } from './book.ts';
import { alertRows } from './grids.ts';
import { dollarsAt } from './lines.ts';
import { proofOf } from './overview.ts';
import { keyOfLine } from './preview.ts';
import { openProposals } from './proposals.ts';

const ALERTS_SHOWN = 20;

/** What in the ledger wants a person's eye: held lines and their dollars, conflicts, proposals, and the newest alerts. */
export function attentionOf(book: Book) {
  const alerts = alertRows(book).toSorted((a, b) => book.turn[b] - book.turn[a]);
  return {
    ...proofOf(book),
    lines: book.state.length,
    proposals: openProposals(book.history).length,
    alertCount: alerts.length,
    alerts: Array.from(alerts.subarray(0, ALERTS_SHOWN), (row) => ({
      ...keyOfLine(book.lines, row),
      delta: dollarsAt(book.delta, row),
      at: book.history[book.movedIn[row]].at,
    })),
  };
}
