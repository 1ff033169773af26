import { quoted } from '../../base/problem.ts';
import { PROFILE_SOURCES } from '../../read/profiles/catalogue.ts';
import type { Side } from './plan-types.ts';
import { BUILT_IN_FUNCTIONS } from './plan-rules.ts';
import { renameFieldInCalculation } from './rename-calculation.ts';
import {
  cannotRename,
  inFormula,
  rekeyed,
  refuseTaken,
  rulesOf,
  withFormer,
  type Matcher,
  type Renaming,
  type Rule,
  type Source,
} from './renaming.ts';
import type { ModelJson } from './schema.ts';
import { GRAIN_FIELDS } from '../grain/plan.ts';

/** What a field of each side is to be called. */
type Names = Record<Side, (field: string) => string>;

/** A source, then each that it copies. */
function lineOf({ sources }: ModelJson, name: string): Source[] {
  const known = new Map<string | undefined, Source>([...PROFILE_SOURCES, ...Object.entries(sources)]);
  const line: Source[] = [];
  for (let one = known.get(name); one && !line.includes(one); one = known.get(one.like)) line.push(one);
  return line;
}

const definers = (model: ModelJson, source: string, field: string): Source[] =>
  lineOf(model, source).filter(({ fields = {} }) => Object.hasOwn(fields, field));

function renameInSource(source: Source, renaming: Renaming): void {
  const { from, to } = renaming;
  const named = (field: string): string => (field === from ? to : field);
  const own = Object.entries(source.fields ?? {}).find(([name]) => name === from)?.[1];
  if (own) {
    // A field's name is also its header, and the files have not changed.
    if ((own.constant ?? own.formula) === undefined) own.column ??= from;
    withFormer(own, renaming);
  }
  for (const key of ['id', 'version', 'day'] as const) source[key] &&= named(source[key]);
  for (const holder of [source, ...(source.layouts ?? [])]) {
    holder.fields &&= rekeyed(holder.fields, named);
    for (const field of Object.values(holder.fields ?? {})) {
      field.of &&= named(field.of);
      field.formula &&= inFormula(field.formula, renaming);
    }
  }
}

const inFilter = (text: string, named: Names[Side]): string =>
  text.replace(/^[^=]*(?==)/, (field) => named(field.trim()));

function renameInRule(rule: Rule, isPre: boolean, names: Names): void {
  const [master, matcher] = [rule.master, rule.matcher ?? (isPre ? undefined : rule.master)].map(
    (fields, at) => fields && [fields].flat().map(at === 0 ? names.master : names.matcher),
  );
  const stillDefaults = !isPre && rule.matcher === undefined && JSON.stringify(master) === JSON.stringify(matcher);
  Object.assign(rule, { master, matcher: stillDefaults ? undefined : matcher });
  if (typeof rule.value !== 'string') return;
  if (BUILT_IN_FUNCTIONS.pre.includes(rule.function))
    rule.value = inFilter(rule.value, rule.function === 'filter_master_data' ? names.master : names.matcher);
  if (rule.function === 'stripDates') {
    const [ours, theirs = ours] = rule.value.split('=').map((field) => field.trim());
    rule.value = [...new Set([names.master(ours), names.matcher(theirs)])].join('=');
  }
}

function renameInGrain(grain: NonNullable<Matcher['grain']>, names: Names): void {
  for (const [key, [sides]] of Object.entries(GRAIN_FIELDS)) {
    const named = (field: string): string => {
      const [first, ...others] = sides.map((side) => names[side](field));
      if (others.some((other) => other !== first))
        cannotRename(
          `The matcher's grain needs ${quoted(field)} to have one name on both sides.`,
          'Change its header instead.',
        );
      return first;
    };
    const written = grain[key as keyof typeof GRAIN_FIELDS];
    if (written) Object.assign(grain, { [key]: Array.isArray(written) ? written.map(named) : named(written) });
  }
}

function renameInMatcher(matcher: Matcher, names: Names, partySide: Side): void {
  for (const rule of rulesOf(matcher)) renameInRule(rule, matcher.pre?.includes(rule) ?? false, names);
  for (const one of matcher.compare ?? []) {
    const theirs = names.matcher(one.matcher ?? one.master);
    one.master = names.master(one.master);
    if (one.matcher !== undefined || theirs !== one.master) one.matcher = theirs;
    one.toleranceFor &&= rekeyed(one.toleranceFor, (filter) => inFilter(filter, names.master));
  }
  if (matcher.grain) renameInGrain(matcher.grain, names);
  matcher.counterparty &&= names[partySide](matcher.counterparty);
}

/** Renames a field in its source, and in every source that shares it through `like`. */
export function renameField(model: ModelJson, source: string, renaming: Renaming): void {
  const { from, to } = renaming;
  const root = definers(model, source, from).at(-1);
  if (!root || !Object.values(model.sources).includes(root))
    cannotRename(`${quoted(from)} is not a field of the model's own.`, "A profile's fields keep their names.");
  if (to.includes('=')) cannotRename('A filter could not name a field with "=" in it.', 'Choose another name.');
  const family = Object.keys(model.sources).filter((name) => definers(model, name, from).at(-1) === root);
  const fields = family.flatMap((name) => lineOf(model, name)).flatMap((one) => Object.entries(one.fields ?? {}));
  refuseTaken('field', fields, renaming);

  const namesIn =
    (name: string): Names[Side] =>
    (field) =>
      field === from && family.includes(name) ? to : field;
  for (const matcher of model.matchers) {
    const partySide = definers(model, model.master, matcher.counterparty ?? '').length > 0 ? 'master' : 'matcher';
    renameInMatcher(matcher, { master: namesIn(model.master), matcher: namesIn(matcher.source) }, partySide);
  }
  renameFieldInCalculation(model, family, renaming);
  for (const name of family) renameInSource(model.sources[name], renaming);
}
