import type { Layout } from '../read/fields/field.ts';
import { refuse } from '../base/problem.ts';
import { cellText } from '../base/tables/column.ts';
import { bigUnits, NumberBuilder } from '../base/tables/numbers.ts';
import { columnOf, originName, type Table } from '../base/tables/table.ts';
import { TextBuilder } from '../base/tables/text-builder.ts';
import { cycleOfItem, nodeOfItem } from './bill-items.ts';
import type { Stated } from './statement.ts';

/** A PJM monthly bill, as its profile gives it. An adjustment's operating day is its source period's first. */
export const BILL: Layout = {
  name: 'bill',
  fields: [
    { name: 'SETTLEMENT_CYCLE_ID', type: 'code', headers: ['charge_name'] },
    { name: 'OPERATING_DAY', type: 'date' },
    { name: 'POSTING_DATE', type: 'timestamp', headers: ['issued'] },
    { name: 'NODE_ID', type: 'code', headers: ['account'] },
    { name: 'AMOUNT', type: 'decimal' },
    { name: 'REVISION_SEQ', type: 'decimal', constant: '0' },
    { name: 'charge_code', type: 'code' },
    { name: 'period_start', type: 'date' },
    { name: 'adjustment', type: 'code', mayBeAbsent: true, mayBeBlank: true },
  ],
};

function refuseWeekly({ origins }: Table): void {
  for (const origin of origins) {
    if (origin.layout !== BILL.name || origin.format !== 'pjm-weekly-bill') continue;
    refuse({
      code: 'ledger.weeklyBill',
      file: originName(origin),
      cause: 'A weekly or month-to-date bill repeats the month so far, and the monthly bill would post it all again.',
      remedy: 'Import the monthly bill.',
    });
  }
}

/** Gives each bill's line item a chain of its own. Its amount is an increment, and its sequence only says whether it is marked as an adjustment. */
export function withBills(stated: Stated, table: Table): Stated {
  const isBill = table.origins.map(({ layout }) => layout === BILL.name);
  if (!isBill.includes(true)) return stated;
  refuseWeekly(table);
  const [node, cycle, bill] = [1, 2, 3].map(() => new TextBuilder(table.rowCount));
  const increment = new NumberBuilder(table.rowCount, 2);
  const seq = stated.seq.slice();
  const seen = new Map<string, number>();
  for (let row = 0; row < table.rowCount; row++) {
    const text = (field: string): string => cellText(columnOf(table, field), row);
    const [account, name] = [text('NODE_ID'), text('SETTLEMENT_CYCLE_ID')];
    const isItem = isBill[table.originOf[row]];
    node.add(isItem ? nodeOfItem(account, text('charge_code')) : account);
    cycle.add(isItem ? cycleOfItem(text('charge_code'), name) : name);
    if (!isItem || stated.fault.codes[row] !== 0) {
      bill.add('');
      continue;
    }
    // One bill may adjust an item of one month more than once.
    const item = JSON.stringify([table.originOf[row], account, text('charge_code'), stated.day[row]]);
    seen.set(item, (seen.get(item) ?? 0) + 1);
    bill.add(`${text('period_start')} #${seen.get(item)}`);
    increment.set(row, bigUnits(stated.amount, row));
    seq[row] = Number(text('adjustment') !== '');
  }
  return {
    ...stated,
    node: node.finish(),
    cycle: cycle.finish(),
    bill: bill.finish(),
    increment: increment.finish(),
    seq,
  };
}
