import { blankColumn, BLANK, type Column } from '../../base/tables/column.ts';
import { numbersFromTexts } from '../../base/tables/numbers.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import type { Field } from '../../read/fields/field.ts';
import { DEFAULT_PLACES } from '../formulas/value.ts';
import { monthStart } from '../grain/lines.ts';
import type { Calculation } from './plan-types.ts';
import type { CalculatedRow } from './roll-up.ts';
import type { Fill } from './schema.ts';

type Rows = readonly CalculatedRow[];

const decimals = (texts: string[]): Column => numbersFromTexts(textColumn(texts));

const FILLERS: Record<Fill, (rows: Rows) => Column> = {
  day: (rows) => ({ kind: 'date', values: Int32Array.from(rows, ({ day }) => day) }),
  month: (rows) => ({ kind: 'date', values: Int32Array.from(rows, ({ day }) => monthStart(day)) }),
  hour: (rows) => ({ kind: 'hour', values: Int32Array.from(rows, ({ hour }) => hour || BLANK) }),
  hours: (rows) => decimals(rows.map(({ roundings }) => String(roundings))),
  quantity: (rows) => decimals(rows.map(({ quantity }) => quantity?.text(DEFAULT_PLACES) ?? '')),
  amount: (rows) => decimals(rows.map(({ amount }) => amount?.text(DEFAULT_PLACES) ?? '')),
  gap: (rows) => textColumn(rows.map(({ lack }) => lack?.cause ?? '')),
  grain: (rows) => textColumn(rows.map(({ grain }) => grain)),
};

/** Calculated rows as the master's columns. A field that is neither a key nor filled is blank. */
export function masterColumns(rows: Rows, { keys, fills }: Calculation, fields: Iterable<Field>): Map<string, Column> {
  const columnOf = ({ name, type }: Field): Column => {
    const [place, fill] = [keys.indexOf(name), fills.get(name)];
    if (place >= 0) return textColumn(rows.map((row) => row.keys[place]));
    return fill ? FILLERS[fill](rows) : blankColumn(type, rows.length);
  };
  return new Map(Array.from(fields, (field) => [field.name, columnOf(field)]));
}

export const filledWith = ({ fills }: Calculation, fill: Fill): string | undefined =>
  [...fills].find(([, own]) => own === fill)?.[0];
