import type { Comparison, Side, Tolerance } from '../models/plan-types.ts';
import { Exact, plain } from '../../base/values/decimal.ts';
import { addUp, type Strip } from './post.ts';
import { fits, type Pool, type Result, type Row } from './rows.ts';
import { allowedGap, inOrder, type Setting } from './rules.ts';

export const SET_ASIDE = ['duplicate', 'superseded', 'excluded'];

/** A gap between weighted means is judged exactly, and shown to this many places. */
const MEAN_PLACES = 8;

const [ZERO, ONE] = [new Exact(0), new Exact(1)];

const sum = (rows: readonly Row[], term: (row: Row) => Exact): Exact =>
  rows.reduce((total, row) => total.plus(term(row)), ZERO);

const valueOf = (row: Row, comparison: Comparison): Exact => new Exact(row.cells[comparison[row.side]]);

const hasBlank = (rows: readonly Row[], comparison: Comparison): boolean =>
  rows.some((row) => row.cells[comparison[row.side]] === '');

function isAddedUp({ rule, masters, matchers }: Strip, comparison: Comparison): boolean {
  if (comparison.how) return false;
  if (rule.kind !== 'script') return rule.addsUp?.master === comparison.master;
  return rule.master.includes(comparison.master) && addUp(masters[0], matchers, comparison);
}

const isBookout = ({ masters, matchers }: Result, weight: Comparison): boolean =>
  [masters, matchers].some((rows) => !hasBlank(rows, weight) && sum(rows, (row) => valueOf(row, weight)).isZero());

/** A side's total, its weighted mean, or in a bookout its money over the master's gross weight, as a fraction. */
function combined(
  rows: readonly Row[],
  result: Result,
  comparison: Comparison,
  weight?: Comparison,
): [top: Exact, bottom: Exact] {
  if (!weight) return [sum(rows, (row) => valueOf(row, comparison)), ONE];
  const top = sum(rows, (row) => valueOf(row, comparison).times(valueOf(row, weight)));
  if (!isBookout(result, weight)) return [top, sum(rows, (row) => valueOf(row, weight))];
  const gross = sum(result.masters, (row) => valueOf(row, weight).abs());
  return [top, gross.isZero() ? ONE : gross];
}

interface Check {
  verdict: 'agrees' | 'differs' | 'blank';
  /** One for each leg of a strip, else one. None if there is nothing to subtract. */
  gaps: string[];
}

export const toleranceOf = (master: Row, comparison: Comparison): Tolerance =>
  (comparison.toleranceFor.find(({ filter }) => fits(master, filter)) ?? comparison).tolerance;

/** Under a grain, the first comparison's usual tolerance is for each hour that the row covers. */
function hourlyToleranceOf(master: Row, comparison: Comparison, { matcher }: Setting): Tolerance {
  const tolerance = toleranceOf(master, comparison);
  const hours = comparison === matcher.compare[0] && master.cells[matcher.grain?.hours ?? ''];
  if (!hours || tolerance !== comparison.tolerance || tolerance.percent) return tolerance;
  return { ...tolerance, amount: plain(new Exact(hours).abs().times(tolerance.amount)) };
}

/** Each master row against each value of the matcher's rows. */
function checkEachRow({ masters, matchers }: Pool, comparison: Comparison): Check {
  const theirs = [...new Set(matchers.map((row) => row.cells[comparison.matcher]))];
  const pairs = masters.flatMap((master) => {
    const ours = valueOf(master, comparison);
    const allowed = allowedGap(toleranceOf(master, comparison), ours);
    return theirs.map((value) => ({ gap: new Exact(value).minus(ours), allowed }));
  });
  const [widest] = pairs.map(({ gap }) => gap).sort((a, b) => b.abs().comparedTo(a.abs()) || b.comparedTo(a));
  return {
    verdict: pairs.some(({ gap, allowed }) => gap.abs().gt(allowed)) ? 'differs' : 'agrees',
    gaps: [plain(widest)],
  };
}

