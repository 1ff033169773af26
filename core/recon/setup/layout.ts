import type { ReadOptions } from '../../read/fields/field.ts';
import { headerKey } from '../../read/rows/header.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { Place } from '../../base/place.ts';
import type { ModelJson } from '../../engine/models/schema.ts';
import { isFor } from './fit.ts';
import { given } from './glance.ts';
import { namePattern } from './names.ts';
import type { ColumnChoice } from './suggest.ts';

type LayoutJson = NonNullable<ModelJson['sources'][string]['layouts']>[number];

/** What the user said about how to read one file. */
export interface Correction {
  /** The file's name. */
  name: string;
  source: string;
  /** The layout that fitted the file before, if one did. */
  layout: string;
  columns: readonly ColumnChoice[];
  options: ReadOptions;
}

function layoutsOf(sources: ModelJson['sources'], name: string | undefined): LayoutJson[] {
  const source = name !== undefined && Object.hasOwn(sources, name) ? sources[name] : undefined;
  return source ? (source.layouts ?? layoutsOf(sources, source.like)) : [];
}

/** The base layout's fields with the choices that differ from what the source reads anyway. */
function changedFields(plan: Plan, { source, columns }: Correction, base: LayoutJson): LayoutJson['fields'] {
  const place = new Place(plan.name);
  const own = place.find('source', source, plan.sources).fields;
  const fields = new Map(Object.entries(base.fields ?? {}));
  for (const choice of columns) {
    const { name, headers = [name], constant, formula } = place.find('field', choice.field, own);
    const {
      column: _column,
      constant: _constant,
      formula: _formula,
      places: _places,
      ...rest
    } = fields.get(name) ?? {};
    const isUsual =
      'header' in choice
        ? (constant ?? formula) === undefined &&
          headers.length === 1 &&
          headerKey(headers[0]) === headerKey(choice.header)
        : constant === choice.constant;
    const chosen = 'header' in choice ? { column: choice.header } : { constant: choice.constant };
    fields.set(name, isUsual ? rest : { ...rest, ...chosen });
  }
  const changed = [...fields].filter(([, options]) => Object.keys(options).length > 0);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

export function unusedName(wanted: string, taken: readonly (string | undefined)[], separator = ' '): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted}${separator}${count}`;
  return name;
}

/** The model with a layout that reads a file, and others like it, as corrected. */
export function withLayout(model: ModelJson, plan: Plan, correction: Correction): ModelJson {
  const { name, source, options } = correction;
  const earlier = layoutsOf(model.sources, source);
  const named = earlier.filter((layout) => isFor(layout, name));
  const fitted = earlier.find((layout, index) => (layout.name ?? `layout ${index + 1}`) === correction.layout);
  const base = fitted ?? { ...named.at(-1), fields: undefined };
  const read = { ...base, ...given(options), fields: changedFields(plan, correction, base) };
  // Headers can tell a layout only if it has its own, and if the file can be opened without knowing the layout.
  const isKnownByHeaders =
    Object.values(read.fields ?? {}).some(({ column }) => column !== undefined) &&
    (read.encoding ?? read.sheet ?? read.records ?? read.decimal) === undefined;
  const file = base.file ?? (isKnownByHeaders ? undefined : namePattern(name));
  // The last layout for a name says how its files are opened, so a new way must be the only one.
  const isReplaced = (layout: LayoutJson): boolean =>
    layout === fitted ? layout.file === file : named.includes(layout) && Object.keys(given(options)).length > 0;
  const kept = earlier.filter((layout) => !isReplaced(layout));
  const title = unusedName(
    (fitted && isReplaced(fitted) && fitted.name) || namePattern(name),
    kept.map((layout) => layout.name),
  );
  const sources = Object.entries(model.sources).map(([key, json]) => {
    if (key === source) return [key, { ...json, layouts: [given({ ...read, name: title, file }), ...kept] }];
    // A source that is like this one would take the layout too.
    return [key, json.like === source ? { ...json, layouts: json.layouts ?? earlier } : json];
  });
  return { ...model, sources: Object.fromEntries(sources) as ModelJson['sources'] };
}
