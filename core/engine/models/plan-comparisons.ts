import type { Place } from '../../base/place.ts';
import { quoted } from '../../base/problem.ts';
import type { RuleScope } from './plan-rules.ts';
import { mapOf, typedField } from './plan-sources.ts';
import type { Comparison } from './plan-types.ts';
import { planFilter, planTolerance } from './plan-values.ts';
import type { MatcherJson, Model } from './schema.ts';

type ComparisonJson = NonNullable<MatcherJson['compare']>[number];

function howCompared(json: ComparisonJson, scope: RuleScope, place: Place): Comparison['how'] {
  const { master, matcher = master, tolerance = '0', toleranceFor = {}, weightedBy, sum } = json;
  const { type } = typedField(scope.master.fields, master, undefined, place.at('master'));
  const isText = type === 'code' || type === 'text';
  typedField(scope.matcher.fields, matcher, isText ? ['code', 'text'] : [type], place.at('matcher'));
  if (type === 'decimal') {
    if (sum === false && weightedBy !== undefined)
      place.at('weightedBy').refuse('with "sum": false every row must agree, so there is no mean to weight.');
    return sum === false ? 'eachRow' : undefined;
  }
  const given = { tolerance: tolerance !== '0', toleranceFor: mapOf(toleranceFor).size > 0, weightedBy, sum };
  for (const [option, isGiven] of Object.entries(given)) {
    if (isGiven)
      place.at(option).refuse(`only a comparison of decimals has this, and ${quoted(master)} is of type ${type}.`);
  }
  return 'equal';
}

/** A weight, or a factor of the impact, is a comparison of decimals. */
export function checkFigure(name: string, comparisons: readonly Comparison[], place: Place): void {
  const { how } = place.find('comparison', name, new Map(comparisons.map((one) => [one.name, one])));
  if (how === 'equal') place.refuse(`this needs a comparison of decimals, and ${quoted(name)} is not one.`);
}

export function planComparisons({ compare = [] }: MatcherJson, scope: RuleScope, place: Place): Comparison[] {
  place.refuseRepeats('comparisons', compare);
  const planned = compare.map((json, index): Comparison => {
    const { name, master, matcher = master, tolerance = '0', toleranceFor, weightedBy, skipBlank } = json;
    const at = place.at(index);
    const how = howCompared(json, scope, at);
    return {
      name,
      master,
      matcher,
      weightedBy,
      tolerance: planTolerance(tolerance, at.at('tolerance')),
      toleranceFor: [...mapOf(toleranceFor)].map(([filter, own]) => ({
        filter: planFilter(filter, scope.master, at.at('toleranceFor')),
        tolerance: planTolerance(own, at.at('toleranceFor', filter)),
      })),
      ...(how && { how }),
      ...(skipBlank && { skipBlank }),
    };
  });
  for (const [index, { weightedBy }] of planned.entries())
    if (weightedBy !== undefined) checkFigure(weightedBy, planned, place.at(index, 'weightedBy'));
  return planned;
}

/** The fields of a source that are compared, and whether each needs its column even if it is optional. */
export function comparedFields(source: string, model: Model): Map<string, boolean> {
  const fields = new Map<string, boolean>();
  for (const { compare = [], source: matched } of model.matchers) {
    for (const { master, matcher = master, skipBlank } of compare) {
      if (source === model.master) fields.set(master, true);
      else if (source === matched) fields.set(matcher, !skipBlank || fields.get(matcher) === true);
    }
  }
  return fields;
}
