import type { TextColumn } from '../../base/tables/column.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { givenInputs, isCalculated } from '../../engine/calculate.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import type { CalculationBasis } from '../drill/basis.ts';
import { FIRST_BREAK, isException, type MatcherResult, type RunResult } from '../../engine/matching/result.ts';
import type { Suspicion } from '../causes/suspicion.ts';
import { arithmetic } from './deals/arithmetic.ts';
import { miscalculated } from './deals/miscalculated.ts';
import { missingDeals } from './deals/missing.ts';
import { paperwork } from './deals/paperwork.ts';
import { determinants } from './determinants.ts';
import { Inquiry, type Circumstances, type Explainer, type Fit } from './inquiry.ts';
import { priceVersion } from './price-version.ts';
import { quantity } from './quantity.ts';

/** Each reads the calculation, and knows no model by name. */
const EXPLAINERS: readonly Explainer[] = [
  quantity,
  priceVersion,
  paperwork,
  miscalculated,
  missingDeals,
  arithmetic,
  determinants,
];

type RunGround = Pick<Circumstances, 'db' | 'pins'> & Pick<CalculationBasis, 'environment' | 'period'> & { plan: Plan };

type Heard = Fit & Pick<Explainer, 'isLastResort'>;

const sentences = (fits: readonly Fit[]): string => fits.map(({ evidence }) => evidence).join('. ');

/** A cause is named only if it stands alone. */
function verdictOn(fits: readonly Heard[]): Fit | undefined {
  const contenders = fits.filter(({ cause, isRival }) => cause !== null || isRival);
  const first = contenders.filter(({ isLastResort }) => !isLastResort);
  const standing = first.length > 0 ? first : contenders;
  if (standing.length === 1) return standing[0];
  if (standing.length > 1) {
    const evidence = `Several explanations fit, so none is named. ${sentences(standing)}`;
    return { cause: null, evidence, gist: 'Several explanations fit', lines: [] };
  }
  return fits.length > 0 ? { ...fits[0], evidence: sentences(fits) } : undefined;
}

const storedText = ({ cause, evidence, gist, finding, isJoint, unitPrices, publication }: Suspicion): string =>
  JSON.stringify({ cause, evidence, gist, finding, isJoint, unitPrices, publication });

/** For each line of the results that starts a break, its `Suspicion` as JSON. */
function causesOf(inquiry: Inquiry): TextColumn {
  const heard = new Map<number, Heard[]>();
  for (const explainer of EXPLAINERS) {
    for (const fit of explainer.explain(inquiry)) {
      const own = { ...fit, isLastResort: explainer.isLastResort };
      for (const { at } of fit.lines) heard.set(at, [...(heard.get(at) ?? []), own]);
    }
  }
  const verdicts = new Map(Array.from(heard, ([at, fits]) => [at, verdictOn(fits)]));
  const tried = EXPLAINERS.flatMap((explainer) => explainer.tries(inquiry) ?? []).join('; ');
  const none = storedText({ cause: null, evidence: `No explanation fits${tried && `. Tried: ${tried}`}`, gist: '' });
  return textColumn(
    Array.from(inquiry.run.result.status, (status, at) => {
      const verdict = verdicts.get(at);
      if (!verdict) return status >= FIRST_BREAK ? none : '';
      // A joint finding is all or nothing: a rival for one of its breaks is a doubt about them all.
      const contested = verdict.isJoint && verdict.lines.find((line) => verdicts.get(line.at) !== verdict);
      return storedText((contested && verdicts.get(contested.at)) || verdict);
    }),
  );
}

/** The result of a calculated model's run, with the causes of its breaks. */
export function withCauses(result: RunResult, { db, plan, environment, period, pins }: RunGround): RunResult {
  if (!isCalculated(plan) || !result.matchers.some(({ status }) => status.some(isException))) return result;
  const basis = { plan, given: givenInputs(plan, result.tables, environment), environment, period };
  const explained = (own: MatcherResult): MatcherResult => {
    const matcher = plan.matchers.find(({ name }) => name === own.name);
    const [ours, theirs] = [plan.master.name, own.source].map((name) => result.tables.get(name));
    if (!matcher || !ours || !theirs) return own;
    const tables = { master: ours, matcher: theirs };
    return { ...own, causes: causesOf(new Inquiry({ db, basis, pins, matcher, result: own, tables })) };
  };
  return { ...result, matchers: result.matchers.map(explained) };
}
