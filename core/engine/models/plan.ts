import { quoted } from '../../base/problem.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { EASTERN, isTimeZone } from '../../base/values/zone.ts';
import { Place } from '../../base/place.ts';
import { planCalculation } from '../calculation/plan.ts';
import { planCalendars } from '../calendars/calendars.ts';
import { planLookupTable } from '../formulas/lookup-tables.ts';
import { isEquality, planPostRule, planPreRule, planRule, type RuleScope } from './plan-rules.ts';
import { mapOf, planSource, typedField } from './plan-sources.ts';
import type { Comparison, MatcherPlan, Pass, Plan, ScriptFunctions, Subset } from './plan-types.ts';
import { checkFigure, comparedFields, planComparisons } from './plan-comparisons.ts';
import { modelSchema, type MatcherJson, type Model } from './schema.ts';
import { checkGrain, checkGrains } from '../grain/plan.ts';

const DEFAULT_ALERTS = {
  breakRateWarn: '0.01',
  breakRateCritical: '0.05',
  unmatchedExternalCritical: 10,
  exceptionRateWarn: '0.05',
  impactWarn: '10000',
};

/** Checks a model's shape. `label` names it in a refusal. */
export function parseModel(json: unknown, label: string): Model {
  const parsed = modelSchema.safeParse(json, {
    error: (issue) => (issue.input === undefined ? 'this is needed' : undefined),
  });
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  // A misspelled key also leaves the right one missing, and the misspelling is the more useful news.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const place: Place = new Place(label).at(...issue.path);
  if (issue.code === 'unrecognized_keys')
    place.refuse(`there is no key ${quoted(issue.keys[0])}.`, 'Check its spelling, or remove it.');
  const written = issue.path.reduce<unknown>((value, step) => Reflect.get(Object(value), step), json);
  if (issue.code === 'invalid_value' && typeof written === 'string')
    place.unknown('choice', written, issue.values.map(String));
  place.refuse(`${issue.message.replace(/^Invalid input: /, '')}.`);
}

type PassJson = MatcherJson['passes'][number];

function planSubset(json: PassJson, compare: readonly Comparison[], place: Place): Subset | undefined {
  if (json.whenSeveral !== 'subset') {
    for (const key of ['sum', 'most'] as const)
      if (json[key] !== undefined) place.at(key).refuse('only a subset pass has this.');
    return undefined;
  }
  const at: Place = place.at('sum');
  if (json.sum === undefined) at.refuse('a subset pass needs the comparison that its sets add up in.');
  const sum = at.find('comparison', json.sum, new Map(compare.map((one) => [one.name, one])));
  if (sum.how || sum.weightedBy !== undefined)
    at.refuse(`a group does not add up ${quoted(sum.name)}.`, 'Name a comparison of decimals that has no weight.');
  return { sum, most: json.most ?? 6 };
}

function planPass(json: PassJson, index: number, scope: RuleScope, place: Place): Pass {
  const { name = `pass ${index + 1}`, whenSeveral = 'review' } = json;
  const rules = json.rules.map((rule, at) => planRule(rule, scope, place.at('rules', at)));
  const odd = whenSeveral === 'collide' || whenSeveral === 'sum' ? rules.findIndex((rule) => !isEquality(rule)) : -1;
  if (odd >= 0) {
    place
      .at('rules', odd)
      .refuse(
        `a ${whenSeveral} pass takes only equality rules, not ${rules[odd].json.function}.`,
        'Use "pair" or "review".',
      );
  }
  return { name, whenSeveral, rules };
}

function planMatcher(json: MatcherJson, scope: RuleScope, place: Place): MatcherPlan {
  const { name = json.source, impact = [], counterparty, grain } = json;
  if (scope.matcher === scope.master) place.at('source').refuse('the master cannot be matched with itself.');
  const passes = json.passes.map((pass, index) => planPass(pass, index, scope, place.at('passes', index)));
  const compare = planComparisons(json, scope, place.at('compare'));
  for (const [index, pass] of json.passes.entries()) {
    const subset = planSubset(pass, compare, place.at('passes', index));
    if (subset) passes[index].subset = subset;
  }
  for (const factor of impact) checkFigure(factor, compare, place.at('impact'));
  if (grain) checkGrain(grain, scope, compare.at(0)?.master, place.at('grain'));
  if (counterparty !== undefined) {
    typedField(
      new Map([...scope.matcher.fields, ...scope.master.fields]),
      counterparty,
      undefined,
      place.at('counterparty'),
    );
  }
  return {
    name,
    source: scope.matcher,
    pre: (json.pre ?? []).map((rule, index) => planPreRule(rule, scope, place.at('pre', index))),
    passes,
    post: (json.post ?? []).map((rule, index) =>
      planPostRule(rule, passes[passes.length - 1].rules, scope, place.at('post', index)),
    ),
    compare,
    impact,
    counterparty,
    grain,
  };
}

/** Mappings are looked up ignoring case, so two spellings of one code must not lead to different places. */
function checkMapping(mapping: Readonly<Record<string, string>>, place: Place): void {
  const spellings = new Map<string, string>();
  for (const [from, to] of Object.entries(mapping)) {
    const first = spellings.get(canonicalCode(from)) ?? from;
    if (canonicalCode(mapping[first]) !== canonicalCode(to))
      place.refuse(`${quoted(first)} and ${quoted(from)} are the same code, but map to different values.`, 'Keep one.');
    spellings.set(canonicalCode(from), first);
  }
}

/** Checks a model and fills in its defaults. A wrong one is refused, naming the place. */
export function planModel(json: unknown, label: string, functions: ScriptFunctions = new Map()): Plan {
  const model = parseModel(json, label);
  const root = new Place(label);
  const { timezone = EASTERN, money = true } = model;
  if (!isTimeZone(timezone))
    root.at('timezone').refuse(`${quoted(timezone)} is not a time zone.`, 'Use a name such as America/Chicago.');
  for (const [name, mapping] of mapOf(model.mappings)) checkMapping(mapping, root.at('mappings', name));
  const tables = new Map(
    [...mapOf(model.tables)].map(([name, table]) => [name, planLookupTable(table, root.at('tables', name))]),
  );
  const sources = new Map(
    Object.keys(model.sources).map((name) => [
      name,
      planSource(name, comparedFields(name, model), model, tables, root),
    ]),
  );
  const master = root.at('master').find('source', model.master, sources);
  const calculation =
    model.calculation && planCalculation(model.calculation, { master, sources, tables }, root.at('calculation'));
  const matchers = model.matchers.map((matcher, index) => {
    const place = root.at('matchers', index);
    return planMatcher(
      matcher,
      { model, master, matcher: place.at('source').find('source', matcher.source, sources), functions },
      place,
    );
  });
  root.at('matchers').refuseRepeats('matchers', matchers);
  checkGrains(matchers, calculation, root.at('matchers'));
  return {
    name: model.name,
    master,
    timezone,
    money,
    sources,
    tables,
    calendars: planCalendars(model, root),
    calculation,
    matchers,
    alerts: { ...DEFAULT_ALERTS, ...model.alerts },
  };
}
