import type { Book } from '../../ledger/book.ts';
import { claimsOf, disputedIn } from '../../ledger/claim.ts';
import { checkSize, type Dossier } from './dossier.ts';

const LEDGER_PARTY = 'PJM';

const COLUMNS: Dossier['columns'] = [
  { title: 'Node', type: 'text' },
  { title: 'Operating day', type: 'text' },
  { title: 'Cycle', type: 'text' },
  { title: 'Accepted sequence', type: 'decimal' },
  { title: 'Accepted amount', type: 'money' },
  { title: 'Disputed sequence', type: 'decimal' },
  { title: 'Disputed amount', type: 'money' },
  { title: 'Posting date', type: 'text' },
  { title: 'Days after', type: 'decimal' },
  { title: 'Window, days', type: 'decimal' },
  { title: 'Amount', type: 'money' },
];

export function dossierOfLines(book: Book, ids: readonly number[]): Dossier {
  checkSize(ids.length);
  const claims = claimsOf(book, ids);
  checkSize(claims.length);
  return {
    party: LEDGER_PARTY,
    subject: 'ledger',
    items: claims.filter(({ line }) => line.state === 'rejected').map(({ line }) => String(line.id)),
    amount: disputedIn(book, ids),
    basis: 'Every statement after the accepted one is disputed. Each amount is its change from the one before it.',
    columns: COLUMNS,
    rows: claims.map(({ line, accepted }) => ({
      cells: [
        line.node,
        line.operatingDay,
        line.cycle,
        accepted?.seq,
        accepted?.amount,
        line.seq,
        line.amount,
        line.postingDate,
        line.ageDays,
        line.windowDays,
        line.change,
      ].map((cell) => String(cell ?? '')),
      marked: COLUMNS.map(({ title }) => title.endsWith(' amount')),
    })),
    citations: claims
      .flatMap(({ line, accepted }) => (accepted ? [accepted.source, line.source] : [line.source]))
      .map(({ line, ...origin }) => ({ whose: 'Yours', origin, line })),
  };
}
