import type { Place } from '../../base/place.ts';
import type { Layout } from '../../read/fields/field.ts';
import { namesIn } from '../formulas/expression.ts';
import { planLateFields } from '../formulas/fields.ts';
import type { Plan, SourcePlan } from './plan-types.ts';
import type { SourceJson } from './schema.ts';

export type FieldJson = NonNullable<SourceJson['fields']>[string];
type LayoutJson = NonNullable<SourceJson['layouts']>[number];

const changesIn = (layout?: LayoutJson): Map<string, Partial<FieldJson>> =>
  new Map(Object.entries(layout?.fields ?? {}));

/** A layout that says where a field comes from replaces whatever the source said of that. */
export function changed(base: FieldJson, change: Partial<FieldJson> = {}): FieldJson {
  const isMoved = (change.column ?? change.constant ?? change.formula) !== undefined;
  return { ...base, ...(isMoved && { column: undefined, constant: undefined, formula: undefined }), ...change };
}

/** `places` rounds nothing but a formula's result, so without one it would be ignored. */
export function checkPlaces(own: ReadonlyMap<string, FieldJson>, layouts: readonly LayoutJson[], place: Place): void {
  const fault = 'only a field with a formula has this.';
  for (const [name, base] of own) {
    const changes = layouts.map((layout) => changesIn(layout).get(name));
    const hasFormula = (change?: Partial<FieldJson>): boolean => changed(base, change).formula !== undefined;
    const idle = changes.findIndex((change) => change?.places !== undefined && !hasFormula(change));
    if (idle >= 0) place.at('layouts', idle, 'fields', name, 'places').refuse(fault);
    if (base.places !== undefined && !hasFormula() && !changes.some(hasFormula))
      place.at('fields', name, 'places').refuse(fault);
  }
}

/** `layouts` ends with the source's own fields. */
export function planFormulas(
  layouts: readonly Layout[],
  written: readonly LayoutJson[],
  tables: Plan['tables'],
  place: Place,
): SourcePlan['formulas'] {
  const planned = layouts.map((layout, index) => ({ layout, index })).reverse();
  const formulas = planned.flatMap(({ layout, index }) => {
    const changes = changesIn(written.at(index));
    const late = planLateFields(layout.fields, tables, (field) =>
      (changes.has(field) ? place.at('layouts', index) : place).at('fields', field),
    );
    // With no file name or header of its own to be known by, a layout is known by what its formulas read.
    if (layout.file === undefined && !changes.values().some(({ column }) => column)) {
      const read = late.flatMap(({ field, expression }) =>
        expression && changes.get(field.name)?.formula !== undefined ? namesIn(expression) : [],
      );
      for (const field of layout.fields)
        if (read.includes(field.name) && changes.get(field.name)?.optional === undefined) field.mayBeAbsent = false;
    }
    return late.length > 0 ? [[layout.name, late] as const] : [];
  });
  // A row's layout, and so its formulas, are found by name.
  if (formulas.length > 0) place.at('layouts').refuseRepeats('layouts', layouts);
  return new Map(formulas);
}
