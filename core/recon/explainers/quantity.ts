import { isoDate } from '../../base/values/days.ts';
import { showNumber } from '../../base/values/display.ts';
import { Fraction, ZERO } from '../../base/values/fraction.ts';
import type { Calculator } from '../../engine/calculation/calculator.ts';
import { DEFAULT_PLACES } from '../../engine/formulas/value.ts';
import { calculatorOn } from '../drill/walk.ts';
import { isWithin, sizeOf, type ComparedLine } from './compared-lines.ts';
import { quantitiesOf } from './determinants.ts';
import type { Explainer, Fit, Inquiry } from './inquiry.ts';
import { isPricedIn } from './node-hours.ts';
import { bestQuantity, MOST_FITS, roughly, searchNodeHours, type NodeHour, type Searched } from './quantity-search.ts';
import { dayInWords, dollars, figure, fixed, linesInWords } from './words.ts';

type Fitting = NodeHour & { mwh: Fraction };

const MOST_LISTED = 3;
const CENT = 0.01;
/**
 * Among many node-hours, one may fit any gaps by chance, such as those of two faults. So a fit must be this many times
 * closer than the next best, and move a second line by this many times what it leaves unexplained.
 */
const MARGIN = 30;
const MWH_PLACES = 3;
const LAST_PLACE = new Fraction(1, 10 ** MWH_PLACES);

const placeOf = ({ node, day, hour }: NodeHour): string => `${node} on ${dayInWords(day)}, hour ${hour}`;

const changeOf = (fit: Fitting): string =>
  `${figure(sizeOf(fit.mwh), MWH_PLACES)} MWh ${fit.mwh.sign < 0 ? 'less' : 'more'} at ${placeOf(fit)}`;

/** Some quantity gives any gap in one line, so a second line, or the statement's own quantity, must bear it out. */
function isBorneOut(inquiry: Inquiry, { lines, prices, mwh, miss }: Fitting): boolean {
  if (lines.length === 1) {
    const stated = quantitiesOf(inquiry, lines[0]);
    return stated !== undefined && isWithin(stated.theirs.minus(stated.ours).minus(mwh), LAST_PLACE);
  }
  const [, second] = prices.map((price) => Math.abs(roughly(price) * roughly(mwh))).sort((a, b) => b - a);
  return second >= MARGIN * Math.max(miss, CENT / 2);
}

function fitsOf(inquiry: Inquiry, { near }: Searched): Fitting[] {
  return near.flatMap((one) => {
    const mwh = bestQuantity(inquiry, one);
    return mwh ? [{ ...one, mwh }] : [];
  });
}

const doubt = (line: ComparedLine, gist: string, evidence: string, isRival = false): Fit => ({
  cause: null,
  lines: [line],
  gist,
  evidence,
  isRival,
});

/** The one node-hour that explains a break, or the doubt about it, or nothing. */
function judge(inquiry: Inquiry, line: ComparedLine, searched: Searched): Fitting | Fit | undefined {
  const all = fitsOf(inquiry, searched);
  const [best] = all;
  if (!best || (best.lines.length === 1 && !all.some((one) => isBorneOut(inquiry, one)))) return undefined;
  const isExact = (one: Fitting): boolean => one.miss <= CENT && isBorneOut(inquiry, one);
  const isCut = searched.near.length > MOST_FITS;
  const fits = best.lines.length === 1 && !isCut ? all.filter(isExact) : all;
  if (fits.length > 1 || isCut) {
    const count = `${isCut ? 'At least ' : ''}${showNumber(fits.length)}`;
    const listed = fits.slice(0, MOST_LISTED).map(changeOf).join('; ');
    const evidence = `${count} node-hours would each explain the gap, so none is named. The closest: ${listed}`;
    return doubt(line, 'Several node-hours fit', evidence, best.lines.length > 1 && fits.some(isExact));
  }
  const [only] = fits;
  const unsure = (why: string): Fit =>
    doubt(line, 'One node-hour may fit', `${changeOf(only)} would explain the gap, but ${why}`);
  if (!isBorneOut(inquiry, only)) return unsure('no second line bears it out');
  if (isExact(only)) return only;
  if (searched.untried > 0)
    return unsure(`${showNumber(searched.untried)} other node-hours lack a price or a line to try them by`);
  const nextMiss = Math.min(
    searched.nextMiss,
    ...searched.near.map((one) => (one.lines === only.lines ? Infinity : one.miss)),
  );
  return nextMiss >= MARGIN * only.miss ? only : unsure('so loosely that it may be chance');
}

