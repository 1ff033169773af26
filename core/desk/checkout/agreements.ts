import { counted } from '../../base/problem.ts';
import { loggedEntries, type Check } from '../../store/check.ts';
import type { Db } from '../../store/workspace.ts';
import { dealsHash, type MonthFigures } from './figures.ts';
import { netsIn, type NettingRecord } from './records.ts';

/** An agreement is its entry in the audit log, and is stored nowhere else. */
export interface AgreementDetail {
  counterparty: string;
  month: string;
  /** The net or the invoice, whichever was agreed. */
  amount: string;
  net: string | null;
  invoiced: string | null;
  /** Of the deals' figures. */
  sha256: string;
  dealsFrom: NettingRecord;
  invoiceFrom: NettingRecord | null;
}

export type MonthAgreement = AgreementDetail & { entry: number; by: string; at: string; reason: string | null };

export const [AGREE, REOPEN] = ['checkout.agree', 'checkout.reopen'] as const;

const recordOf = ({ kind, id }: NettingRecord): NettingRecord => ({ kind, id });

export const agreementDetail = (figures: MonthFigures, amount: string): AgreementDetail => ({
  counterparty: figures.counterparty,
  month: figures.month.slice(0, 7),
  amount,
  net: figures.net,
  invoiced: figures.invoiced,
  sha256: dealsHash(figures),
  dealsFrom: recordOf(figures.dealsFrom),
  invoiceFrom: figures.invoiceFrom && recordOf(figures.invoiceFrom),
});

/** The agreements that stand, by counterparty. */
export function agreementsOf(db: Db, month: string): Map<string, MonthAgreement> {
  const standing = new Map<string, MonthAgreement>();
  for (const { id, action, actor, at, reason, detail } of loggedEntries<AgreementDetail>(db, AGREE, REOPEN)) {
    if (detail.month !== month) continue;
    if (action === REOPEN) standing.delete(detail.counterparty);
    else standing.set(detail.counterparty, { ...detail, entry: id, by: actor, at, reason });
  }
  return standing;
}

/** An invoice that comes later, for the very amount that was agreed, moves nothing. */
export const hasMoved = (agreed: AgreementDetail, figures: MonthFigures): boolean =>
  agreed.net !== figures.net ||
  agreed.sha256 !== dealsHash(figures) ||
  ![agreed.invoiced, agreed.amount].includes(figures.invoiced);

/** Holds each agreement to the stored runs that it cites. */
export const checkAgreements: Check = async ({ db, fail }) => {
  const entries = loggedEntries<AgreementDetail>(db, AGREE);
  for (const { id, detail } of entries) {
    const { counterparty, month, amount, net, invoiced, sha256, dealsFrom, invoiceFrom } = detail;
    const netIn = async (record: NettingRecord) =>
      (await netsIn(db, record, month)).find((one) => one.counterparty === counterparty);
    const [ours, theirs] = [await netIn(dealsFrom), invoiceFrom && (await netIn(invoiceFrom))];
    const holds = ours?.net === net && dealsHash(ours) === sha256 && (theirs?.invoiced ?? null) === invoiced;
    if (!holds || ![net, invoiced].includes(amount))
      fail(
        `What was agreed with ${counterparty} for ${month} is not what ${dealsFrom.kind} ${dealsFrom.id} gives.`,
        id,
      );
  }
  return `${counted(entries.length, 'agreement')} held to the stored figures`;
};
