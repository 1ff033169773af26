import * as z from 'zod';
import { calculationSchema } from '../calculation/schema.ts';
import { calendarKeys } from '../calendars/schema.ts';
import { lookupTableSchema } from '../formulas/lookup-tables.ts';
import { fieldType, headerNames, shortName as name, shortNames as names } from '../../read/profiles/layout-keys.ts';
import { grainSchema } from '../grain/schema.ts';

/** The shape of a model file. `plan.ts` checks that its names refer to things, and fills in the defaults. */

/** Text, or a JSON number taken as the text that it prints as. */
const text = z.union([z.string(), z.number().transform(String)], { error: 'must be text or a number' });
const unsigned = (example: string) =>
  text.pipe(z.string().regex(/^\d{1,30}(\.\d{1,30})?$/, `must be a number such as "${example}"`));
const share = unsigned('0.05');
const dollars = unsigned('10000');

/** A record whose keys are users' text. zod's own would drop the key `__proto__`. */
const textRecord = z.custom<Record<string, string>>(
  (value) =>
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    Object.values(value).every((item) => typeof item === 'string'),
  'must be an object whose values are text',
);

/** Earlier names, under which stored runs and breaks know a field or a source. */
const formerly = z.array(name).optional();

const fieldOptions = {
  column: headerNames.optional(),
  constant: text.optional(),
  formula: text.optional(),
  places: z.int().min(0).max(20).optional(),
  optional: z.boolean().optional(),
  mapping: name.optional(),
  pattern: z.string().max(500).optional(),
  values: z.array(text).optional(),
  factor: text.pipe(z.string().regex(/^-?\d{1,15}(\.\d{1,15})?$/, 'must be a number such as "0.001"')).optional(),
  of: name.optional(),
  count: z.enum(['ordinal', 'clock']).optional(),
  instant: z.enum(['start', 'end']).optional(),
  utc: z.boolean().optional(),
  output: z.boolean().optional(),
};

const readOptions = {
  encoding: name.optional(),
  dateOrder: z.enum(['mdy', 'dmy']).optional(),
  decimal: z.enum(['.', ',']).optional(),
  sheet: name.optional(),
  records: name.optional(),
};

const layout = z.strictObject({
  name: name.optional(),
  file: name.optional(),
  fields: z.record(name, z.strictObject({ type: fieldType.optional(), ...fieldOptions })).optional(),
  ...readOptions,
});

const source = z.strictObject({
  like: name.optional(),
  formerly,
  id: name.optional(),
  version: name.optional(),
  day: name.optional(),
  cumulative: z.boolean().optional(),
  fields: z.record(name, z.strictObject({ type: fieldType, formerly, ...fieldOptions })).optional(),
  layouts: z.array(layout).optional(),
  ...readOptions,
});

const ruleOptions = {
  function: name,
  master: names.optional(),
  matcher: names.optional(),
  value: text.optional(),
  mapping: name.optional(),
  required: z.boolean().optional(),
};
const rule = z.strictObject(ruleOptions);
const postRule = z.strictObject({ ...ruleOptions, rules: z.array(rule).max(30).optional() });

const pass = z.strictObject({
  name: name.optional(),
  whenSeveral: z.enum(['review', 'collide', 'sum', 'pair', 'subset']).optional(),
  sum: name.optional(),
  most: z.int().min(2, 'must be at least 2').max(100, 'must be at most 100').optional(),
  rules: z.array(rule).min(1, 'must have a rule').max(30),
});

const comparison = z.strictObject({
  name,
  master: name,
  matcher: name.optional(),
  tolerance: text.optional(),
  toleranceFor: z.record(name, text).optional(),
  weightedBy: name.optional(),
  sum: z.boolean().optional(),
  skipBlank: z.boolean().optional(),
});

const matcher = z.strictObject({
  name: name.optional(),
  source: name,
  pre: z.array(rule).optional(),
  passes: z.array(pass).min(1, 'must have a pass').max(100),
  post: z.array(postRule).max(100).optional(),
  compare: z.array(comparison).max(100).optional(),
  impact: z.array(name).optional(),
  counterparty: name.optional(),
  grain: grainSchema.optional(),
});

export const modelSchema = z.strictObject({
  name,
  description: z.string().max(2000).optional(),
  master: name,
  timezone: name.optional(),
  seasons: z.enum(['european', 'us-gas']).optional(),
  money: z.boolean().optional(),
  mappings: z.record(name, textRecord).optional(),
  tables: z.record(name, lookupTableSchema).optional(),
  ...calendarKeys,
  calculation: calculationSchema.optional(),
  scripts: z.array(name).optional(),
  sources: z.record(name, source),
  matchers: z.array(matcher).min(1, 'must have a matcher'),
  alerts: z
    .strictObject({
      breakRateWarn: share.optional(),
      breakRateCritical: share.optional(),
      unmatchedExternalCritical: z.int().min(0).optional(),
      exceptionRateWarn: share.optional(),
      impactWarn: dollars.optional(),
    })
    .optional(),
});

/** A model as it is written. */
export type ModelJson = z.input<typeof modelSchema>;
export type Model = z.output<typeof modelSchema>;
export type SourceJson = z.output<typeof source>;
export type RuleJson = z.output<typeof postRule>;
export type MatcherJson = z.output<typeof matcher>;

/** A model with the text of its scripts: all that a run needs to be repeated. */
export interface ModelBundle {
  model: ModelJson;
  scripts: { name: string; text: string }[];
}
