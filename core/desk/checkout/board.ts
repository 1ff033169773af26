import { quoted, refuse } from '../../base/problem.ts';
import { stamped } from '../../base/shown.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { isOutstanding } from '../../recon/breaks/standing.ts';
import { worklistOf } from '../../recon/queue/worklist.ts';
import { largestFirst } from '../../recon/review/grid/impact.ts';
import { itemsOf, type Item } from '../../recon/review/grid/items.ts';
import { openRun } from '../../recon/runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { agreementsOf, hasMoved, type MonthAgreement } from './agreements.ts';
import { figuresOfMonth, type MonthFigures } from './figures.ts';
import { monthsIn, nettingRecords, type ListedRecord } from './records.ts';

/** A month that is `ready` ties with its invoice, and waits for someone to agree it. */
export const CHECKOUT_STATES = ['differing', 'ready', 'awaiting', 'agreed'] as const;
export type CheckoutState = (typeof CHECKOUT_STATES)[number];

export type CheckoutBreak = Pick<Item, 'id' | 'status' | 'state' | 'impact' | 'cause' | 'evidence' | 'dispute'> & {
  deal: string | null;
};

export interface CheckoutParty extends MonthFigures {
  state: CheckoutState;
  agreement: (MonthAgreement & { isOutOfDate: boolean }) | null;
  /** Those that are outstanding against the invoice. */
  breaks: CheckoutBreak[];
  disputes: string[];
  disputed: string | null;
  /** What is agreed, or else the part of a disputed invoice that both sides accept. Positive when the desk pays. */
  payable: string | null;
  cautions: string[];
}

const sumOf = (amounts: readonly (string | null)[]): string | null =>
  amounts.includes(null) ? null : money(amounts.reduce((sum, amount) => sum.plus(amount ?? 0), new Exact(0)));

/** Of the invoice, and the invoice less what is disputed, the one nearer zero; nothing if they differ on who pays. */
function undisputedPart(invoiced: string | null, disputed: string | null): string | null {
  if (invoiced === null || disputed === null) return null;
  const [theirs, ours] = [new Exact(invoiced), new Exact(invoiced).minus(disputed)];
  return money(theirs.times(ours).lte(0) ? new Exact(0) : theirs.abs().lt(ours.abs()) ? theirs : ours);
}

/** A month's outstanding breaks in the model of a run, by counterparty. */
async function breaksOf(db: Db, { id, model }: ListedRecord, month: string): Promise<Map<string, CheckoutBreak[]>> {
  const [list, { plan }] = await Promise.all([worklistOf(db, model), openRun(db, id)]);
  const { line: [party] = [], day = '', detail = '' } = plan.matchers[0].grain ?? {};
  const open = largestFirst(list.breaks).filter((one) => isOutstanding(list.state[one]));
  const items = itemsOf(list, open).filter(({ key }) => key[day]?.startsWith(month));
  return new Map(
    Array.from(
      Map.groupBy(items, ({ key }) => canonicalCode(key[party] ?? '')),
      ([name, own]) => [
        name,
        own.map(({ id: own, status, state, impact, cause, evidence, dispute, key }) => {
          return { id: own, deal: key[detail] ?? null, status, state, impact, cause, evidence, dispute };
        }),
      ],
    ),
  );
}

function cautionsOf({
  gap,
  hasInvoice,
  invoiced,
  rebilled,
  invoiceFrom,
  dealsFrom,
  isUncompared,
  leftOutOf,
}: MonthFigures): string[] {
  const again = `Their invoice is in run ${invoiceFrom?.id}, and not in run ${dealsFrom.id}. Add it again to compare them.`;
  return [
    gap !== null && `There is no net, because ${gap}.`,
    hasInvoice && invoiced === null && 'Their invoice has a line that cannot be read, so it has no total.',
    rebilled !== null && `${rebilled}.`,
    hasInvoice && invoiceFrom !== dealsFrom && (isUncompared ? `The deals have changed. ${again}` : again),
    leftOutOf !== null &&
      `Run ${leftOutOf} has no deal of theirs. These figures are from ${dealsFrom.kind} ${dealsFrom.id}.`,
  ].filter((text) => text !== false);
}

