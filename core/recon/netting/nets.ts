import type { Table } from '../../base/tables/table.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { filledWith } from '../../engine/calculation/master.ts';
import { periodOfText } from '../../engine/calculation/period.ts';
import { monthEnd } from '../../engine/grain/lines.ts';
import { INVALID, isException, RECONCILED, type MatcherResult } from '../../engine/matching/result.ts';
import { cellsOf, dealRowsFinder, type NettedPlan } from './deals.ts';
import { dueDate } from './due.ts';
import { rebilledNote } from './rebilled.ts';
import { termColumns, type TermColumn } from './terms.ts';

export interface NettedDeal {
  deal: string;
  side: string;
  /** For each of its rows, the terms that the model shows. */
  legs: string[][];
  quantity: string;
  unit: string;
  amount: string | null;
  /** Why there is no amount. */
  gap: string;
  /** What became of it against the invoice; empty with none in hand. */
  status: string;
}

/** One counterparty's month. Amounts are positive when the desk pays, and null where they are not wholly known. */
export interface Net {
  counterparty: string;
  /** Its first day. */
  month: string;
  purchases: string | null;
  sales: string | null;
  net: string | null;
  /** Why there is no net. */
  gap: string | null;
  hasInvoice: boolean;
  invoiced: string | null;
  difference: string | null;
  /** Why `invoiced` may count something twice. */
  rebilled: string | null;
  due: string;
  /** Every deal and every line of the invoice is reconciled. */
  ties: boolean;
  terms: TermColumn[];
  deals: NettedDeal[];
}

export interface NettingGround {
  plan: NettedPlan;
  /** The master's rows are by month. */
  tables: ReadonlyMap<string, Table>;
  /** Absent where there is no invoice. */
  result?: MatcherResult;
  /** As it was asked for. */
  period?: string;
}

export const PART_OF_MONTH = 'only part of the month was calculated';

interface Entry {
  party: string;
  /** Empty if it could not be read. */
  month: string;
  amount: string | null;
  isReconciled: boolean;
}

const totalOf = (entries: readonly Pick<Entry, 'amount'>[]): string | null =>
  entries.some(({ amount }) => amount === null)
    ? null
    : money(entries.reduce((sum, { amount }) => sum.plus(amount ?? 0), new Exact(0)));

export const differenceOf = (invoiced: string | null, net: string | null): string | null =>
  invoiced === null || net === null ? null : money(new Exact(invoiced).minus(net));

/** The rows of one side that count, each with its status. */
function countedRows(table: Table, result: MatcherResult | undefined, side: 'master' | 'matcher'): [number, number][] {
  if (!result) return Array.from(table.lines, (_, row) => [row, -1]);
  const counts = (row: number, status: number): boolean =>
    row >= 0 && row < table.rowCount && (status === RECONCILED || isException(status));
  return Array.from(result[side], (row, line): [number, number] => [row, result.status[line]]).filter((pair) =>
    counts(...pair),
  );
}

export function placeReader(
  { matchers: [{ grain }] }: NettedPlan,
  table: Table,
): (row: number) => Pick<Entry, 'party' | 'month'> {
  const [partyOf, dayOf] = [cellsOf(table, grain?.line[0]), cellsOf(table, grain?.day)];
  return (row) => ({ party: canonicalCode(partyOf(row)), month: dayOf(row).replace(/\d\d$/, '01') });
}

function ourEntries({ plan, tables, result }: NettingGround): (Entry & { own: NettedDeal })[] {
  const { calculation, matchers } = plan;
  const { input, side, unit, shows = {} } = calculation.netting;
  const [master, deals] = [tables.get(plan.master.name), tables.get(input)];
  if (!master || !deals) return [];
  const filled = (['quantity', 'amount', 'gap'] as const).map((fill) => filledWith(calculation, fill));
  const [quantityOf, amountOf, gapOf, dealOf, sideOf] = [...filled, matchers[0].grain?.detail, side].map((field) =>
    cellsOf(master, field),
  );
  const [unitOf, ...terms] = [unit, ...Object.values(shows)].map((field) => cellsOf(deals, field));
  const [placeOf, rowsBehind] = [placeReader(plan, master), dealRowsFinder(plan, deals, master)];
  return countedRows(master, result, 'master').map(([row, status]) => {
    const place = placeOf(row);
    const from = dayOfIso(place.month);
    const rows = rowsBehind(row, { from, to: monthEnd(from) });
    const legs = new Map(rows.map((own) => terms.map((read) => read(own))).map((leg) => [leg.join('\n'), leg]));
    const amount = amountOf(row) === '' ? null : money(new Exact(amountOf(row)));
    const own = {
      deal: dealOf(row),
      side: sideOf(row),
      legs: [...legs.values()],
      quantity: quantityOf(row),
      unit: [...new Set(rows.map(unitOf))].join(' and '),
      amount,
      gap: gapOf(row),
      status: result?.statuses[status] ?? '',
    };
    return { ...place, amount, isReconciled: status === RECONCILED, own };
  });
}

