import { Exact, money } from '../../base/values/decimal.ts';
import { chainOfRow, rowOfId, stateAt, type Book } from '../../ledger/book.ts';
import { claimsOf, disputedIn } from '../../ledger/claim.ts';
import { chainOf } from '../../ledger/story.ts';
import { LEDGER_PARTY } from './deadlines.ts';
import { checkSize, type Dossier } from './dossier.ts';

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

/** A line that has posted, with the one that stood before it. Its change is what it posted. */
function paidClaimOf(book: Book, id: number): ReturnType<typeof claimsOf>[number] {
  const posted = chainOf(book, chainOfRow(book, rowOfId(book, id))).filter(({ state }) => state === 'posted');
  const place = posted.findIndex((line) => line.id === id);
  return { line: { ...posted[place], change: posted[place].posted }, accepted: posted[place - 1] };
}

/** Of rejected lines, and of posted ones that are among those already `claimed`. */
export function dossierOfLines(book: Book, ids: readonly number[], claimed: ReadonlySet<number>): Dossier {
  checkSize(ids.length);
  const isPaid = (id: number): boolean => claimed.has(id) && stateAt(book, rowOfId(book, id)) === 'posted';
  const rejected = ids.filter((id) => !isPaid(id));
  const paid = [...new Set(ids.filter(isPaid))].sort((a, b) => a - b).map((id) => paidClaimOf(book, id));
  const claims = [...paid, ...claimsOf(book, rejected)];
  checkSize(claims.length);
  return {
    party: LEDGER_PARTY,
    subject: 'ledger',
    items: claims.filter(({ line }) => ['rejected', 'posted'].includes(line.state)).map(({ line }) => String(line.id)),
    amount: money(paid.reduce((sum, { line }) => sum.plus(line.change), new Exact(disputedIn(book, rejected)))),
    basis: [
      paid.length > 0 &&
        `We accepted ${rejected.length > 0 ? 'some of these' : 'each disputed statement'} for payment under protest.`,
      rejected.length > 0 && 'Every statement after the accepted one is disputed.',
      'Each amount is its change from the one before it.',
    ]
      .filter(Boolean)
      .join(' '),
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
