import { readsColumn, type Field } from '../../read/fields/field.ts';
import { headerKey } from '../../read/rows/header.ts';
import { refuse } from '../../base/problem.ts';
import { fitsPattern, runawayPattern } from '../../base/values/pattern.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { shareOf, type SeenColumn } from './columns.ts';
import { likeness, oneToOne } from './names.ts';

/** Where a field's values come from: a column, or one text for every row. An empty text leaves the field blank. */
export type ColumnChoice = { field: string; header: string } | { field: string; constant: string };

const SURE_ENOUGH = 0.5;

export const isNeeded = (field: Field): boolean => !field.mayBeAbsent && readsColumn(field);

/** The share of a column's values that the field's `pattern` or `values` allow; undefined if it has neither. */
export function allowedShare({ name, pattern, values, mapping }: Field, column: SeenColumn): number | undefined {
  const cells = [...column.values.keys()].map((row) => canonicalCode(column.written(row))).filter(Boolean);
  if ((pattern === undefined && !values) || mapping || cells.length === 0) return undefined;
  const [shape, allowed] = [new RegExp(pattern ?? '', 'i'), values?.map(canonicalCode)];
  const fits = fitsPattern(
    shape,
    cells.length,
    (index) => cells[index],
    (index) => refuse(runawayPattern(name, shape, cells[index])),
  );
  return shareOf([...cells.keys()], (index) => fits[index] === 1 && (allowed?.includes(cells[index]) ?? true));
}

function scoreOf(field: Field, column: SeenColumn): number {
  const accepted = field.headers ?? [field.name];
  if (accepted.some((header) => headerKey(header) === headerKey(column.header))) return 2;
  const byName = Math.max(...[field.name, ...accepted].map((header) => likeness(header, column.header)));
  const isText = field.type === 'text' || field.type === 'code';
  if (column.values.every((value) => value === '')) return byName - 0.2;
  if (isText) return byName + ((allowedShare(field, column) ?? 0.5) - 0.5) * 0.2 - (column.type === 'code' ? 0 : 0.3);
  if (column.type !== field.type) return field.type === 'hour' && column.type === 'decimal' ? byName - 0.1 : 0;
  // A file has many columns of numbers, but few of dates or contracts.
  return byName + (field.type === 'decimal' || !isNeeded(field) ? 0 : SURE_ENOUGH);
}

/** The column that each field most likely comes from, by headers and by what the cells hold. */
export function suggestColumns(fields: readonly Field[], columns: readonly SeenColumn[]): ColumnChoice[] {
  const pairs = fields
    .filter(readsColumn)
    .flatMap((ours) => columns.map((theirs) => ({ ours, theirs, score: scoreOf(ours, theirs) })))
    .filter(({ score }) => score >= SURE_ENOUGH);
  return oneToOne(pairs).map(({ ours, theirs }) => ({ field: ours.name, header: theirs.header }));
}
