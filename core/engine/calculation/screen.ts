import { rowScope } from '../formulas/columns.ts';
import { compile, type Environment } from '../formulas/compile.ts';
import { spanFault } from '../formulas/span.ts';
import { Lack } from '../formulas/value.ts';
import { cellText, hasBlanks, isBlank } from '../../base/tables/column.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import { daysOf } from './period.ts';
import type { InputPlan } from './plan-types.ts';

/** A row's interval, from 1; 0 for a whole hour; NaN for what is no interval. */
export function intervalReader(input: InputPlan, table: Table, environment: Environment): (row: number) => number {
  if (input.interval === undefined) return () => 0;
  const column = columnOf(table, input.interval);
  if (column.kind === 'decimal' && column.scale === 0) {
    const { units } = column;
    return (row) => (Number.isNaN(units[row]) ? 0 : units[row] || NaN);
  }
  const cursor = { row: 0, start: 0, seconds: 0 };
  const { read } = rowScope(table, environment, cursor).reader(input.interval);
  return (row) => {
    cursor.row = row;
    const value = read() as Fraction | null;
    return value === null ? 0 : value.whole || NaN;
  };
}

/** Whether the input leaves a row out. */
export function skipTest({ skip }: InputPlan, table: Table, environment: Environment): (row: number) => boolean {
  const cursor = { row: 0, start: 0, seconds: 0 };
  const holds = skip && compile(skip, rowScope(table, environment, cursor));
  return (row) => {
    cursor.row = row;
    return holds?.() === true;
  };
}

/** The table, with each row that cannot be placed in time, or that fails a check, made invalid. */
export function screened(input: InputPlan, table: Table, environment: Environment, intervalsPerHour: number): Table {
  const cursor = { row: 0, start: 0, seconds: 0 };
  const scope = rowScope(table, environment, cursor);
  const textOf = (field?: string): string =>
    field === undefined ? '' : ((scope.reader(field).read() ?? '') as string);
  const checks = input.checks.map(({ holds, otherwise }) => ({ holds: compile(holds, scope), otherwise }));
  const needed = [input.day, input.lastDay, input.hour, input.block].flatMap((name) =>
    name === undefined ? [] : [{ name, column: columnOf(table, name) }],
  );
  const withBlanks = needed.filter(({ column }) => hasBlanks(column));
  const { first, last } = daysOf(input, table);
  const intervalOf = intervalReader(input, table, environment);

  const faultOf = (row: number): string | undefined => {
    for (const { name, column } of withBlanks) if (isBlank(column, row)) return `${name} is blank`;
    const interval = intervalOf(row);
    if (!(interval >= 0 && interval <= intervalsPerHour))
      return `${input.interval} is not a whole number from 1 to ${intervalsPerHour}`;
    const block = input.block && environment.blocks(textOf(input.block), textOf(input.calendar));
    if (typeof block === 'string') return block;
    for (let at = 0; at < checks.length; at++) {
      const { holds, otherwise } = checks[at];
      const value = holds();
      if (value !== true) return value instanceof Lack ? value.cause : otherwise;
    }
    return spanFault(first[row], last[row]);
  };

  const faults = new TextBuilder();
  const codes = new Int32Array(table.rowCount);
  for (cursor.row = 0; cursor.row < table.rowCount; cursor.row++) {
    const fault = table.faults.codes[cursor.row] === 0 ? faultOf(cursor.row) : cellText(table.faults, cursor.row);
    if (fault) codes[cursor.row] = faults.codeOf(fault);
  }
  return { ...table, faults: { ...faults.finish(), codes } };
}