function theirEntries({ plan, tables, result }: NettingGround): (Entry & { row: number })[] {
  const [{ source, compare }] = plan.matchers;
  const invoice = tables.get(source.name);
  if (!invoice || !result) return [];
  const [placeOf, amountOf] = [placeReader(plan, invoice), cellsOf(invoice, compare[0].matcher)];
  return countedRows(invoice, result, 'matcher').map(([row, status]) => ({
    ...placeOf(row),
    row,
    amount: (status !== INVALID && amountOf(row)) || null,
    isReconciled: status === RECONCILED,
  }));
}

function whyPartial(month: string, period: string | undefined): string | undefined {
  const [asked, first] = [periodOfText(period), dayOfIso(month)];
  return asked && (asked.from > first || asked.to < monthEnd(first)) ? PART_OF_MONTH : undefined;
}

const keyOf = ({ party, month }: Pick<Entry, 'party' | 'month'>): string => `${party}\n${month}`;

/** Each counterparty's months, in order. */
export function netsOf(ground: NettingGround): Net[] {
  const { calculation, calendars } = ground.plan;
  const [{ source, grain }] = ground.plan.matchers;
  const invoice = ground.tables.get(source.name);
  const holidays = calendars.holidays.get('FEDERALRESERVE') ?? [];
  const [ours, theirs] = [Map.groupBy(ourEntries(ground), keyOf), Map.groupBy(theirEntries(ground), keyOf)];
  const places = [...new Set([...ours.keys(), ...theirs.keys()])].sort().map((key) => key.split(/\n(?=[^\n]*$)/));
  return places.flatMap(([party, month]): Net[] => {
    if (party === '' || month === '') return [];
    const own = ours.get(keyOf({ party, month })) ?? [];
    const deals = own.map((entry) => entry.own).sort((a, b) => a.deal.localeCompare(b.deal, 'en', { numeric: true }));
    // A line with no month may be of any, and a deal with no counterparty may be anyone's.
    const lines = [month, ''].flatMap((when) => theirs.get(keyOf({ party, month: when })) ?? []);
    const stray = ours.get(keyOf({ party: '', month }))?.[0].own;
    const doubt = whyPartial(month, ground.period) ?? (stray && `the deal ${stray.deal} names no counterparty`);
    const sumBut = (side?: string): string | null => (doubt ? null : totalOf(deals.filter((one) => one.side !== side)));
    const blank = deals.find(({ amount }) => amount === null);
    const [net, invoiced] = [sumBut(), lines.length > 0 ? totalOf(lines) : null];
    const untied = lines.flatMap(({ row, isReconciled }) => (isReconciled ? [] : row));
    const difference = differenceOf(invoiced, net);
    return [
      {
        counterparty: party,
        month,
        purchases: sumBut('SELL'),
        sales: sumBut('BUY'),
        net,
        gap: doubt ?? (blank ? `${blank.deal || 'a deal'} has no amount${blank.gap && `: ${blank.gap}`}` : null),
        hasInvoice: lines.length > 0,
        invoiced,
        difference,
        rebilled: invoice ? rebilledNote(invoice, grain?.detail, untied) : null,
        due: dueDate(calculation.netting, holidays, party, month),
        ties: difference !== null && [...own, ...lines].every(({ isReconciled }) => isReconciled),
        terms: termColumns(
          Object.keys(calculation.netting.shows ?? {}),
          deals.flatMap(({ legs }) => legs),
        ),
        deals,
      },
    ];
  });
}
