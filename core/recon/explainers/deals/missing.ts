import { showNumber } from '../../../base/values/display.ts';
import { MAX_UNITS } from '../../../base/values/units.ts';
import { totalOfAll } from '../compared-lines.ts';
import type { Explainer, Fit } from '../inquiry.ts';
import { briefDollars, dealBreaksOf, listed, quantityOfDeals, type DealBreak } from './lines.ts';
import { smallSetsOf } from './small-sets.ts';

/** The search takes time with the square of this, and among more deals almost any gap is some three of them. */
const MOST_DEALS = 1000;
/** In cents. If sets fill over a tenth of the sums this near the gap, one that hits it may well be chance. */
const MARGIN = 1000;
const MOST_NEAR = (2 * MARGIN) / 10;

function missingFrom({ line, deals: all, statedQuantities }: DealBreak): Fit[] {
  const deals = all.filter(({ amount }) => amount.sign !== 0);
  const doubt = (evidence: string, isRival = false): Fit[] => [
    { cause: null, lines: [line], gist: 'Deals may be missing from their invoice', evidence, isRival },
  ];
  const [target, ...amounts] = [line.gap.negated(), ...deals.map(({ amount }) => amount)].map((value) =>
    Number(value.units(2)),
  );
  const tooMany = `Their total stands for ${showNumber(deals.length)} deals, which are too many to search for missing ones`;
  if (deals.length > MOST_DEALS) return doubt(tooMany);
  if ([target, ...amounts].some((cents) => Math.abs(cents) > MAX_UNITS / 4)) return [];
  const { exact, near, isComplete } = smallSetsOf(amounts, target, MARGIN);
  const sets = exact.map((set) => set.map((place) => deals[place].id).sort());
  if (sets.length > 1)
    return doubt(
      `More than one set of our deals comes to the gap, such as ${sets.map((set) => listed(set)).join(', or ')}`,
      true,
    );
  if (!isComplete) return doubt(tooMany);
  if (sets.length === 0) return [];
  const [ids] = sets;
  const gist =
    ids.length > 1 ? `Deals ${listed(ids)} are not on their invoice` : `Deal ${ids[0]} is not on their invoice`;
  if (near[ids.length] > MOST_NEAR)
    return doubt(
      `The gap is the amount of ${listed(ids)}, but among ${showNumber(deals.length)} deals that may be chance`,
    );
  const [ours, theirs] = [quantityOfDeals(all), totalOfAll(statedQuantities)];
  const lost = quantityOfDeals(exact[0].map((place) => deals[place]));
  if (ours && theirs?.minus(ours).sign === 0 && lost?.sign !== 0)
    return doubt(`The gap is the amount of ${listed(ids)}, but their quantity is that of all our deals`);
  const evidence = `${gist}: ${briefDollars(line.gap.negated())}`;
  return [{ cause: 'missing_deals', lines: [line], gist, evidence, finding: { deals: ids } }];
}

/** A total lacks exactly one to three of our deals. */
export const missingDeals: Explainer = {
  tries: (inquiry) => dealBreaksOf(inquiry).found && 'one to three deals missing from a total',
  explain: (inquiry) =>
    dealBreaksOf(inquiry)
      .found?.breaks.filter(({ isTotal }) => isTotal)
      .flatMap(missingFrom) ?? [],
};
