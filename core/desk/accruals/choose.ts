import { showMoney } from '../../base/values/display.ts';
import { cycleOfItem, isOtherItem } from '../../ledger/bill-items.ts';
import type { ItemTotals } from '../../ledger/bill-totals.ts';
import { dollars } from '../../ledger/lines.ts';
import { bestOf } from './best.ts';
import {
  addUp,
  daysOfMonth,
  gatheredBy,
  isNil,
  monthAfter,
  PJM,
  type AccrualFigure,
  type ItemFigures,
} from './figures.ts';
import { CYCLE_STATEMENTS } from './of-ledger.ts';
import { withoutRecoded } from './recoded.ts';

export interface PartyFigures extends ItemFigures {
  party: string;
  /** Its monthly bill or invoice is in hand. */
  isBilled: boolean;
  warnings: string[];
}

export const EVERY_ITEM = 'All';

const isByCycle = ({ source }: AccrualFigure): boolean => source === CYCLE_STATEMENTS;
const itemsOf = (figures: readonly AccrualFigure[]): string => [...new Set(figures.map(({ item }) => item))].join(', ');

function byItem(figures: readonly AccrualFigure[], daysOf: (first: AccrualFigure) => readonly number[]) {
  const items = gatheredBy(figures, ({ item }) => [item]).map((own) => ({ ...own[0], ...bestOf(own, daysOf(own[0])) }));
  return {
    taken: items.flatMap(({ taken }) => taken),
    gaps: items.flatMap(({ item, gaps }) => gaps.map((gap) => ({ item, ...gap }))),
  };
}

/** A monthly bill is the whole month, so what it leaves out is not owed. */
function fromBill(party: string, bill: AccrualFigure[], others: AccrualFigure[], days: number[]): PartyFigures {
  const unbilled = others.filter((one) => !isByCycle(one) && !bill.some(({ item }) => item === one.item));
  const left = byItem(unbilled, () => days).taken.filter(({ amount }) => !isNil(amount));
  const warnings = [
    left.length > 0 &&
      `The bill of ${party} has no line for ${itemsOf(left)}, so our ${showMoney(addUp(left.map(({ amount }) => amount)))} for that is not accrued.`,
    others.some(isByCycle) &&
      `The ledger has this month's statements by cycle, and Tieout cannot tell which of the bill's items they are. It takes the bill as the whole month and subtracts all that they posted. Check that: a ledger that posts both has the same charges twice.`,
  ];
  return { party, isBilled: true, ...byItem(bill, () => days), warnings: warnings.filter((text) => text !== false) };
}

/** A later calculation may be of other books, or may leave an item out because it is not owed. Only a person can tell which. */
function leftOverWarning(taken: PartyFigures['taken']): string | false {
  const calculated = taken.filter(({ basis }) => basis === 'calculated');
  const latest = new Map<number, string>();
  for (const { days, recency } of calculated)
    for (const day of days) if (recency > (latest.get(day) ?? '')) latest.set(day, recency);
  const left = calculated.filter(
    ({ days, recency, amount }) => !isNil(amount) && days.some((day) => latest.get(day) !== recency),
  );
  return (
    left.length > 0 &&
    `${showMoney(addUp(left.map(({ amount }) => amount)))} of ${itemsOf(left)} is from an earlier calculation, since a later one of those days lacks it. If it is not owed, calculate it again with a quantity of 0.`
  );
}

