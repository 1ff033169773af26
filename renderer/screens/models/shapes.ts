import type { ModelJson } from '../../../core/engine/models/schema.ts';
import type { ProfileSummary } from '../../../core/read/profiles/summaries.ts';

/** The pieces of a model as it is written. */
export type Source = ModelJson['sources'][string];
export type FieldSpec = NonNullable<Source['fields']>[string];
export type Layout = NonNullable<Source['layouts']>[number];
export type Matcher = ModelJson['matchers'][number];
export type Pass = Matcher['passes'][number];
export type Rule = NonNullable<Matcher['post']>[number];
export type Comparison = NonNullable<Matcher['compare']>[number];
export type ModelTable = NonNullable<ModelJson['tables']>[string];
export type TableRow = ModelTable['rows'][number];
export type Calculation = NonNullable<ModelJson['calculation']>;

export type Fields = ReadonlyMap<string, FieldSpec>;

/** What a matcher's rules may name. */
export interface Vocabulary {
  sources: Record<'master' | 'matcher', string>;
  fields: Record<'master' | 'matcher', Fields>;
  mappings: string[];
  /** Custom functions, each with its category. */
  functions: (readonly [name: string, category: string])[];
}

/** A source's fields, with those that it copies through `like`. */
export function fieldsOf(model: ModelJson, profiles: readonly ProfileSummary[], name: string | undefined): Fields {
  const sources = new Map<string | undefined, Source>([
    ...profiles.map((profile) => [profile.name, profile.source] as const),
    ...Object.entries(model.sources),
  ]);
  const line: Source[] = [];
  for (let source = sources.get(name); source && !line.includes(source); source = sources.get(source.like)) {
    line.unshift(source);
  }
  return new Map(line.flatMap(({ fields = {} }) => Object.entries(fields)));
}

export const namesOfType = (fields: Fields, ...types: FieldSpec['type'][]): string[] =>
  [...fields].filter(([, { type }]) => types.includes(type)).map(([name]) => name);

const OPTION_TYPES = new Map<string, FieldSpec['type'][]>([
  ['mapping', ['code', 'text']],
  ['factor', ['decimal']],
  ['places', ['decimal']],
  ['of', ['hour', 'contract']],
  ['count', ['hour']],
  ['instant', ['date', 'hour']],
  ['utc', ['date', 'hour']],
]);

export const takesOption = (type: FieldSpec['type'] | undefined, option: string): boolean =>
  OPTION_TYPES.get(option)?.some((one) => one === type) ?? true;

/** A field of another type, and the options that this type cannot have. `spare` are those of an earlier change. */
export function retyped(
  field: Partial<FieldSpec>,
  spare: Partial<FieldSpec>,
  type: FieldSpec['type'] | undefined,
): [field: Partial<FieldSpec>, spare: Partial<FieldSpec>] {
  const options = Object.entries({ ...spare, ...field, type });
  const those = (isTaken: boolean): Partial<FieldSpec> =>
    Object.fromEntries(options.filter(([option]) => takesOption(type, option) === isTaken));
  return [those(true), those(false)];
}

/** What a LOOKUP takes after the table's name. */
export const lookupArguments = ({ keys = [], lasts, rows }: ModelTable): string[] =>
  lasts || rows.some(({ from, to }) => from || to) ? [...keys, 'date'] : keys;

export const firstPass = (field = ''): Pass => ({ rules: [{ function: 'exact_match', master: [field] }] });

export const emptyModel = (name: string): ModelJson => ({
  name,
  master: 'ours',
  sources: { ours: { fields: { id: { type: 'code' } } }, theirs: { like: 'ours' } },
  matchers: [{ source: 'theirs', passes: [firstPass('id')] }],
});
