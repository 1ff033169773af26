import { quoted, refuse } from '../../base/problem.ts';
import { blankTexts, type Column, type TextColumn } from '../../base/tables/column.ts';
import { integersOf, originName, type Table } from '../../base/tables/table.ts';
import type { DateOrder } from '../../base/values/date-text.ts';
import type { Zone } from '../../base/values/zone.ts';
import { settleOrders } from './date-order.ts';
import { dateCells, dateColumn, givesHours, typeDates, typeInstantHours, type DateCells } from './dates.ts';
import type { Field, ReadOptions } from './field.ts';
import { FileContext } from './file-context.ts';
import { typeHours } from './hours.ts';
import { checkContract, typeContracts, typeTexts } from './texts.ts';
import type { Typed } from './type-table.ts';

/** Adds columns to a table that is typed already, holding them to the same rules as a file's own. */
export class LateCells {
  readonly context: FileContext;
  readonly columns: Map<string, Column>;
  readonly #table: Table;
  readonly #dates = new Map<string | undefined, DateCells>();
  #order: DateOrder | undefined;

  constructor(table: Table, zone: Zone, stated: ReadOptions = {}) {
    const origin = table.origins.at(0);
    this.#table = table;
    this.#order = origin?.dateOrder;
    this.columns = new Map(table.columns);
    this.context = new FileContext(origin ? originName(origin) : '', table.lines, table.faults, zone, {
      dateOrder: stated.dateOrder ?? origin?.dateOrder,
      decimal: stated.decimal,
    });
  }

  add(field: Field, column: Column): void {
    checkContract(column, field, this.context);
    this.columns.set(field.name, column);
  }

  /** Reads text as the cells of a field of any type but decimal. */
  read(field: Field, cells: TextColumn): Column {
    const { context } = this;
    const days = field.of === undefined || field.instant ? undefined : integersOf(this, field.of);
    if (field.type === 'contract') return typeContracts(cells, field, days, context);
    if (field.type === 'date') return typeDates(this.#datesIn(cells, field), context);
    if (field.type !== 'hour') return typeTexts(cells, field, context);
    if (field.instant) return typeInstantHours(this.#datesIn(cells, field), field, context);
    return typeHours(cells, field, days, context);
  }

  /** An hour that has no column comes from its date's instants, if they say more than the day. */
  hoursOfDate(field: Field): Column {
    const { context } = this;
    const date = this.#dates.get(field.of);
    if (field.type === 'hour' && date && givesHours(date, context)) return typeInstantHours(date, field, context);
    if (field.mayBeAbsent) return this.read(field, blankTexts(context.rowCount));
    return refuse({
      code: 'import.column',
      file: context.file,
      cause: `There is no column ${quoted(field.name)}, and the formula of ${field.of} gives no hour.`,
      remedy: 'Rename the column in the file, or give the field that header in the model.',
    });
  }

  /** The table, with its columns in the order of the fields. */
  finish(fields: readonly Field[]): Typed {
    const named = fields.flatMap(({ name }) => (this.columns.has(name) ? [name] : []));
    const place = (name: string): number => (named.includes(name) ? named.indexOf(name) : named.length);
    const columns = new Map([...this.columns].sort(([a], [b]) => place(a) - place(b)));
    const origins = this.#table.origins.map((origin) => ({ ...origin, dateOrder: this.#order }));
    const table = { ...this.#table, columns, origins, faults: this.context.faults() };
    return { table, warnings: this.context.warnings };
  }

  /** A file's dates have one order, so that it can be stored with the file. */
  #datesIn(cells: TextColumn, field: Field): DateCells {
    const { context } = this;
    const column = dateColumn(cells, field);
    const dates = dateCells(column, settleOrders([column], {}, context).orders[0], context);
    if (dates.orderMatters) this.#order = context.options.dateOrder = dates.order;
    this.#dates.set(field.name, dates);
    return dates;
  }
}
