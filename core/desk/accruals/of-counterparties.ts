import { PART_OF_MONTH } from '../../recon/netting/nets.ts';
import type { Db } from '../../store/workspace.ts';
import { finerCalculations, monthsIn, netsIn, nettingRecords } from '../checkout/records.ts';
import type { PartyFigures } from './choose.ts';
import { daysOfMonth, gatheredBy, isNil, less } from './figures.ts';
import { dealKey, withoutSecondSpellings, type PartyMonth, type SourcedNet } from './second-spellings.ts';

const item = 'Net of deals';

async function netsOfMonth(db: Db, month: string): Promise<SourcedNet[]> {
  const found: SourcedNet[][] = [];
  for (const record of nettingRecords(db).filter((one) => monthsIn(one).includes(month))) {
    const { kind, id } = record;
    const entry = db.prepare<[number], number>(`SELECT entry FROM ${kind}s WHERE id = ?`).pluck().get(id) ?? 0;
    found.push((await netsIn(db, record, month)).map((net) => ({ ...net, kind, source: `${kind} ${id}`, entry })));
  }
  return found.flat();
}

/** The latest run's, or that of a calculation made since. Part of a month does not replace the whole. */
function latestOf(own: readonly SourcedNet[]): SourcedNet {
  const whole = own.filter(({ gap }) => gap !== PART_OF_MONTH);
  const firsts = (['run', 'calculation'] as const).flatMap((kind) => whole.find((one) => one.kind === kind) ?? []);
  return firsts.sort((a, b) => b.entry - a.entry)[0] ?? own[0];
}

/** `latest` has each counterparty's latest net, of which `ours` is one. */
function fromDeals({ latest: ours, invoice }: PartyMonth, latest: readonly SourcedNet[], days: number[]): PartyFigures {
  const { counterparty: party, source, net, gap, deals } = ours;
  const later = latest.filter(({ entry, gap: why }) => entry > ours.entry && why !== PART_OF_MONTH);
  const elsewhere = new Set(later.flatMap((one) => one.deals.map(dealKey)));
  const moved = deals.filter((deal) => elsewhere.has(dealKey(deal)));
  const isEmptied = moved.length > 0 && moved.length === deals.length;
  const amount = isEmptied ? '0.00' : net && less(net, ...moved.map((deal) => deal.amount ?? '0'));
  const warnings = [
    moved.length > 0 &&
      `Deals that ${source} had for ${party} have since gone to another counterparty, and count only there: ${moved.map(({ deal }) => deal).join(', ')}.`,
    later.length > 0 &&
      amount !== null &&
      !isNil(amount) &&
      `The figure of ${party} is from ${source}, since ${later[0].source} has no deal with it. If it is not owed, calculate its deals again with a quantity of 0.`,
    invoice !== undefined && `The invoice of ${party} has a line that cannot be read, so it is not used.`,
  ];
  return {
    party,
    isBilled: false,
    taken: amount === null ? [] : [{ party, item, days, basis: 'calculated', amount, source, recency: '' }],
    gaps: amount === null ? days.map((day) => ({ item, day, why: `No net, because ${gap}` })) : [],
    warnings: warnings.filter((text) => text !== false),
  };
}

function fromInvoice({ party, invoice }: PartyMonth, days: number[]): PartyFigures | undefined {
  if (!invoice || invoice.invoiced === null) return undefined;
  const taken = [
    { party, item, days, basis: 'billed' as const, amount: invoice.invoiced, source: 'invoice', recency: '' },
  ];
  const warnings = invoice.rebilled
    ? [`The invoices of ${party} may count something twice, and are accrued as they are. Checkout says where.`]
    : [];
  return { party, isBilled: true, taken, gaps: [], warnings };
}

/** Each counterparty's invoice for a month, or else the net of its deals. */
export async function figuresOfCounterparties(
  db: Db,
  month: string,
): Promise<{ parties: PartyFigures[]; warnings: string[] }> {
  const [days, nets] = [daysOfMonth(month), await netsOfMonth(db, month)];
  const accounts = gatheredBy(nets, ({ counterparty }) => [counterparty]).map((own) => ({
    party: own[0].counterparty,
    latest: latestOf(own),
    invoice: own.find(({ hasInvoice }) => hasInvoice),
  }));
  const latest = accounts.map((one) => one.latest);
  const figures = accounts.map((one) => fromInvoice(one, days) ?? fromDeals(one, latest, days));
  const parties = withoutSecondSpellings(accounts, figures);
  const unused = finerCalculations(db).findLast(
    (one) => monthsIn(one).includes(month) && nets.every(({ entry }) => entry < one.entry),
  );
  return {
    parties,
    warnings: unused
      ? [
          `The deals of calculation ${unused.id} are by day or hour, which gives no net to accrue. Calculate them by month.`,
        ]
      : [],
  };
}
