import { quoted } from '../../base/problem.ts';
import type { Place } from '../../base/place.ts';
import { mapOf, typedField } from './plan-sources.ts';
import type { Fields, PostRule, PreRule, Rule, ScriptFunctions, SourcePlan } from './plan-types.ts';
import { planDays, planFilter, planTolerance } from './plan-values.ts';
import type { Model, RuleJson } from './schema.ts';
import type { FieldType } from '../../base/tables/column.ts';

/** What a matcher's rules may refer to. */
export interface RuleScope {
  model: Model;
  master: SourcePlan;
  matcher: SourcePlan;
  functions: ScriptFunctions;
}

export const BUILT_IN_FUNCTIONS = {
  rule: ['exact_match', 'abs_number', 'string_map', 'within', 'within_days'],
  pre: ['filter_master_data', 'filter_matcher_data'],
  post: ['strip', 'stripDates'],
};

/** The built-in functions that use an option. Any other would ignore it, and match what its author did not mean. */
const TAKERS = { value: ['within', 'within_days', 'stripDates', ...BUILT_IN_FUNCTIONS.pre], mapping: ['string_map'] };

export const isEquality = ({ kind }: Rule): boolean =>
  kind === 'exact_match' || kind === 'abs_number' || kind === 'string_map';

function checkFunction(
  json: RuleJson,
  category: keyof typeof BUILT_IN_FUNCTIONS,
  { functions }: RuleScope,
  place: Place,
): void {
  const custom = [...functions].filter(([, registered]) => registered.category === category).map(([name]) => name);
  const known = [...BUILT_IN_FUNCTIONS[category], ...custom];
  if (!known.includes(json.function)) place.at('function').unknown(`${category} function`, json.function, known);
  if (custom.includes(json.function)) return;
  for (const option of ['value', 'mapping'] as const) {
    if (json[option] && !TAKERS[option].includes(json.function))
      place.at(option).refuse(`${json.function} takes no "${option}".`, `Remove it, or use ${TAKERS[option][0]}.`);
  }
}

function namedFields(fields: Fields, types: readonly FieldType[] | undefined, scope: RuleScope, place: Place): Fields {
  for (const side of ['master', 'matcher'] as const) {
    for (const name of fields[side]) typedField(scope[side].fields, name, types, place.at(side));
  }
  return fields;
}

const fieldsOf = ({ master = [], matcher = master }: RuleJson): Fields => ({ master, matcher });

/** Fields that are compared one with one. */
function pairedFields(json: RuleJson, types: readonly FieldType[] | undefined, scope: RuleScope, place: Place): Fields {
  const { master, matcher } = namedFields(fieldsOf(json), types, scope, place);
  if (master.length === 0) place.at('master').refuse(`${json.function} needs fields.`);
  if (master.length !== matcher.length) place.refuse('"master" and "matcher" must name as many fields as each other.');
  const family = (source: SourcePlan, name: string): string | undefined =>
    source.fields.get(name)?.type.replace('code', 'text');
  const odd = master.findIndex((name, index) => family(scope.master, name) !== family(scope.matcher, matcher[index]));
  if (odd >= 0)
    place.refuse(
      `${quoted(master[odd])} and ${quoted(matcher[odd])} are of different types, so they can never be equal.`,
    );
  return { master, matcher };
}

const valueOf = (json: RuleJson, place: Place): string =>
  json.value ?? place.refuse(`${json.function} needs a "value".`);

