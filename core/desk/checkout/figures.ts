import { hash } from 'node:crypto';
import { differenceOf, type Net } from '../../recon/netting/nets.ts';
import type { Db } from '../../store/workspace.ts';
import { monthsIn, netsIn, nettingRecords, type ListedRecord } from './records.ts';

/** A counterparty's month as it stands: the latest figures for its deals, with the latest invoice. */
export interface MonthFigures extends Net {
  dealsFrom: ListedRecord;
  invoiceFrom: ListedRecord | null;
  /** The deals have changed since they were compared with the invoice. */
  isUncompared: boolean;
  /** The month's latest run, if that has no deal of this counterparty's. */
  leftOutOf: number | null;
}

export const dealsHash = ({ deals }: Pick<Net, 'deals'>): string =>
  hash('sha256', JSON.stringify(deals.map(({ deal, side, quantity, amount }) => [deal, side, quantity, amount])));

/** `month` is written `2026-11`. */
export async function figuresOfMonth(db: Db, month: string): Promise<MonthFigures[]> {
  const found: { record: ListedRecord; net: Net }[] = [];
  for (const record of nettingRecords(db).filter((one) => monthsIn(one).includes(month)))
    for (const net of await netsIn(db, record, month)) found.push({ record, net });
  const parties = [...Map.groupBy(found, ({ net }) => net.counterparty)].sort(([a], [b]) => (a < b ? -1 : 1));
  return parties.map(([, own]) => {
    const [latest] = own;
    const billed = own.find(({ net }) => net.hasInvoice);
    const isUncompared = billed !== undefined && dealsHash(billed.net) !== dealsHash(latest.net);
    const compared = billed && !isUncompared ? billed.net : latest.net;
    const invoiced = billed?.net.invoiced ?? null;
    const [{ record: newest }] = found;
    return {
      ...latest.net,
      deals: latest.net.deals.map((deal, place) => ({
        ...deal,
        status: billed && !isUncompared ? compared.deals[place].status : '',
      })),
      ties: compared.ties && latest.net.net !== null,
      hasInvoice: billed !== undefined,
      invoiced,
      rebilled: billed?.net.rebilled ?? null,
      difference: differenceOf(invoiced, latest.net.net),
      dealsFrom: latest.record,
      invoiceFrom: billed?.record ?? null,
      isUncompared,
      leftOutOf: newest.kind === 'run' && newest !== latest.record ? newest.id : null,
    };
  });
}
