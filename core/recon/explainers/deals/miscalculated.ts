import { Fraction, ZERO } from '../../../base/values/fraction.ts';
import type { Period } from '../../../engine/calculation/period.ts';
import { isWithin, sizeOf, totalOfAll } from '../compared-lines.ts';
import type { Explainer, Fit, Inquiry, Recalculated } from '../inquiry.ts';
import { figure } from '../words.ts';
import {
  briefDollars,
  dealBreaksOf,
  listed,
  quantityOfDeals,
  type BilledDeal,
  type DealBreak,
  type DealBreaks,
} from './lines.ts';
import { calendarSlips, indexSlips, type CalculationSlip } from './slips.ts';

const MOST_NAMED = 3;

/** What a slip would add to some deals. */
interface Shift {
  deals: BilledDeal[];
  quantity: Fraction;
  amount: Fraction;
}

/** Undefined if the deal would have a gap. */
function shiftOf(inquiry: Inquiry, { line }: DealBreak, deal: BilledDeal, figures: Recalculated): Shift | undefined {
  const own = { ...line, names: [deal.name] };
  const amount = inquiry.amountOf(own, own, figures)?.minus(deal.amount);
  const cells = inquiry.spansOf(own, own, figures).flat();
  const quantity = deal.quantity && totalOfAll(cells.map((cell) => cell.quantity.value))?.minus(deal.quantity);
  return amount && { deals: [deal], quantity: quantity ?? ZERO, amount };
}

const together = (shifts: readonly Shift[]): Shift => ({
  deals: shifts.flatMap(({ deals }) => deals),
  quantity: totalOfAll(shifts.map(({ quantity }) => quantity)) ?? ZERO,
  amount: totalOfAll(shifts.map(({ amount }) => amount)) ?? ZERO,
});

/** With no quantity stated, their price may still show that they billed ours. */
function billsOurQuantity({ line, statedPrices: [price, ...more] }: DealBreak, ours: Fraction): boolean {
  const billed = line.ours.plus(line.gap);
  return !!price && more.length === 0 && isWithin(ours.times(Fraction.ofText(price)).minus(billed), line.tolerance);
}

/** A slip is made in all the deals that it touches, or in one. A quantity that they state must bear it out. */
function fitOf(slip: CalculationSlip, broken: DealBreak, shifts: readonly (Shift | undefined)[]): Fit | undefined {
  const { line, deals, isTotal, statedQuantities } = broken;
  const [ours, theirs] = [quantityOfDeals(deals), totalOfAll(statedQuantities)];
  const closes = ({ amount, quantity }: Shift): boolean =>
    isWithin(line.gap.minus(amount), line.tolerance) &&
    (!ours ||
      (theirs
        ? sizeOf(ours.plus(quantity)).minus(sizeOf(theirs)).sign === 0
        : quantity.sign === 0 || !billsOurQuantity(broken, ours)));
  const known = shifts.filter((shift) => shift !== undefined);
  const all = together(known.filter(({ amount }) => amount.sign !== 0));
  const fitting = known.length === shifts.length && closes(all) ? [all] : known.filter(closes);
  if (fitting.length === 0) return undefined;
  const [{ quantity, amount, deals: own }] = fitting;
  const ids = [...new Set(fitting.flatMap((shift) => shift.deals.map(({ id }) => id)))];
  const some = fitting.length > 1 ? listed(ids, 'disjunction') : listed(ids);
  const where = ids.length > MOST_NAMED ? `${fitting.length > 1 ? 'one of ' : ''}${ids.length} deals` : some;
  const isSized = quantity.sign !== 0 && fitting.every((shift) => shift.quantity.minus(quantity).sign === 0);
  const size = isSized ? `${`${figure(quantity, 3)} ${own[0].unit}`.trim()}, ` : '';
  const { cause, finding, gist } = slip;
  return {
    cause,
    finding,
    gist,
    lines: [line],
    evidence: `${gist}: ${size}${briefDollars(amount)}${isTotal ? `, in ${where}` : ''}`,
  };
}

function* fitsIn(inquiry: Inquiry, ground: DealBreaks, breaks: readonly DealBreak[], days: Period): Generator<Fit> {
  const { environment, given: inputs } = inquiry.run.basis;
  const { given } = ground;
  const rows = breaks.flatMap(({ deals }) => deals.flatMap((deal) => deal.rows));
  for (const slip of [...calendarSlips(ground, environment.blocks, rows, days), ...indexSlips(ground)]) {
    const touched = breaks.map(({ deals }) => deals.filter((deal) => deal.rows.some((row) => slip.touches(row))));
    const wanted = new Set(touched.flat().flatMap((deal) => deal.rows));
    if (wanted.size === 0) continue;
    const changed = { ...given, table: slip.table ?? given.table, rows: given.rows.filter((row) => wanted.has(row)) };
    const figures = inquiry.recalculate(days, {
      given: inputs.map((one) => (one === given ? changed : one)),
      environment: { ...environment, blocks: slip.blocks ?? environment.blocks },
    });
    for (const [at, broken] of breaks.entries()) {
      const fit = fitOf(
        slip,
        broken,
        touched[at].map((deal) => shiftOf(inquiry, broken, deal, figures)),
      );
      if (fit) yield fit;
    }
  }
}

/** The deals, worked out again with one slip of the calendar or the index, give the invoice's figure. */
export const miscalculated: Explainer = {
  tries: (inquiry) => dealBreaksOf(inquiry).found && 'holidays, clock changes, the other market, and no adder',

  explain(inquiry) {
    const ground = dealBreaksOf(inquiry).found;
    if (!ground) return [];
    const months = Map.groupBy(ground.breaks, ({ line }) => line.from).values();
    const fits = [...months].flatMap((breaks) => [...fitsIn(inquiry, ground, breaks, breaks[0].line)]);
    // Either of two hours may be the one left out, and that is one explanation.
    return new Map(fits.map((fit) => [`${fit.lines[0].at} ${fit.gist}`, fit])).values();
  },
};