/** A cycle's statement stands for the energy, FTR or capacity items of that cycle and day. */
function fromEstimates(party: string, figures: AccrualFigure[], days: number[]): PartyFigures {
  const { cycles = [], items = [] } = Object.groupBy(figures, (one) => (isByCycle(one) ? 'cycles' : 'items'));
  const cycleOf = (item: string) => (isOtherItem(item, cycleOfItem(item)) ? undefined : cycleOfItem(item));
  const isStated = (item: string, day: number) =>
    cycles.some((one) => one.item === cycleOf(item) && one.days[0] === day);
  const own = withoutRecoded(
    byItem(items, ({ item }) => days.filter((day) => !isStated(item, day))),
    items,
  );
  const stated = byItem(cycles, ({ item: cycle }) => {
    const itemised = items.filter(({ item }) => cycleOf(item) === cycle).flatMap((one) => one.days);
    return days.filter(
      (day) => !itemised.includes(day) || cycles.some((one) => one.item === cycle && one.days[0] === day),
    );
  });
  const replaced = items.filter(({ item, days: some }) => some.some((day) => isStated(item, day)));
  const beside = cycles.length > 0 ? own.taken.filter(({ item }) => cycleOf(item) === undefined) : [];
  const warnings = [
    ...own.warnings,
    leftOverWarning(own.taken),
    replaced.length > 0 &&
      `On days that the ledger has a cycle's statements for, those stand in place of ${itemsOf(replaced)}. Tieout cannot tell whether they hold all of those charges.`,
    beside.length > 0 &&
      `Tieout cannot tell whether the ledger's statements by cycle include ${itemsOf(beside)}. If they do, that is counted twice.`,
  ];
  return {
    party,
    isBilled: false,
    taken: [...own.taken, ...stated.taken],
    gaps:
      figures.length > 0
        ? [...own.gaps, ...stated.gaps]
        : days.map((day) => ({ item: EVERY_ITEM, day, why: 'No figure' })),
    warnings: warnings.filter((text) => text !== false),
  };
}

/** An ISO's month, from runs, calculations and statements by cycle. Of several bills, the latest stands. */
export function chooseFor(party: string, figures: AccrualFigure[], month: string): PartyFigures {
  const { billed = [], others = [] } = Object.groupBy(figures, ({ basis }) => (basis === 'billed' ? basis : 'others'));
  const bill = gatheredBy(billed, ({ recency }) => [recency]).at(-1);
  return bill ? fromBill(party, bill, others, daysOfMonth(month)) : fromEstimates(party, others, daysOfMonth(month));
}

/** PJM's month. The ledger's bill comes first, with all that later bills add to the month. */
export function chooseForPjm(figures: AccrualFigure[], billed: ItemTotals['billed'], month: string): PartyFigures {
  const days = daysOfMonth(month);
  const lines = billed
    .filter(({ accrualPeriod }) => accrualPeriod === month)
    .map(({ item, cents }) => ({ item, amount: dollars(cents) }));
  const bill = gatheredBy(lines, ({ item }) => [item]).map((own) => ({
    party: PJM,
    item: own[0].item,
    days,
    basis: 'billed' as const,
    amount: addUp(own.map(({ amount }) => amount)),
    source: 'bills in the ledger',
    recency: '',
  }));
  const customersOf = (period: string) =>
    new Set(billed.filter(({ billPeriod }) => billPeriod === period).map(({ customer }) => customer));
  if (customersOf(month).size > 0) {
    const chosen = fromBill(PJM, bill, figures, days);
    const silent = [...customersOf(monthAfter(month, -1))].filter((name) => !customersOf(month).has(name));
    const why = (name: string) => `No bill for the account ${name}, which had one the month before`;
    chosen.gaps.push(...silent.flatMap((name) => days.map((day) => ({ item: EVERY_ITEM, day, why: why(name) }))));
    return chosen;
  }
  const chosen = chooseFor(PJM, figures, month);
  // An adjustment corrects the month's bill. It is no correction of an estimate.
  const isEstimated = ({ item }: AccrualFigure) =>
    !chosen.isBilled && figures.some((one) => one.item === item || (isByCycle(one) && one.item === cycleOfItem(item)));
  chosen.taken.push(...bill.filter((one) => !isEstimated(one)));
  if (bill.some(isEstimated))
    chosen.warnings.push(
      `Later bills adjust ${itemsOf(bill.filter(isEstimated))} for this month. That counts once the month's own bill has come.`,
    );
  return chosen;
}
