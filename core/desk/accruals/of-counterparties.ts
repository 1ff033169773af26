import { PART_OF_MONTH, type Net, type NettedDeal } from '../../recon/netting/nets.ts';
import type { Db } from '../../store/workspace.ts';
import { finerCalculations, monthsIn, netsIn, nettingRecords, type NettingRecord } from '../checkout/records.ts';
import type { PartyFigures } from './choose.ts';
import { daysOfMonth, gatheredBy, isNil, less } from './figures.ts';

/** A counterparty's month in one run or calculation. */
interface SourcedNet extends Net {
  kind: NettingRecord['kind'];
  source: string;
  entry: number;
}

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

const dealKey = ({ deal, side, quantity }: NettedDeal): string => JSON.stringify([deal, side, quantity]);

/** `latest` has each counterparty's latest net, of which `ours` is one. */
function fromDeals(ours: SourcedNet, latest: readonly SourcedNet[], days: number[]): PartyFigures {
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
  ];
  return {
    party,
    isBilled: false,
    taken: amount === null ? [] : [{ party, item, days, basis: 'calculated', amount, source, recency: '' }],
    gaps: amount === null ? days.map((day) => ({ item, day, why: `No net, because ${gap}` })) : [],
    warnings: warnings.filter((text) => text !== false),
  };
}

/** Each counterparty's invoice for a month, or else the net of its deals. */
export async function figuresOfCounterparties(
  db: Db,
  month: string,
): Promise<{ parties: PartyFigures[]; warnings: string[] }> {
  const [days, nets] = [daysOfMonth(month), await netsOfMonth(db, month)];
  const groups = gatheredBy(nets, ({ counterparty }) => [counterparty]);
  const latest = groups.map(latestOf);
  const parties = groups.map((own, place): PartyFigures => {
    const [{ counterparty: party }, invoice] = [own[0], own.find(({ hasInvoice }) => hasInvoice)];
    const amount = invoice?.invoiced ?? null;
    if (amount !== null) {
      const taken = [{ party, item, days, basis: 'billed' as const, amount, source: 'invoice', recency: '' }];
      const warnings = [
        latest[place].deals.length === 0 &&
          `The invoice of ${party} has no deals. If they are under another name, they are accrued twice.`,
        invoice?.rebilled &&
          `The invoices of ${party} may count something twice, and are accrued as they are. Checkout says where.`,
      ];
      return { party, isBilled: true, taken, gaps: [], warnings: warnings.flatMap((text) => text || []) };
    }
    const figures = fromDeals(latest[place], latest, days);
    if (invoice) figures.warnings.push(`The invoice of ${party} has a line that cannot be read, so it is not used.`);
    return figures;
  });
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
