import { LIMITS } from '../../base/limits.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { cellText, isBlank } from '../../base/tables/column.ts';
import { columnOf, originName, tableOfRows, type Origin, type Table } from '../../base/tables/table.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { Zone } from '../../base/values/zone.ts';
import type { Field } from '../../read/fields/field.ts';
import { LateCells } from '../../read/fields/late-cells.ts';
import type { Expression } from '../formulas/expression.ts';
import type { Prices } from '../formulas/prices.ts';
import { DEFAULT_PLACES, Lack } from '../formulas/value.ts';
import type { Plan } from '../models/plan-types.ts';
import { evaluate, spelled, valueOfCell, type PlainScope } from './evaluate.ts';
import type { PlainKnown } from './functions.ts';
import { ratioOf, ratioText, times } from './ratio.ts';

/** A decimal field's cell, or undefined if the value can be none. */
function decimalCell(value: PlainKnown, { factor = '1', places }: Field, { decimalMark }: Origin): string | undefined {
  if (typeof value === 'string' && value.trim() === '') return '';
  const written = typeof value === 'object' ? undefined : readNumber(spelled(value))[decimalMark];
  const number = typeof value === 'object' ? value : written && ratioOf(written);
  const text = number && ratioText(times(number, ratioOf(factor)), places ?? DEFAULT_PLACES);
  return text && (text.replace(/^-?0\./, '').match(/\d/g) ?? []).length <= LIMITS.digits ? text : undefined;
}

/** Where one file's stored cells of a field are not what its formula gives from the rest of each stored row. */
function differenceIn(table: Table, field: Field, formula: Expression, plan: Plan, prices: Prices): string | undefined {
  const [origin] = table.origins;
  let row = 0;
  const valueOf: PlainScope['valueOf'] = (name, type) => valueOfCell(cellText(columnOf(table, name), row), type);
  const scope = { tables: plan.tables, calendars: plan.calendars, prices, valueOf };
  const texts: (string | undefined)[] = [];
  for (; row < table.rowCount; row++) {
    const value = evaluate(formula, scope);
    if (value === null || value instanceof Lack) texts.push(value ? undefined : '');
    else texts.push(field.type === 'decimal' ? decimalCell(value, field, origin) : spelled(value));
  }
  const isCanonical = field.type === 'decimal' || formula.type !== 'text';
  const written = textColumn(texts.map((text) => text ?? ''));
  const due = isCanonical ? written : new LateCells(table, new Zone(plan.timezone)).read(field, written);
  const stored = columnOf(table, field.name);
  for (const [at, text] of texts.entries()) {
    const place = (): string => `${field.name} of ${originName(origin)}:${table.lines[at]}`;
    const [found, wanted] = [cellText(stored, at), cellText(due, at)];
    if (found !== wanted) return `the stored ${place()} is "${found}", but its formula gives "${wanted}"`;
    const isInvalid = text === undefined || (wanted === '' && !field.mayBeBlank);
    if (isInvalid && isBlank(table.faults, at)) return `the ${place()} has no value, but the row is stored as valid`;
  }
  return undefined;
}

/** Works out every stored formula field again, and gives the first difference in each. */
export function checkFormulas(plan: Plan, tables: ReadonlyMap<string, Table>, prices: Prices): string[] {
  return [...tables].flatMap(([source, table]) =>
    table.origins.flatMap((origin, index) => {
      const late = plan.sources.get(source)?.formulas.get(origin.layout);
      if (!late) return [];
      const rows = indexesWhere(table.rowCount, (row) => table.originOf[row] === index);
      const own = { ...tableOfRows(table, rows), origins: [origin] };
      return late.flatMap(({ field, expression }) => {
        const difference = expression && differenceIn(own, field, expression, plan, prices);
        return difference ? [`${source}: ${difference}.`] : [];
      });
    }),
  );
}
