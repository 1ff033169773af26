import type { Book } from '../ledger/book.ts';
import { claimOf } from '../ledger/claim.ts';
import { Exact, money } from '../values/decimal.ts';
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
  const claims = [...new Set(ids)].map((id) => claimOf(book, id));
  return {
    party: LEDGER_PARTY,
    subject: 'ledger',
    items: claims.map(({ line }) => String(line.id)),
    amount: money(claims.reduce((sum, { claimed }) => sum.plus(claimed), new Exact(0))),
    basis: 'Each amount is the change that the disputed statement makes to the one before it.',
    columns: COLUMNS,
    rows: claims.map(({ line, accepted, claimed }) => ({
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
        claimed,
      ].map((cell) => String(cell ?? '')),
      marked: COLUMNS.map(({ title }) => title.endsWith(' amount')),
    })),
    citations: claims
      .flatMap(({ line, accepted }) => (accepted ? [accepted.source, line.source] : [line.source]))
      .map(({ line, ...origin }) => ({ whose: 'Yours', origin, line })),
  };
}
