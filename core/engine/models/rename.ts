import { PROFILE_SOURCES } from '../../read/profiles/catalogue.ts';
import { Place } from '../../base/place.ts';
import { mapOf } from './plan-sources.ts';
import { renameSourceInCalculation } from './rename-calculation.ts';
import { renameField } from './rename-field.ts';
import { rekeyed, refuseTaken, rulesOf, withFormer, type Renaming } from './renaming.ts';
import type { ModelJson } from './schema.ts';

export type Nameable = { kind: 'field'; source: string } | { kind: 'source' } | { kind: 'mapping' };

function renameMapping(model: ModelJson, renaming: Renaming): void {
  const { from, to } = renaming;
  const { mappings = {}, sources, matchers } = model;
  new Place(model.name).find('mapping', from, mapOf(mappings));
  refuseTaken(
    'mapping',
    Object.keys(mappings).map((name) => [name, {}]),
    renaming,
  );
  const named = (name: string): string => (name === from ? to : name);
  const fields = Object.values(sources)
    .flatMap((source) => [source, ...(source.layouts ?? [])])
    .flatMap((holder) => Object.values(holder.fields ?? {}));
  for (const user of [...fields, ...matchers.flatMap(rulesOf)]) user.mapping &&= named(user.mapping);
  model.mappings = rekeyed(mappings, named);
}

function renameSource(model: ModelJson, renaming: Renaming): void {
  const { from, to, hasRuns } = renaming;
  const source = new Place(model.name).find('source', from, mapOf(model.sources));
  refuseTaken('source', Object.entries(model.sources), renaming);
  const copied = Object.values(model.sources).map(({ like }) => like);
  refuseTaken(
    'profile',
    [...PROFILE_SOURCES.keys()].filter((name) => copied.includes(name)).map((name) => [name, {}]),
    renaming,
  );
  const named = (name: string): string => (name === from ? to : name);
  withFormer(source, renaming);
  for (const one of Object.values(model.sources)) one.like &&= named(one.like);
  for (const matcher of model.matchers) {
    // A matcher goes by its source's name, and its breaks' ids are made from that.
    if (hasRuns && matcher.source === from) matcher.name ??= from;
    matcher.source = named(matcher.source);
  }
  renameSourceInCalculation(model, named);
  model.master = named(model.master);
  model.sources = rekeyed(model.sources, named);
}

/** The model with one thing renamed, and every reference following. It matches the same files in the same way. */
export function renamed(original: ModelJson, what: Nameable, renaming: Renaming): ModelJson {
  const model = structuredClone(original);
  if (renaming.from === renaming.to) return model;
  if (what.kind === 'field') renameField(model, what.source, renaming);
  else (what.kind === 'source' ? renameSource : renameMapping)(model, renaming);
  return model;
}
