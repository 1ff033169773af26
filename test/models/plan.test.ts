import { describe, expect, it } from 'vitest';
import { BUILT_IN_MODELS } from '../../core/engine/models/built-in.ts';
import { planModel } from '../../core/engine/models/plan.ts';

/** Plans `trades` with one value, named by its dotted path, put in. */
function planWith(path, value) {
  const model = structuredClone(BUILT_IN_MODELS.get('trades'));
  const steps = path.split('.');
  steps.slice(0, -1).reduce((part, step) => part[step], model)[steps.at(-1)] = value;
  return planModel(model, 'desk.json');
}

const RULE = 'matchers.0.passes.0.rules.0';
const FIELDS = 'sources.internal.fields';
const near = (rule) => ({ whenSeveral: 'pair', rules: [rule] });

describe('a model', () => {
  it('has its defaults filled in', () => {
    const side = { fields: { id: { type: 'code' } } };
    const passes = [
      {
        rules: [
          { function: 'exact_match', master: ['id'] },
          { function: 'string_map', master: 'id' },
        ],
      },
    ];
    const model = { name: 'm', master: 'a', sources: { a: side, b: side }, matchers: [{ source: 'b', passes }] };
    const rules = [{ matcher: ['id'], required: true }, { required: false }];
    expect(planModel(model, 'm.json')).toMatchObject({
      timezone: 'America/New_York',
      alerts: BUILT_IN_MODELS.get('trades').alerts,
      matchers: [{ name: 'b', passes: [{ whenSeveral: 'review', rules }] }],
    });
  });

  it('copies a source through "like", replacing the parts given', () => {
    const { fields, id } = planWith('name', 'desk').sources.get('external');
    expect([id, fields.size, fields.get('trade_id').pattern]).toEqual(['trade_id', 10, undefined]);
  });

  it('gives a post-rule the last pass’s rules, less the fields that it names', () => {
    const { rules } = planModel(BUILT_IN_MODELS.get('trade-capture'), 'built-in').matchers[0].post[0];
    expect(rules.flatMap(({ master }) => master)).toEqual(['price', 'lots', 'product', 'buy_sell']);
  });

  it.each([
    ['mastr', 'x', 'there is no key "mastr"'],
    ['master', 'intern', /At master: there is no source "intern"\.\s+Did you mean "internal"/],
    ['master', 'constructor', 'there is no source "constructor"'],
    ['timezone', 'Eastern', 'At timezone: "Eastern" is not a time zone'],
    ['matchers', [], 'At matchers: must have a matcher'],
    ['alerts.breakRateWarn', '1%', 'At alerts.breakRateWarn: must be a number'],
    ['sources.internal.like', 'external', 'is like itself'],
    ['sources.internal.id', undefined, 'At sources.internal.version: versions need an "id"'],
    ['sources.internal.day', 'price_usd', 'At sources.internal.day: this needs a field of type date'],
    [`${FIELDS}.price_usd.type`, 'decimel', 'fields.price_usd.type: there is no choice "decimel"'],
    [`${FIELDS}.trade_id.pattern`, '(', 'At sources.internal.fields.trade_id.pattern:'],
    [`${FIELDS}.trade_id.factor`, '2', 'only a field of type decimal has this'],
    [`${FIELDS}.price_usd.factor`, '0.0', 'factor: must not be zero'],
    [`${FIELDS}.delivery_point.mapping`, 'point', 'there is no mapping "point"'],
    [`${FIELDS}.hour_ending.of`, 'day', 'fields.hour_ending.of: there is no field "day"'],
    ['mappings.points.HH', 'OTHER', 'At mappings.points: "hh" and "HH" are the same code'],
    ['matchers.0.source', 'internal', 'the master cannot be matched with itself'],
    [`${RULE}.function`, 'exact_mach', 'rules[0].function: there is no rule function "exact_mach"'],
    [`${RULE}.function`, 'strip', 'there is no rule function "strip"'],
    [`${RULE}.requird`, true, 'At matchers[0].passes[0].rules[0]: there is no key "requird"'],
    [`${RULE}.master`, ['prize'], 'rules[0].master: there is no field "prize"'],
    [`${RULE}.matcher`, ['trade_id'], 'must name as many fields'],
    [`${RULE}.value`, '5', 'rules[0].value: exact_match takes no "value"'],
    [`${RULE}.mapping`, 'points', 'rules[0].mapping: exact_match takes no "mapping"'],
    [RULE, { function: 'exact_match', master: 'price_usd', matcher: 'trade_id' }, 'are of different types'],
    [RULE, { function: 'within', master: 'price_usd', value: '1' }, 'a collide pass takes only equality rules'],
    ['matchers.0.passes.0', near({ function: 'within', master: 'price_usd' }), 'within needs a "value"'],
    ['matchers.0.passes.0', near({ function: 'within_days', master: 'delivery_date', value: '5..1' }), 'not a window'],
    ['matchers.0.pre', [{ function: 'filter_master_data', value: 'venue=ICE' }], 'no field of internal "venue"'],
    ['matchers.0.post', [{ function: 'strip', master: 'delivery_date' }], 'needs a field of type contract'],
    ['matchers.0.compare.0.tolerance', '-1', 'compare[0].tolerance: "-1" is not a tolerance'],
    ['matchers.0.compare.0.name', 'price', 'two comparisons are named "price"'],
    ['matchers.0.compare.1.weightedBy', 'lots', 'there is no comparison "lots"'],
    ['matchers.0.impact', ['dollars'], 'At matchers[0].impact: there is no comparison "dollars"'],
  ])('is refused with %s as %j', (path, value, message) => {
    expect(() => planWith(path, value)).toThrow(message);
  });
});
