import type { Place } from '../../base/place.ts';
import type { FieldType } from '../../base/tables/column.ts';
import { isLate, type Field } from '../../read/fields/field.ts';
import { asText, planFormula, type Vocabulary } from './check.ts';
import { partsOf, VALUE_TYPES, type Expression, type ValueType } from './expression.ts';

/** A field that is filled after its file is read. Without an expression, it is an hour `of` a formula's date. */
export interface LateField {
  field: Field;
  expression?: Expression;
}

/** What a formula needs to know of a source. */
export interface FormulaSource {
  fields: ReadonlyMap<string, Field>;
  /** By the name of each layout that has a formula. Each field comes after those that it needs. */
  formulas: ReadonlyMap<string, readonly LateField[]>;
}

/** What a formula may give for a field of each type, besides text, which is read as a cell. Text takes anything. */
const RESULTS: Partial<Record<FieldType, ValueType>> = {
  decimal: 'number',
  hour: 'number',
  date: 'date',
  contract: 'contract',
};

function planExpression(formula: string, { type }: Field, vocabulary: Vocabulary, place: Place): Expression {
  const own = RESULTS[type];
  const expression = planFormula(formula, vocabulary, place, own && [own, 'text']);
  return own && type !== 'hour' ? expression : asText(expression);
}

/** The fields that one needs first, each with where its formula names it. */
function needsOf({ field, expression }: LateField): { name: string; at?: number }[] {
  const named = expression ? partsOf(expression).filter((part) => part.kind === 'name') : [];
  return field.of === undefined ? named : [...named, { name: field.of }];
}

/** Checks a layout's formulas and puts them in the order of their needs. `placeOf` gives where one is written. */
export function planLateFields(
  fields: readonly Field[],
  tables: Vocabulary['tables'],
  placeOf: (field: string) => Place,
): LateField[] {
  const vocabulary = { names: new Map(fields.map(({ name, type }) => [name, VALUE_TYPES[type]])), tables };
  const late = new Map<string, LateField>();
  for (const field of fields.filter((one) => isLate(one, fields))) {
    const { name, formula } = field;
    const expression =
      formula === undefined ? undefined : planExpression(formula, field, vocabulary, placeOf(name).at('formula'));
    late.set(name, { field, expression });
  }
  const ordered = new Set<LateField>();
  const visit = (one: LateField, path: readonly string[]): void => {
    if (ordered.has(one)) return;
    const { name: own } = one.field;
    const onward = [...path, own];
    for (const { name, at } of needsOf(one)) {
      if (onward.includes(name)) {
        const circle = [own, ...onward.slice(onward.indexOf(name))].join(' needs ');
        placeOf(own)
          .at(at === undefined ? 'of' : 'formula')
          .refuse(
            `${at === undefined ? '' : `at character ${at + 1}, `}this goes in a circle: ${circle}.`,
            'Read one of these fields from a column, or work it out from others.',
          );
      }
      const needed = late.get(name);
      if (needed) visit(needed, onward);
    }
    ordered.add(one);
  };
  for (const one of late.values()) visit(one, []);
  return [...ordered];
}
