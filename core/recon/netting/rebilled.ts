import { originName, type Table } from '../../base/tables/table.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { cellsOf } from './deals.ts';

/**
 * A corrected invoice that is given beside the first is added to it. This says so of the rows of one counterparty's
 * month that do not tie, if several files bill one deal, or if one of them has a total that may cover the others.
 */
export function rebilledNote(invoice: Table, dealField: string | undefined, rows: readonly number[]): string | null {
  const dealOf = cellsOf(invoice, dealField);
  const byDeal = Map.groupBy(rows, (row) => canonicalCode(dealOf(row)));
  const origins = (byDeal.has('') ? [rows] : [...byDeal.values()])
    .map((own) => [...new Set(own.map((row) => invoice.originOf[row]))])
    .find((own) => own.length > 1);
  if (!origins) return null;
  const names = new Intl.ListFormat('en-GB').format(origins.map((origin) => originName(invoice.origins[origin])));
  return `Their lines in ${names} are added up. If one invoice replaces another, run the month again without the earlier file`;
}
