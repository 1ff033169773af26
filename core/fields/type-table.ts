import type { SourceFile } from '../files/source-file.ts';
import { schemaDrift } from '../formats/header.ts';
import type { Need, RawTable } from '../formats/raw-table.ts';
import { leftOutWarning } from '../formats/trailers.ts';
import { refuse } from '../problem.ts';
import { blankTexts, type Column, type TextColumn } from '../tables/column.ts';
import { columnOf, integersOf, originName, type Origin, type Table } from '../tables/table.ts';
import { textColumn } from '../tables/text-builder.ts';
import type { Zone } from '../values/zone.ts';
import { dateCells, givesHours, typeDates, typeInstantHours, typeTimestamps, type DateCells } from './dates.ts';
import { numberCells, settleMark, typeDecimals } from './decimals.ts';
import type { Field, Layout, ReadOptions } from './field.ts';
import { FileContext } from './file-context.ts';
import { typeHours } from './hours.ts';
import { checkContract, typeContracts, typeTexts } from './texts.ts';

/** The columns to ask a reader for, one for each field. */
export const needsOf = (fields: readonly Field[]): Need[] =>
  fields.map((field) => ({
    name: field.name,
    headers: field.constant === undefined ? (field.headers ?? [field.name]) : [],
    // An hour may yet come from its date's instants. If it does not, its column is missed in `typeHour`.
    required:
      !field.mayBeAbsent &&
      field.constant === undefined &&
      (field.of === undefined || field.instant !== undefined || field.headers !== undefined),
    identifies: !field.mayBeBlank && field.type !== 'decimal',
    numeric: field.type === 'decimal',
  }));

function constantCells(text: string, rowCount: number): TextColumn {
  const one = textColumn([text]);
  return { ...one, codes: new Int32Array(rowCount).fill(one.codes[0]) };
}

export interface Typed {
  table: Table;
  warnings: string[];
}

/** Gives a file's cells their types. A cell that does not parse makes its row invalid, and the rest goes on. */
export function typeTable(
  raw: RawTable,
  file: Pick<SourceFile, 'name' | 'sha256'>,
  layout: Layout,
  zone: Zone,
  options: ReadOptions,
): Typed {
  const { fields } = layout;
  const { header, member, format, lines } = raw;
  const context = new FileContext(originName({ name: file.name, member }), lines, raw.faults, zone, options);
  if (raw.leftOut.count > 0) context.warn(leftOutWarning(raw.leftOut));
  const written = (field: Field): TextColumn | undefined =>
    field.constant === undefined ? raw.columns[fields.indexOf(field)] : constantCells(field.constant, lines.length);
  const cellsOf = (field: Field): TextColumn => written(field) ?? blankTexts(lines.length);

  const columns = new Map<string, Column>();
  const numbers = fields.filter(({ type }) => type === 'decimal').map((field) => numberCells(cellsOf(field), field));
  const decimalMark = settleMark(numbers, raw, context);
  for (const cells of numbers) columns.set(cells.field.name, typeDecimals(cells, decimalMark, context));

  const dates: DateCells[] = [];
  for (const field of fields) {
    if (field.type === 'text' || field.type === 'code')
      columns.set(field.name, typeTexts(cellsOf(field), field, context));
    if (field.type === 'contract') columns.set(field.name, typeContracts(cellsOf(field), field, context));
    if (field.type !== 'date' && field.type !== 'timestamp') continue;
    const cells = dateCells(cellsOf(field), field, context);
    dates.push(cells);
    columns.set(field.name, field.type === 'date' ? typeDates(cells, context) : typeTimestamps(cells, context));
  }

  const typeHour = (field: Field): Column => {
    if (written(field) && field.instant)
      return typeInstantHours(dateCells(cellsOf(field), field, context), field, context);
    const date = dates.find((cells) => cells.field.name === field.of);
    if (!written(field) && date && givesHours(date, context)) return typeInstantHours(date, field, context);
    if (!written(field) && !field.mayBeAbsent) {
      refuse(schemaDrift(context.file, header, [header.needs[fields.indexOf(field)]], header.needs));
    }
    return typeHours(cellsOf(field), field, date && integersOf({ columns }, date.field.name), context);
  };
  for (const field of fields) if (field.type === 'hour') columns.set(field.name, typeHour(field));
  for (const field of fields) checkContract(columnOf({ columns }, field.name), field, context);

  const origin: Origin = {
    name: file.name,
    sha256: file.sha256,
    member,
    format,
    layout: layout.name,
    headers: fields.flatMap(({ name }, index) =>
      header.positions[index] < 0 ? [] : [[name, header.cells[header.positions[index]]]],
    ),
    decimalMark,
    encoding: options.encoding,
    records: options.records,
    dateOrder: dates.find((cells) => cells.orderMatters)?.order,
  };
  return {
    table: {
      rowCount: lines.length,
      columns: new Map(fields.map(({ name }) => [name, columnOf({ columns }, name)])),
      origins: [origin],
      originOf: new Uint16Array(lines.length),
      lines,
      faults: context.faults(),
    },
    warnings: [...raw.warnings, ...context.warnings],
  };
}
