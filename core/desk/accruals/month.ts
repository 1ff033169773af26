import { isoDate } from '../../base/values/days.ts';
import { accountOfItem, itemOfNode, OTHER_ITEMS } from '../../ledger/bill-items.ts';
import { itemTotalsOf, type ItemTotals } from '../../ledger/bill-totals.ts';
import type { Book } from '../../ledger/book.ts';
import type { Controls } from '../../ledger/control-types.ts';
import { controlsOf } from '../../ledger/controls.ts';
import type { Db } from '../../store/workspace.ts';
import { chooseFor, chooseForPjm, type PartyFigures } from './choose.ts';
import { ACCRUAL_BASES, addUp, daysOfMonth, gatheredBy, isNil, less, monthAfter, PJM } from './figures.ts';
import type { AccrualBasis } from './figures.ts';
import { figuresOfCounterparties } from './of-counterparties.ts';
import { figuresOfIsos } from './of-isos.ts';
import { figuresOfCycles, postedFor, type ItemPosting } from './of-ledger.ts';

export interface AccrualLine {
  party: string;
  item: string;
  basis: AccrualBasis;
  amount: string;
  /** In the month's GL period or before. */
  posted: string;
  accrual: string;
  days: number;
  account: string;
  /** The other side, where it is not PJM's payable account. */
  payable?: string;
  costCentre: string;
  source: string;
}

export interface AccrualGap {
  party: string;
  items: string[];
  days: string[];
  why: string;
}

export interface MonthAccruals {
  month: string;
  total: string;
  /** How many days have a gap. */
  gaps: number;
  lines: AccrualLine[];
  gapList: AccrualGap[];
  parties: { party: string; isBilled: boolean; isCounterparty: boolean }[];
  warnings: string[];
}

function accountOfParty(pairs: Controls['partyAccounts'], party: string): string | undefined {
  const accounts = new Map(pairs);
  return accounts.get(party) ?? accounts.get(OTHER_ITEMS);
}

function accountWarning({ partyAccounts, partyPayables }: Controls, lines: readonly AccrualLine[]): string[] {
  const lacking = [...new Set(lines.map(({ party }) => party))].filter(
    (party) => party !== PJM && !(accountOfParty(partyAccounts, party) && accountOfParty(partyPayables, party)),
  );
  if (lacking.length === 0) return [];
  return [
    `PJM's energy or payable account is used for ${lacking.join(', ')}. The ledger's controls take both accounts for each party, or for all others.`,
  ];
}

/** Where a bill's line of the item would go. Other parties' charges go with PJM's energy, unless they have accounts. */
function placeOf(controls: Controls, billed: ItemTotals['billed'], month: string, party: string, item: string) {
  const cycleAccount = (name: string) => controls.cycles.find(({ cycle }) => cycle === name)?.account;
  if (party !== PJM) {
    const account = accountOfParty(controls.partyAccounts, party) ?? cycleAccount(item.startsWith('DA') ? 'DA' : 'RT');
    const payable = accountOfParty(controls.partyPayables, party);
    return { account: account ?? '', costCentre: '', ...(payable && { payable }) };
  }
  const known = billed.filter((line) => line.item === item);
  const centres = new Set(
    controls.costCentres.filter(([node]) => itemOfNode(node).item === item).map(([, own]) => own),
  );
  return {
    account:
      known.find(({ accrualPeriod }) => accrualPeriod === month)?.account ??
      cycleAccount(item) ??
      accountOfItem(controls, item, known.at(-1)?.cycle),
    costCentre: centres.size === 1 ? [...centres][0] : '',
  };
}

/** An item's postings come off the line of its best basis. */
function linesOf({ party, taken, isBilled }: PartyFigures, postings: readonly ItemPosting[]) {
  return [...new Set([...taken, ...postings].map(({ item }) => item))].sort().flatMap((item) => {
    const posted = addUp(postings.filter((one) => one.item === item).map(({ amount }) => amount));
    const own = taken.filter((one) => one.item === item);
    const bases = ACCRUAL_BASES.filter((basis) => own.some((one) => one.basis === basis));
    if (bases.length === 0 && !isNil(posted)) bases.push(isBilled ? 'billed' : 'statement');
    return bases.map((basis, place) => {
      const parts = own.filter((one) => one.basis === basis);
      const [amount, deducted] = [addUp(parts.map((one) => one.amount)), place === 0 ? posted : '0.00'];
      const sources = [...new Set(parts.map(({ source }) => source))];
      const source = sources.length > 2 ? `${sources[0]} and ${sources.length - 1} more` : sources.join(', ');
      const days = new Set(parts.flatMap((one) => one.days)).size;
      const figures = { amount, posted: deducted, accrual: less(amount, deducted) };
      return { party, item, basis, ...figures, days, source: source || 'postings with no item on the bill' };
    });
  });
}

function gapsOf({ party, gaps }: PartyFigures): AccrualGap[] {
  const ofItems = gatheredBy(gaps, ({ item, why }) => [item, why]).map((own) => ({
    ...own[0],
    days: own.map(({ day }) => isoDate(day)),
  }));
  return gatheredBy(ofItems, ({ days, why }) => [days, why]).map((own) => ({
    party,
    items: own.map(({ item }) => item),
    days: own[0].days,
    why: own[0].why,
  }));
}

/** For each party and item of a month, the best figure at hand, less what the ledger has posted of it. */
export async function accrualsOf(db: Db, book: Book, month: string): Promise<MonthAccruals> {
  const [days, controls] = [daysOfMonth(month), controlsOf(book.history)];
  const [{ billed }, found] = [await itemTotalsOf(db, book), await figuresOfIsos(db, days)];
  const isos = Map.groupBy([...figuresOfCycles(book, days), ...found.figures], ({ party }) => party ?? '');
  // A desk that owed PJM something last month does not owe it nothing for want of a file.
  const since = daysOfMonth(monthAfter(month, -1))[0];
  if (!isos.has(PJM) && book.lines.day.some((day) => day >= since && day <= days[days.length - 1])) isos.set(PJM, []);
  const markets = [...isos.keys()].sort().map((party) => {
    const own = isos.get(party) ?? [];
    return party === PJM ? chooseForPjm(own, billed, month) : chooseFor(party, own, month);
  });
  const counterparties = await figuresOfCounterparties(db, month);
  const all = [...markets, ...counterparties.parties];
  const lines = all
    .flatMap((one) => linesOf(one, one.party === PJM && markets.includes(one) ? postedFor(book, month) : []))
    .map((line) => ({ ...line, ...placeOf(controls, billed, month, line.party, line.item) }));
  const gapList = all.flatMap(gapsOf);
  return {
    month,
    total: addUp(lines.map(({ accrual }) => accrual)),
    gaps: new Set(gapList.flatMap((gap) => gap.days)).size,
    lines,
    gapList,
    parties: all.map((one) => ({ party: one.party, isBilled: one.isBilled, isCounterparty: !markets.includes(one) })),
    warnings: [
      ...(all.length === 0 ? [`The workspace has no bill, statement or calculation for ${month}.`] : []),
      ...found.warnings,
      ...all.flatMap(({ warnings }) => warnings),
      ...new Set(all.flatMap(({ taken }) => taken.flatMap(({ doubts = [] }) => doubts))),
      ...counterparties.warnings,
      ...accountWarning(controls, lines),
    ],
  };
}
