import { BLANK, cellText, type Column } from '../../base/tables/column.ts';
import { entriesWhere } from '../../base/tables/entries.ts';
import { columnOf, textsOf, type Table } from '../../base/tables/table.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { monthStart } from './lines.ts';
import { REST, type GrainPlan } from './schema.ts';

export type Cut = Pick<GrainPlan, 'day' | 'hour' | 'detail' | 'into'>;

export const cutFields = ({ day, hour, detail, into }: Cut): string[] =>
  [day, hour, detail, into].filter((field) => field !== undefined);

/** A field as it is compared: without what is finer than its row's grain. */
export function cutColumn(table: Pick<Table, 'columns'>, field: string, cut: Cut): Column {
  const [column, grains] = [columnOf(table, field), textsOf(table, cut.into)];
  const rowsAt = (test: (grain: string) => boolean): ((row: number) => boolean) => {
    const fits = entriesWhere(grains, test);
    return (row) => fits[grains.codes[row]] === 1;
  };
  if (column.kind === 'date' && field === cut.day) {
    const isMonth = rowsAt((grain) => grain.startsWith('month'));
    return {
      ...column,
      values: column.values.map((day, row) => (isMonth(row) && day !== BLANK ? monthStart(day) : day)),
    };
  }
  if (column.kind === 'hour' && field === cut.hour) {
    const isHour = rowsAt((grain) => grain.startsWith('hour'));
    return { ...column, values: column.values.map((hour, row) => (isHour(row) ? hour : BLANK)) };
  }
  if (column.kind === 'text' && field === cut.detail) {
    const isRest = rowsAt((grain) => grain.endsWith(REST));
    return { ...column, codes: column.codes.map((code, row) => (isRest(row) ? 0 : code)) };
  }
  if (field !== cut.into || !grains.codes.includes(0)) return column;
  // A row that waits from before its model had a grain was compared by day.
  return textColumn(Array.from(grains.codes, (_, row) => cellText(grains, row) || 'day'));
}

export function cutTable(table: Table, cut: Cut): Table {
  const columns = cutFields(cut).map((field): [string, Column] => [field, cutColumn(table, field, cut)]);
  // The whole values come first, so that they still put the rows of one result in order.
  const whole = columns.map(([field]): [string, Column] => [`\n${field}`, columnOf(table, field)]);
  return { ...table, columns: new Map([...whole, ...table.columns, ...columns]) };
}
