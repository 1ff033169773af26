import { Place } from '../../base/place.ts';
import { inherited, mapOf } from './plan-sources.ts';
import type { Model } from './schema.ts';

/** The name of the mapping that a field is read through. A field without one is given an empty one of its own. */
export function mappingOfField(model: Model, source: string, field: string): string {
  const place = new Place(model.name);
  const json = place.find('field', field, mapOf(inherited(source, model, place).fields));
  if (json.mapping !== undefined) return json.mapping;
  let mapping = `${source} ${field}`;
  while (Object.hasOwn(model.mappings ?? {}, mapping)) mapping += '+';
  model.mappings = { ...model.mappings, [mapping]: {} };
  model.sources[source].fields = { ...model.sources[source].fields, [field]: { ...json, mapping } };
  return mapping;
}