function partyOf(figures: MonthFigures, agreed: MonthAgreement | undefined, all: CheckoutBreak[]): CheckoutParty {
  const agreement = agreed ? { ...agreed, isOutOfDate: hasMoved(agreed, figures) } : null;
  const stands = agreement?.isOutOfDate === false;
  // A run without their invoice shows every deal as missing from it, which is no difference of theirs.
  const breaks = figures.invoiceFrom === figures.dealsFrom ? all : [];
  const inDispute = breaks.filter(({ state }) => state === 'disputed');
  const disputed = inDispute.length > 0 ? sumOf(inDispute.map(({ impact }) => impact)) : null;
  const isAllClaimed = inDispute.length === breaks.length;
  return {
    ...figures,
    state: stands ? 'agreed' : !figures.hasInvoice ? 'awaiting' : figures.ties ? 'ready' : 'differing',
    agreement,
    breaks,
    disputes: [...new Set(all.flatMap(({ state, dispute }) => (state === 'disputed' && dispute) || []))],
    disputed,
    payable: stands ? agreement.amount : isAllClaimed ? undisputedPart(figures.invoiced, disputed) : null,
    cautions: cautionsOf(figures),
  };
}

async function partiesOf(db: Db, month: string): Promise<CheckoutParty[]> {
  const [all, agreements] = [await figuresOfMonth(db, month), agreementsOf(db, month)];
  const breaks = new Map<string, Map<string, CheckoutBreak[]>>();
  for (const { invoiceFrom: run } of all)
    if (run && !breaks.has(run.model)) breaks.set(run.model, await breaksOf(db, run, month));
  return all.map((figures) => {
    const { counterparty, dealsFrom } = figures;
    return partyOf(figures, agreements.get(counterparty), breaks.get(dealsFrom.model)?.get(counterparty) ?? []);
  });
}

export type CheckoutRow = Omit<CheckoutParty, 'deals' | 'breaks'> & { deals: number; breaks: number };

export interface CheckoutBoard {
  /** Null if nothing is stored. */
  month: string | null;
  /** Newest first. */
  months: string[];
  /** The month's latest run, to which an invoice can be added. */
  latest: { model: string; date: string; source: string } | null;
  /** Those that need work come first. */
  counterparties: CheckoutRow[];
  /** For each state, how many are in it, and the sum of their nets; null if one has a gap. */
  states: { state: CheckoutState; count: number; net: string | null }[];
}

/** The month that was asked for, or else the last of the latest run, or the first of the latest calculation. */
function monthOf(records: readonly ListedRecord[], asked: string | undefined): string | undefined {
  const latest = records.at(0);
  return asked ?? (latest && monthsIn(latest).at(latest.kind === 'run' ? -1 : 0));
}

export async function checkoutBoard(db: Db, asked?: string): Promise<CheckoutBoard> {
  const records = nettingRecords(db);
  const month = monthOf(records, asked);
  const parties = month === undefined ? [] : await partiesOf(db, month);
  const byState = CHECKOUT_STATES.map((state) => ({ state, own: parties.filter((one) => one.state === state) }));
  const run = records.find((one) => one.kind === 'run' && monthsIn(one).includes(month ?? ''));
  const source = run && (await openRun(db, run.id)).plan.matchers[0].source.name;
  return {
    month: month ?? null,
    months: [...new Set(records.flatMap(monthsIn))].sort().reverse(),
    latest: run?.date && source ? { model: run.model, date: run.date, source } : null,
    counterparties: byState
      .flatMap(({ own }) => own)
      .map(({ deals, breaks, ...rest }) => ({ ...rest, deals: deals.length, breaks: breaks.length })),
    states: byState.map(({ state, own }) => ({ state, count: own.length, net: sumOf(own.map(({ net }) => net)) })),
  };
}

export async function checkoutParty(db: Db, name: string, asked?: string): Promise<CheckoutParty & { stamp: string }> {
  const month = monthOf(nettingRecords(db), asked);
  const parties = month === undefined ? [] : await partiesOf(db, month);
  const party = parties.find(({ counterparty }) => counterparty === canonicalCode(name));
  if (party) return stamped(party);
  const names = parties.slice(0, 20).map(({ counterparty }) => counterparty);
  refuse({
    code: 'checkout.unknown',
    cause: `The checkout${month ? ` of ${month}` : ''} has no counterparty ${quoted(name)}.`,
    remedy: names.length > 0 ? `It has ${names.join(', ')}.` : "Calculate or reconcile that month's deals first.",
  });
}
