import { cellText } from '../../base/tables/column.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { planFormula } from '../../engine/formulas/check.ts';
import { rowScope } from '../../engine/formulas/columns.ts';
import { compile } from '../../engine/formulas/compile.ts';
import { namesIn, VALUE_TYPES, type Expression, type ValueType } from '../../engine/formulas/expression.ts';
import { spell } from '../../engine/formulas/operations.ts';
import { Lack, type Value } from '../../engine/formulas/value.ts';
import type { SourcePlan } from '../../engine/models/plan-types.ts';
import { placeOf } from '../../read/fields/load.ts';
import type { SampleGround } from './sample-ground.ts';
import type { FormulaSite, Sampled, SampleRow } from './sample-types.ts';

const MOST_ROWS_TRIED = 1000;

export const outcomeOf = (value: Value, type: ValueType): Pick<SampleRow, 'value' | 'reason'> =>
  value instanceof Lack ? { value: '', reason: value.cause } : { value: value === null ? '' : spell(value, type) };

/** Rows that were read without a fault, from all through the source's files or those of one layout. */
async function spreadRows(
  ground: SampleGround,
  source: SourcePlan,
  fits: (layout: string) => boolean,
): Promise<Table[]> {
  const parts = (await ground.parts(source)).filter(({ table }) => fits(table.origins.at(0)?.layout ?? ''));
  const step = Math.ceil(parts.reduce((rows, { table }) => rows + table.rowCount, 0) / MOST_ROWS_TRIED);
  return parts.map((part) =>
    ground.completed(source, part, (row) => row % step === 0 && part.table.faults.codes[row] === 0),
  );
}

function sampledRows(
  source: SourcePlan,
  expression: Expression,
  tables: readonly Table[],
  resultsIn: (table: Table) => (row: number) => Pick<SampleRow, 'value' | 'reason'>,
): Omit<Sampled, 'isNumber'> {
  const names = namesIn(expression);
  return {
    names: names.map((name) => ({ name, isNumber: source.fields.get(name)?.type === 'decimal' })),
    rows: tables.flatMap((table) => {
      const resultOf = resultsIn(table);
      return Array.from(table.lines, (_, row) => ({
        place: placeOf(table, row),
        cells: names.map((name) => cellText(columnOf(table, name), row)),
        ...resultOf(row),
      }));
    }),
  };
}

/** A field as a run would fill it: rounded, read as its type, and checked. Its formula is the draft's own. */
export async function sampleField(
  ground: SampleGround,
  { sources: [name], field, layout }: Extract<FormulaSite, { kind: 'field' }>,
): Promise<Sampled> {
  const source = ground.source(name);
  const lateIn = (of: string) => source.formulas.get(of)?.find((late) => late.field.name === field);
  const own = lateIn(source.layouts.at(layout ?? -1)?.name ?? '');
  if (!own?.expression) return { names: [], isNumber: false, rows: [] };
  const tables = await spreadRows(ground, source, (of) => lateIn(of)?.field.formula === own.field.formula);
  const resultsIn = (table: Table) => (row: number) => {
    const value = cellText(columnOf(table, field), row);
    return { value, reason: (value === '' && cellText(table.faults, row).replace(`${field}: `, '')) || undefined };
  };
  return { ...sampledRows(source, own.expression, tables, resultsIn), isNumber: own.field.type === 'decimal' };
}

/** A calculation's test, node or key. */
export async function sampleRow(
  ground: SampleGround,
  { sources, isTest }: Extract<FormulaSite, { kind: 'row' }>,
  formula: string,
): Promise<Sampled> {
  const { environment, root } = ground;
  const all = [...new Set(sources)].map(async (name): Promise<Sampled> => {
    const source = ground.source(name);
    const names = new Map(Array.from(source.fields, ([field, { type }]) => [field, VALUE_TYPES[type]]));
    const expression = planFormula(
      formula,
      { names, tables: environment.tables },
      root.at('formula'),
      isTest ? ['logical'] : undefined,
    );
    const resultsIn = (table: Table) => {
      const cursor = { row: 0, start: 0, seconds: 0 };
      const evaluate = compile(expression, rowScope(table, environment, cursor));
      return (row: number) => {
        cursor.row = row;
        return outcomeOf(evaluate(), expression.type);
      };
    };
    return {
      ...sampledRows(source, expression, await spreadRows(ground, source, () => true), resultsIn),
      isNumber: false,
    };
  });
  const sampled = await Promise.all(all);
  return { names: sampled.at(0)?.names ?? [], isNumber: false, rows: sampled.flatMap(({ rows }) => rows) };
}