function check(result: Result | Strip, comparison: Comparison, setting: Setting): Check {
  const { masters } = result;
  const matchers = result.matchers.filter((row) => !comparison.skipBlank || !hasBlank([row], comparison));
  const isShortOfTotal = result.isSum && !comparison.how && matchers.length < result.matchers.length;
  if (matchers.length === 0 || isShortOfTotal) return { verdict: 'agrees', gaps: [] };
  const rows = [...masters, ...matchers];
  const named = setting.matcher.compare.find(({ name }) => name === comparison.weightedBy);
  // One row a side is its own mean.
  const isSum = result.isSum && (rows.length > 2 || (named && isBookout(result, named)));
  const weight = isSum ? named : undefined;
  if (hasBlank(rows, comparison) || (weight && hasBlank(rows, weight))) return { verdict: 'blank', gaps: [] };
  if ('rule' in result && isAddedUp(result, comparison)) return { verdict: 'agrees', gaps: [] };
  if (comparison.how === 'equal')
    return {
      verdict: new Set(rows.map((row) => row.cells[comparison[row.side]])).size > 1 ? 'differs' : 'agrees',
      gaps: [],
    };
  if (comparison.how === 'eachRow' && result.isSum) return checkEachRow({ masters, matchers }, comparison);
  const [first] = inOrder(masters, setting);
  const tolerance = hourlyToleranceOf(first, comparison, setting);

  if (!isSum) {
    const ours = valueOf(first, comparison);
    const gaps = matchers.map((row) => valueOf(row, comparison).minus(ours));
    const differs = gaps.some((gap) => gap.abs().gt(allowedGap(tolerance, ours)));
    return { verdict: differs ? 'differs' : 'agrees', gaps: gaps.map(plain) };
  }
  const [ours, ourBottom] = combined(masters, result, comparison, weight);
  const [theirs, theirBottom] = combined(matchers, result, comparison, weight);
  // Both values are put over one denominator, since a mean may have no end.
  const bottom = ourBottom.times(theirBottom);
  const gap = theirs.times(ourBottom).minus(ours.times(theirBottom));
  const allowed = allowedGap(tolerance, ours.times(theirBottom)).times(tolerance.percent ? 1 : bottom.abs());
  return {
    verdict: gap.abs().gt(allowed) ? 'differs' : 'agrees',
    gaps: [plain(weight ? gap.dividedBy(bottom).toDecimalPlaces(MEAN_PLACES) : gap)],
  };
}

/** The matcher's dollars minus the master's; empty if unknown. */
function impactOf(result: Result | Strip, { matcher: { impact, compare } }: Setting): string {
  const factors = impact.flatMap((factor) => compare.filter(({ name }) => name === factor));
  const { masters, status = '' } = result;
  const matchers = status === 'partial' ? [] : result.matchers;
  if (factors.length === 0 || SET_ASIDE.includes(status)) return '';
  if (factors.some((factor) => hasBlank(masters, factor) || hasBlank(matchers, factor))) return '';
  const dollars = (rowFor: (factor: Comparison) => Row): Exact =>
    factors.reduce((product, factor) => product.times(valueOf(rowFor(factor), factor)), ONE);
  const own = (row: Row): Exact => dollars(() => row);
  // Each leg stands against the master's terms, for its own share of whatever was added up.
  const ours =
    'rule' in result
      ? sum(matchers, (leg) => dollars((factor) => (isAddedUp(result, factor) ? leg : masters[0])))
      : sum(masters, own);
  return plain(sum(matchers, own).minus(ours).toDecimalPlaces(2));
}

/** All that is said of a result, in a form that a stored one can be put in too. */
export interface Judgement extends Record<Side, number[]> {
  status: string;
  pass: string;
  /** For each comparison. A strip's are in the order of its legs' numbers. */
  gaps: string[][];
  impact: string;
}

export function judge(result: Result | Strip, setting: Setting): Judgement {
  const { compare } = setting.matcher;
  const { masters, matchers } = result;
  for (const rows of [masters, matchers]) rows.sort((a, b) => a.number - b.number);
  const checks = result.status === undefined ? compare.map((comparison) => check(result, comparison, setting)) : [];
  const broken = compare[checks.findIndex(({ verdict }) => verdict === 'differs')];
  const isMissing = checks.some(({ verdict }) => verdict === 'blank');
  return {
    status: result.status ?? (isMissing ? 'missing_value' : broken ? `${broken.name}_break` : 'reconciled'),
    pass: [masters, matchers].some((rows) => rows.some(({ isCarried }) => isCarried)) ? 'carried' : result.pass,
    master: masters.map(({ number }) => number),
    matcher: matchers.map(({ number }) => number),
    gaps: compare.map((_, index) => checks[index]?.gaps ?? []),
    impact: impactOf(result, setting),
  };
}