const determinantsIn = ({ run }: Inquiry, market: string): string[] => {
  const { calculation } = run.basis.plan;
  return [...calculation.determinants.keys()].filter((name) => isPricedIn(calculation, name, market));
};

/** A wrong day-ahead quantity moves the balancing lines just as a wrong meter does, and its own lines too. */
function dayAheadTest(inquiry: Inquiry, calculator: Calculator): (fit: Fitting) => boolean {
  let searches: Searched[] | undefined;
  return ({ node, day, hour, mwh }) => {
    searches ??= determinantsIn(inquiry, 'da').flatMap((name) => [
      ...searchNodeHours(inquiry, calculator, name).values(),
    ]);
    const here = searches.flatMap(({ near }) =>
      near.filter((one) => one.day === day && one.hour === hour && one.node === node),
    );
    return here.some((one) => bestQuantity(inquiry, one) && (one.lines.length > 1 || movesBy(one, mwh.negated())));
  };
}

const movesBy = ({ lines: [line], prices: [price] }: NodeHour, mwh: Fraction): boolean =>
  isWithin(line.gap.minus(price.times(mwh)), line.tolerance.plus(sizeOf(price).times(new Fraction(1, 100))));

function findingOf(inquiry: Inquiry, fit: Fitting): Fit {
  const lines = fit.lines.filter(({ isBreak }) => isBreak);
  const total = lines.reduce((sum, { gap }) => sum.plus(gap), ZERO);
  return {
    cause: 'quantity',
    lines,
    isJoint: true,
    unitPrices: fit.lines.map(({ names }, at) => [names[0], fit.prices[at].text(DEFAULT_PLACES)]),
    evidence: `${inquiry.party} has ${changeOf(fit)}: ${dollars(total)} over ${linesInWords(lines.length)}`,
    finding: { node: fit.node, operatingDay: isoDate(fit.day), hourEnding: fit.hour, mwh: fixed(fit.mwh, MWH_PLACES) },
  };
}

/** One hour's real-time quantity at one node, changed by one amount, gives all the lines that it is charged on. */
export const quantity: Explainer = {
  tries: (inquiry) =>
    determinantsIn(inquiry, 'rt').length > 0 ? "one hour's real-time quantity at one node" : undefined,

  *explain(inquiry) {
    const { basis } = inquiry.run;
    const names = inquiry.breaks.length > 0 ? determinantsIn(inquiry, 'rt') : [];
    const calculator = names.length > 0 && calculatorOn(basis, basis.period);
    if (!calculator) return;
    const isDayAhead = dayAheadTest(inquiry, calculator);
    for (const name of names) {
      const searches = searchNodeHours(inquiry, calculator, name);
      const judged = new Map(Array.from(searches, ([line, searched]) => [line, judge(inquiry, line, searched)]));
      for (const [line, verdict] of judged) {
        if (!verdict) continue;
        if ('cause' in verdict) {
          yield verdict;
          continue;
        }
        const breaks = verdict.lines.filter(({ isBreak }) => isBreak);
        const other = breaks.map((one) => judged.get(one)).find((one) => one && 'cause' in one);
        if (other) yield { ...(other as Fit), lines: [line] };
        else if (isDayAhead(verdict)) {
          const evidence = `${changeOf(verdict)} would explain the gap, but the day-ahead lines point to that hour too: check its schedule`;
          yield doubt(line, `The day-ahead quantity may differ at ${placeOf(verdict)}`, evidence, true);
        } else if (line === breaks[0]) yield findingOf(inquiry, verdict);
      }
    }
  },
};
