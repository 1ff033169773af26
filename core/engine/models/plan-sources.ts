import type { Field, Layout } from '../../read/fields/field.ts';
import { messageOf, quoted } from '../../base/problem.ts';
import { PROFILE_SOURCES } from '../../read/profiles/catalogue.ts';
import type { Place } from '../../base/place.ts';
import { businessHolidays } from '../calendars/calendars.ts';
import { changed, checkPlaces, planFormulas, type FieldJson } from './plan-formulas.ts';
import type { Plan, SourcePlan } from './plan-types.ts';
import type { Model, SourceJson } from './schema.ts';
import type { FieldType } from '../../base/tables/column.ts';

export const mapOf = <T>(record: Readonly<Record<string, T>> = {}): Map<string, T> => new Map(Object.entries(record));

export function typedField(
  fields: ReadonlyMap<string, Field>,
  name: string,
  types: readonly FieldType[] | undefined,
  place: Place,
): Field {
  const field = place.find('field', name, fields);
  if (types && !types.includes(field.type)) {
    place.refuse(`this needs a field of type ${types.join(' or ')}, and ${quoted(name)} is of type ${field.type}.`);
  }
  return field;
}

const OPTION_TYPES = {
  mapping: ['code', 'text'],
  factor: ['decimal'],
  places: ['decimal'],
  of: ['hour', 'contract'],
  count: ['hour'],
  instant: ['date', 'hour'],
  utc: ['date', 'hour'],
};

/** `needsColumn` is set only for a field that is compared. */
function planField(name: string, json: FieldJson, needsColumn: boolean | undefined, model: Model, place: Place): Field {
  for (const [option, types] of Object.entries(OPTION_TYPES)) {
    if (Reflect.get(json, option) !== undefined && !types.includes(json.type))
      place.at(option).refuse(`only a field of type ${types.join(' or ')} has this.`);
  }
  if (json.formula !== undefined && (json.column ?? json.constant) !== undefined)
    place.at('formula').refuse('a field with a formula has no "column" or "constant".', 'Keep one of them.');
  if (json.count === 'clock' && json.of === undefined)
    place.at('count').refuse('clock labels need "of", the date that they are on.');
  if (Number(json.factor) === 0) place.at('factor').refuse('must not be zero, which would make all values equal.');
  try {
    RegExp(json.pattern ?? '');
  } catch (error) {
    place.at('pattern').refuse(`${messageOf(error)}.`);
  }
  const { column, optional = false, mapping, ...rest } = json;
  return {
    ...rest,
    name,
    headers: column,
    ...(json.type === 'contract' && model.seasons && { seasons: model.seasons }),
    ...(json.type === 'contract' && json.of !== undefined && { holidays: businessHolidays(model) }),
    mayBeAbsent: optional && !needsColumn,
    mayBeBlank: optional || needsColumn !== undefined,
    mapping: mapping === undefined ? undefined : place.at('mapping').find('mapping', mapping, mapOf(model.mappings)),
  };
}

/** A source with all that it copies through `like`. */
export function inherited(name: string, model: Model, place: Place, seen: readonly string[] = []): SourceJson {
  const own = place.find(
    'source or profile',
    name,
    new Map<string, SourceJson>([...PROFILE_SOURCES, ...mapOf(model.sources)]),
  );
  if (own.like === undefined) return own;
  if (seen.includes(name)) place.refuse(`the source ${quoted(name)} is like itself.`);
  const base = inherited(own.like, model, place, [...seen, name]);
  return { ...base, ...own, fields: { ...base.fields, ...own.fields } };
}

/** `compared` names the fields that a comparison uses, which may be blank, and says which need their columns. */
export function planSource(
  name: string,
  compared: ReadonlyMap<string, boolean>,
  model: Model,
  tables: Plan['tables'],
  root: Place,
): SourcePlan {
  const place = root.at('sources', name);
  const {
    id,
    version,
    day,
    cumulative = false,
    layouts = [],
    fields: written,
    ...options
  } = inherited(name, model, place.at('like'));
  const own = mapOf(written);
  if (own.size === 0) place.refuse('a source needs fields.');

  const planFields = (changes: ReadonlyMap<string, Partial<FieldJson>>, at: Place): Map<string, Field> => {
    for (const [field, { type }] of changes) {
      const base = at.at('fields').find('field', field, own);
      if (type !== undefined && type !== base.type)
        at.at('fields', field, 'type').refuse("a layout cannot change a field's type.");
    }
    const fields = new Map<string, Field>();
    for (const [field, base] of own) {
      const change = changes.get(field);
      const json = changed(base, change);
      const planned = planField(field, json, compared.get(field), model, at.at('fields', field));
      // A layout is known by the headers that it names, so they must be there.
      fields.set(field, change?.column && change.optional === undefined ? { ...planned, mayBeAbsent: false } : planned);
    }
    for (const field of fields.values()) {
      if (field.of !== undefined) typedField(fields, field.of, ['date'], at.at('fields', field.name, 'of'));
    }
    return fields;
  };

  const fields = planFields(new Map(), place);
  if (id !== undefined) typedField(fields, id, undefined, place.at('id'));
  if (version !== undefined) typedField(fields, version, ['decimal', 'date'], place.at('version'));
  if (version !== undefined && id === undefined) place.at('version').refuse('versions need an "id" to be versions of.');
  if (day !== undefined) typedField(fields, day, ['date'], place.at('day'));
  const others = layouts.map((layout, index): Layout => ({
    ...options,
    ...layout,
    version,
    name: layout.name ?? `layout ${index + 1}`,
    fields: [...planFields(mapOf(layout.fields), place.at('layouts', index)).values()],
  }));
  const all = [...others, { ...options, name: '', version, fields: [...fields.values()] }];
  checkPlaces(own, layouts, place);
  return {
    name,
    formerly: model.sources[name].formerly,
    fields,
    layouts: all,
    formulas: planFormulas(all, layouts, tables, place),
    id,
    version,
    day,
    cumulative,
  };
}
