import { idsFromText } from '../../recon/breaks/hashes.ts';
import { isOutstanding } from '../../recon/breaks/standing.ts';
import { allWorklists } from '../../recon/queue/worklist.ts';
import { rowOfId, stateAt } from '../../ledger/book.ts';
import { disputedIn } from '../../ledger/claim.ts';
import { loadBook } from '../../ledger/load.ts';
import type { Db } from '../../store/workspace.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { readDisputes, type Dispute } from './register.ts';

export interface DisputeStanding extends Dispute {
  /** Its breaks that are outstanding, or its lines that are still rejected. With none, it is over. */
  open: number;
  /** What its last package claimed. While ledger lines are open, `amount` follows what the ledger disputes. */
  sent: string;
  daysLeft: number;
  /** The model of its open breaks. */
  model: string | null;
}

/** Every dispute: the open ones first, by due date. */
export async function disputesOn(db: Db, today: string): Promise<DisputeStanding[]> {
  const disputes = readDisputes(db);
  const has = (kind: Dispute['subject']): boolean => disputes.some(({ subject }) => subject === kind);
  const lists = has('breaks') ? await allWorklists(db) : [];
  const book = has('ledger') ? await loadBook(db) : undefined;
  return disputes
    .map((dispute) => {
      const { subject, items, due, amount: sent } = dispute;
      const daysLeft = dayOfIso(due) - dayOfIso(today);
      if (book && subject === 'ledger') {
        const lines = items.map(Number);
        const open = lines.filter((id) => stateAt(book, rowOfId(book, id)) === 'rejected');
        const amount = open.length > 0 ? disputedIn(book, open) : sent;
        return { ...dispute, amount, sent, daysLeft, model: null, open: open.length };
      }
      const ids = idsFromText(items);
      const models = lists.flatMap(({ model, breaks, state }) =>
        items
          .map((_id, place) => breaks.ids.find(ids, place))
          .flatMap((one) => (one >= 0 && isOutstanding(state[one]) ? model : [])),
      );
      return { ...dispute, sent, daysLeft, model: models.at(0) ?? null, open: models.length };
    })
    .sort((a, b) => Number(b.open > 0) - Number(a.open > 0) || a.daysLeft - b.daysLeft);
}