export function planRule(json: RuleJson, scope: RuleScope, place: Place): Rule {
  checkFunction(json, 'rule', scope, place);
  const mapping =
    json.mapping === undefined ? {} : place.at('mapping').find('mapping', json.mapping, mapOf(scope.model.mappings));
  const common = (types?: readonly FieldType[]): Fields & Pick<Rule, 'json' | 'required'> => ({
    ...pairedFields(json, types, scope, place),
    json,
    required: json.required ?? json.function !== 'string_map',
  });
  switch (json.function) {
    case 'exact_match':
      return { kind: 'exact_match', ...common() };
    case 'abs_number':
      return { kind: 'abs_number', ...common(['decimal']) };
    case 'string_map':
      return { kind: 'string_map', ...common(['text', 'code']), mapping };
    case 'within':
      return {
        kind: 'within',
        ...common(['decimal', 'hour']),
        tolerance: planTolerance(valueOf(json, place), place.at('value')),
      };
    case 'within_days':
      return { kind: 'within_days', ...common(['date']), ...planDays(valueOf(json, place), place.at('value')) };
    default: {
      const required = json.required ?? scope.functions.get(json.function)?.required ?? true;
      return { kind: 'script', ...namedFields(fieldsOf(json), undefined, scope, place), json, required };
    }
  }
}

export function planPreRule(json: RuleJson, scope: RuleScope, place: Place): PreRule {
  checkFunction(json, 'pre', scope, place);
  if (BUILT_IN_FUNCTIONS.pre.includes(json.function)) {
    const side = json.function === 'filter_master_data' ? 'master' : 'matcher';
    return { kind: 'filter', side, filter: planFilter(valueOf(json, place), scope[side], place.at('value')) };
  }
  // It runs only on the sides that it names, so here the matcher's fields do not default to the master's.
  const { master = [], matcher = [] } = json;
  if (master.length + matcher.length === 0)
    place.refuse(`${json.function} needs "master" or "matcher" fields to look at.`);
  return { kind: 'script', ...namedFields({ master, matcher }, undefined, scope, place), json };
}

function withoutFields(rules: readonly Rule[], named: Fields): Rule[] {
  return rules.flatMap((rule) => {
    const isNamed = (index: number): boolean =>
      named.master.includes(rule.master[index]) || named.matcher.includes(rule.matcher[index]);
    const kept = (names: string[]): string[] => names.filter((_, index) => !isNamed(index));
    const [master, matcher] = [kept(rule.master), kept(rule.matcher)];
    if (master.length === rule.master.length && matcher.length === rule.matcher.length) return [rule];
    // A script counts on the places of its values, so it cannot run on some of them.
    return master.length === 0 || rule.kind === 'script' ? [] : [{ ...rule, master, matcher }];
  });
}

function planAddsUp(value: string, scope: RuleScope, place: Place): PostRule['addsUp'] {
  const [master, matcher = master] = value.split('=').map((name) => name.trim());
  typedField(scope.master.fields, master, ['decimal'], place);
  typedField(scope.matcher.fields, matcher, ['decimal'], place);
  return { master, matcher };
}

export function planPostRule(json: RuleJson, lastRules: readonly Rule[], scope: RuleScope, place: Place): PostRule {
  checkFunction(json, 'post', scope, place);
  const kind = json.function === 'strip' || json.function === 'stripDates' ? json.function : 'script';
  const fields =
    kind === 'script'
      ? namedFields(fieldsOf(json), undefined, scope, place)
      : pairedFields(json, [kind === 'strip' ? 'contract' : 'date'], scope, place);
  if (kind === 'strip' && fields.master.length !== 1) place.at('master').refuse('strip needs one contract field.');
  if (kind === 'stripDates' && fields.master.length !== 2)
    place.at('master').refuse('stripDates needs two fields: the start and the end.');
  const addsUp =
    kind === 'stripDates' && json.value !== undefined ? planAddsUp(json.value, scope, place.at('value')) : undefined;
  const named = addsUp
    ? { master: [...fields.master, addsUp.master], matcher: [...fields.matcher, addsUp.matcher] }
    : fields;
  const rules =
    json.rules?.map((rule, index) => planRule(rule, scope, place.at('rules', index))) ??
    withoutFields(lastRules, named);
  return { kind, ...fields, json, rules, addsUp };
}
