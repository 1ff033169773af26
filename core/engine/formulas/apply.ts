import { LIMITS } from '../../base/limits.ts';
import { ADVICE, quoted } from '../../base/problem.ts';
import { BLANK, type Column, type IntegerColumn, type TextColumn } from '../../base/tables/column.ts';
import { textsOf, type Table } from '../../base/tables/table.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import { Fraction } from '../../base/values/fraction.ts';
import { readNumber, type DecimalMark } from '../../base/values/number-text.ts';
import { Zone } from '../../base/values/zone.ts';
import type { Field, ReadOptions } from '../../read/fields/field.ts';
import type { FileContext } from '../../read/fields/file-context.ts';
import { LateCells } from '../../read/fields/late-cells.ts';
import type { Typed } from '../../read/fields/type-table.ts';
import { rowScope } from './columns.ts';
import { compile, type Environment } from './compile.ts';
import type { Expression } from './expression.ts';
import type { FormulaSource } from './fields.ts';
import { RoundedColumn } from './rounded-column.ts';
import { DEFAULT_PLACES, Lack, type Known } from './value.ts';

/** A formula's value in a row. A lack is noted as the row's fault, and then is a blank. */
type Results = (row: number) => Known | null;

function decimalsOf(results: Results, field: Field, context: FileContext, mark: DecimalMark): Column {
  const column = new RoundedColumn(context.rowCount, field.places ?? DEFAULT_PLACES);
  const factor = field.factor === undefined ? undefined : Fraction.ofText(field.factor);
  const put = (row: number, value: Fraction): void => {
    if (!column.set(row, factor ? value.times(factor) : value))
      context.lack(row, field, `the result has more than ${LIMITS.digits} digits`);
  };
  let doubt: string | undefined;
  let isMarkKnown = context.options.decimal !== undefined;
  for (let row = 0; row < context.rowCount; row++) {
    const value = results(row);
    if (value instanceof Fraction) put(row, value);
    else if (typeof value !== 'string' || value.trim() === '') context.blank(row, field);
    else {
      const { [mark]: plain, [mark === '.' ? ',' : '.']: other } = readNumber(value);
      if (plain === undefined) context.fault(row, field, value, 'is not a number');
      else put(row, Fraction.ofText(plain));
      isMarkKnown ||= plain !== undefined && other === undefined;
      if (plain !== undefined && other !== undefined && plain !== other && !value.includes(mark))
        doubt ??= `${field.name} ${quoted(value.trim())} on line ${context.lines[row]} is read as ${plain}, and could mean ${other}.`;
    }
  }
  if (doubt && !isMarkKnown) context.warn(`${doubt} ${ADVICE.decimalMark}`);
  return column.finish();
}

function integersFrom(results: Results, kind: IntegerColumn['kind'], field: Field, context: FileContext): Column {
  const values = new Int32Array(context.rowCount);
  for (let row = 0; row < values.length; row++)
    if ((values[row] = (results(row) as number | null) ?? BLANK) === BLANK) context.blank(row, field);
  return { kind, values };
}

function textsFrom(results: Results, rowCount: number): TextColumn {
  const texts = new TextBuilder(rowCount);
  for (let row = 0; row < rowCount; row++) texts.add((results(row) as string | null) ?? '');
  return texts.finish();
}

function workedOut(
  field: Field,
  formula: Expression,
  cells: LateCells,
  around: Environment,
  mark: DecimalMark,
): Column {
  const { context } = cells;
  const cursor = { row: 0, start: 0, seconds: 0 };
  const evaluate = compile(formula, rowScope(cells, around, cursor));
  const results: Results = (row) => {
    cursor.row = row;
    const value = evaluate();
    if (!(value instanceof Lack)) return value;
    context.lack(row, field, value.cause);
    return null;
  };
  const { type } = formula;
  if (field.type === 'decimal') return decimalsOf(results, field, context, mark);
  if (type === 'date' || type === 'contract') return integersFrom(results, type, field, context);
  return cells.read(field, textsFrom(results, context.rowCount));
}

/**
 * Fills a source's formula fields in a table whose rows are all of one layout, as a file's or a calculation's are.
 * A row whose formula lacks something becomes invalid. `stated` are the options given for the file.
 */
export function withFormulas(
  table: Table,
  source: FormulaSource,
  environment: Environment,
  timezone: string,
  stated: ReadOptions = {},
): Typed {
  const { layout = '', decimalMark = '.' } = table.origins.at(0) ?? {};
  const late = source.formulas.get(layout);
  if (!late) return { table, warnings: [] };
  const cells = new LateCells(table, new Zone(timezone), stated);
  for (const { field, expression } of late) {
    if (expression) cells.add(field, workedOut(field, expression, cells, environment, decimalMark));
    else if (table.columns.get(field.name)?.kind === 'text')
      cells.add(field, cells.read(field, textsOf(table, field.name)));
    else if (!table.columns.has(field.name)) cells.add(field, cells.hoursOfDate(field));
  }
  return cells.finish([...source.fields.values()]);
}
