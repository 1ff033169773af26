import type { Layout } from '../read/fields/field.ts';
import { refuse } from '../base/problem.ts';
import { indexesWhere } from '../base/tables/arrays.ts';
import { cellText, isBlank } from '../base/tables/column.ts';
import { bigUnits, NumberBuilder } from '../base/tables/numbers.ts';
import { columnOf, integersOf, originName, type Table } from '../base/tables/table.ts';
import { TextBuilder } from '../base/tables/text-builder.ts';
import type { OrderedLines } from './book.ts';
import type { Lines } from './lines.ts';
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

/** By a line item's name. Balancing, and everything else that settles after the day, is real time. */
const CYCLES: [RegExp, string][] = [
  [/\bFTR\b|FINANCIAL TRANSMISSION RIGHT|AUCTION REVENUE RIGHT/, 'FTR'],
  [/\bRPM\b|CAPACITY|LOCATIONAL RELIABILITY/, 'CAP'],
  [/DAY.AHEAD/, 'DA'],
];

function refuseWeekly({ origins }: Table): void {
  for (const origin of origins) {
    if (origin.layout !== BILL.name || origin.format !== 'pjm-weekly-bill') continue;
    refuse({
      code: 'ledger.weeklyBill',
      file: originName(origin),
      cause: 'A weekly bill repeats the month so far, and the monthly bill would post it all again.',
      remedy: 'Import the monthly bill.',
    });
  }
}

/** Gives each bill's line item a chain of its own. Its amount is still an increment, until `restated`. */
export function withBills(stated: Stated, table: Table): Stated {
  const isBill = table.origins.map(({ layout }) => layout === BILL.name);
  if (!isBill.includes(true)) return stated;
  refuseWeekly(table);
  const [node, cycle, bill] = [1, 2, 3].map(() => new TextBuilder(table.rowCount));
  const increment = new NumberBuilder(table.rowCount, 2);
  const seq = stated.seq.slice();
  const periods = integersOf(table, 'period_start');
  const seen = new Map<string, number>();
  for (let row = 0; row < table.rowCount; row++) {
    const text = (field: string): string => cellText(columnOf(table, field), row);
    const [account, name] = [text('NODE_ID'), text('SETTLEMENT_CYCLE_ID')];
    const isItem = isBill[table.originOf[row]];
    node.add(isItem ? `${account} ${text('charge_code')}`.trim() : account);
    cycle.add(isItem ? (CYCLES.find(([words]) => words.test(name))?.[1] ?? 'RT') : name);
    if (!isItem || stated.fault.codes[row] !== 0) {
      bill.add('');
      continue;
    }
    // One bill may adjust an item of one month more than once.
    const item = JSON.stringify([table.originOf[row], account, text('charge_code'), stated.day[row]]);
    seen.set(item, (seen.get(item) ?? 0) + 1);
    bill.add(`${text('period_start')} #${seen.get(item)}`);
    increment.set(row, bigUnits(stated.amount, row));
    seq[row] = Number(periods[row] !== stated.day[row] || text('adjustment') !== '');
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

interface Item {
  bill: string;
  increment: bigint | undefined;
  seq: number;
  amount: bigint;
}

const chainKey = ({ node, day, cycle }: Lines, row: number): string =>
  JSON.stringify([cellText(node, row), day[row], cellText(cycle, row)]);

function itemsByChain({ lines, starts }: OrderedLines): Map<string, Item[]> {
  const chains = new Map<string, Item[]>();
  for (let chain = 0; chain + 1 < starts.length; chain++) {
    const items: Item[] = [];
    for (let row = starts[chain]; row < starts[chain + 1]; row++) {
      const increment = isBlank(lines.increment, row) ? undefined : bigUnits(lines.increment, row);
      items.push({
        bill: cellText(lines.bill, row),
        increment,
        seq: lines.seq[row],
        amount: bigUnits(lines.amount, row),
      });
    }
    chains.set(chainKey(lines, starts[chain]), items);
  }
  return chains;
}

/**
 * Turns bills' increments into what the ledger takes: the chain's whole amount again, at its next sequence. So bills
 * add up in whatever order they come, one seen before is a duplicate, and a reissued one posts just its difference.
 */
export function restated(incoming: Lines, ordered: OrderedLines): Lines {
  const count = incoming.id.length;
  const rows = indexesWhere(count, (row) => incoming.bill.codes[row] !== 0 && incoming.fault.codes[row] === 0);
  if (rows.length === 0) return incoming;
  const chains = itemsByChain(ordered);
  const seq = incoming.seq.slice();
  const amounts = new Map<number, bigint>();
  const { postingTime } = incoming;
  for (const row of rows.sort((a, b) => seq[a] - seq[b] || postingTime[a] - postingTime[b] || a - b)) {
    const key = chainKey(incoming, row);
    const items = chains.get(key) ?? [];
    const [bill, increment, top] = [cellText(incoming.bill, row), bigUnits(incoming.increment, row), items.at(-1)];
    let item = items.find((known) => known.bill === bill && known.increment === increment);
    if (!item) {
      const replaced = items.findLast((known) => known.bill === bill)?.increment ?? 0n;
      item = { bill, increment, seq: top ? top.seq + 1 : seq[row], amount: (top?.amount ?? 0n) + increment - replaced };
      chains.set(key, [...items, item]);
    }
    seq[row] = item.seq;
    amounts.set(row, item.amount);
  }
  const amount = new NumberBuilder(count, 2);
  for (let row = 0; row < count; row++) {
    if (!isBlank(incoming.amount, row)) amount.set(row, amounts.get(row) ?? bigUnits(incoming.amount, row));
  }
  return { ...incoming, seq, amount: amount.finish() };
}
