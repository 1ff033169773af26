import type { SourceFile } from '../../base/files/source-file.ts';
import { schemaDrift } from '../rows/header.ts';
import type { Need, RawTable } from '../rows/raw-table.ts';
import { leftOutWarning } from '../rows/trailers.ts';
import { refuse } from '../../base/problem.ts';
import { blankTexts, entryCount, type Column, type TextColumn } from '../../base/tables/column.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { columnOf, integersOf, originName, type Origin, type Table } from '../../base/tables/table.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import type { Zone } from '../../base/values/zone.ts';
import { formattedAmounts, markedAmounts, type MarkedAmount } from './currencies.ts';
import { settleOrders, type OrderHints, type SettledOrders } from './date-order.ts';
import {
  dateCells,
  dateColumn,
  givesHours,
  typeDates,
  typeInstantHours,
  typeTimestamps,
  type DateCells,
} from './dates.ts';
import { numberCells, settleMark, typeDecimals } from './decimals.ts';
import { isLate, readsColumn, type Field, type Layout, type ReadOptions } from './field.ts';
import { FileContext } from './file-context.ts';
import { typeHours } from './hours.ts';
import { checkContract, typeContracts, typeTexts } from './texts.ts';

/** The columns to ask a reader for, one for each field. */
export const needsOf = (fields: readonly Field[]): Need[] =>
  fields.map((field) => ({
    name: field.name,
    headers: readsColumn(field) ? (field.headers ?? [field.name]) : [],
    // An hour may yet come from its date's instants. If it does not, its column is missed in `typeHour`.
    required:
      !field.mayBeAbsent &&
      readsColumn(field) &&
      (field.type !== 'hour' || field.of === undefined || field.instant !== undefined || field.headers !== undefined),
    identifies: !field.mayBeBlank && field.type !== 'decimal',
    numeric: field.type === 'decimal',
  }));

function constantCells(text: string, rowCount: number): TextColumn {
  if (text === '') return blankTexts(rowCount);
  const one = textColumn([text]);
  return { ...one, codes: new Int32Array(rowCount).fill(one.codes[0]) };
}

/** In separated text, a misshapen row's numbers may be cut or in the wrong columns. It is -1 here, if there is any. */
const trustedRows = (raw: RawTable, context: FileContext): Int32Array | undefined =>
  raw.separator !== undefined && entryCount(raw.faults) > 1
    ? raw.faults.codes.map((_, row) => (context.isMisshapen(row) ? -1 : row))
    : undefined;

export interface Typed {
  table: Table;
  warnings: string[];
}

/** One file, member or sheet, with what it shows that its neighbours must be held against. */
export interface TypedPart extends Typed {
  /** All of its headers that the reader saw, not only the fields'. */
  headers: string[];
  options: ReadOptions;
  dates: Omit<SettledOrders, 'orders'>;
  amounts: MarkedAmount[];
}

/**
 * Gives a file's cells their types. A cell that does not parse makes its row invalid, and the rest goes on. A field
 * that waits for a formula is left as it is written, or left out.
 */
export function typeTable(
  raw: RawTable,
  file: Pick<SourceFile, 'name' | 'sha256' | 'guide'>,
  layout: Layout,
  zone: Zone,
  options: ReadOptions,
  hints: OrderHints = {},
): TypedPart {
  const all = layout.fields;
  const fields = all.filter((field) => !isLate(field, all));
  const { header, member, format, lines } = raw;
  const context = new FileContext(originName({ name: file.name, member }), lines, raw.faults, zone, options);
  if (raw.leftOut.count > 0) context.warn(leftOutWarning(raw.leftOut));
  const written = (field: Field): TextColumn | undefined =>
    field.constant === undefined ? raw.columns[all.indexOf(field)] : constantCells(field.constant, lines.length);
  const cellsOf = (field: Field): TextColumn => written(field) ?? blankTexts(lines.length);

  const columns = new Map<string, Column>();
  const numbers = fields.filter(({ type }) => type === 'decimal').map((field) => numberCells(cellsOf(field), field));
  const decimalMark = settleMark(numbers, raw, context);
  const trusted = trustedRows(raw, context);
  for (const cells of numbers) {
    const column = typeDecimals(cells, decimalMark, context);
    // A version is no figure, and must still supersede the row's earlier ones.
    columns.set(cells.field.name, trusted && cells.field.name !== layout.version ? pickRows(column, trusted) : column);
  }

  const dateColumns = fields
    .filter((field) => field.type === 'date' || field.type === 'timestamp' || (field.instant && written(field)))
    .map((field) => dateColumn(cellsOf(field), field));
  const { orders, ...dateOrder } = settleOrders(dateColumns, hints, context);
  const dates = dateColumns.map((column, index) => dateCells(column, orders[index], context));
  const datesOf = (name: string | undefined): DateCells | undefined => dates.find(({ field }) => field.name === name);
  for (const field of fields) {
    if (field.type === 'text' || field.type === 'code')
      columns.set(field.name, typeTexts(cellsOf(field), field, context));
    const cells = datesOf(field.name);
    if (!cells || field.type === 'hour') continue;
    columns.set(field.name, field.type === 'date' ? typeDates(cells, context) : typeTimestamps(cells, context));
  }

  const typeHour = (field: Field): Column => {
    const [instants, date] = [datesOf(field.name), datesOf(field.of)];
    if (instants) return typeInstantHours(instants, field, context);
    if (!written(field) && date && givesHours(date, context)) return typeInstantHours(date, field, context);
    if (!written(field) && !field.mayBeAbsent) {
      refuse(schemaDrift(context.file, header, [header.needs[all.indexOf(field)]], header.needs));
    }
    return typeHours(cellsOf(field), field, date && integersOf({ columns }, date.field.name), context);
  };
  for (const field of fields) if (field.type === 'hour') columns.set(field.name, typeHour(field));
  for (const field of fields.filter(({ type }) => type === 'contract')) {
    const tradeDays = field.of === undefined ? undefined : integersOf({ columns }, field.of);
    columns.set(field.name, typeContracts(cellsOf(field), field, tradeDays, context));
  }
  for (const field of fields) checkContract(columnOf({ columns }, field.name), field, context);

  const origin: Origin = {
    name: file.name,
    sha256: file.sha256,
    member,
    format,
    layout: layout.name,
    headers: all.flatMap(({ name }, index) =>
      header.positions[index] < 0 ? [] : [[name, header.cells[header.positions[index]]]],
    ),
    decimalMark,
    encoding: options.encoding,
    records: options.records,
    guide: file.guide,
    dateOrder: dates.find((cells) => cells.orderMatters)?.order,
  };
  return {
    table: {
      rowCount: lines.length,
      columns: new Map(
        all.flatMap((field) => {
          const column = columns.get(field.name) ?? written(field);
          return column ? [[field.name, column]] : [];
        }),
      ),
      origins: [origin],
      originOf: new Uint16Array(lines.length),
      lines,
      faults: context.faults(),
    },
    warnings: [...raw.warnings, ...context.warnings],
    headers: header.cells,
    options,
    dates: dateOrder,
    amounts: [...numbers.flatMap((cells) => markedAmounts(cells, context)), ...formattedAmounts(raw, context)],
  };
}
