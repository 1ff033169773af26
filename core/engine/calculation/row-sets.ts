import { rowScope } from '../formulas/columns.ts';
import { compile, type Environment } from '../formulas/compile.ts';
import { counted } from '../../base/problem.ts';
import { indexesWhere, IntList } from '../../base/tables/arrays.ts';
import { blankColumn, cellText } from '../../base/tables/column.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { sortGroups } from '../../base/tables/sort.ts';
import { columnOf, originName, tableOfRows, textsOf, type Table } from '../../base/tables/table.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { textReader } from '../grain/lines.ts';
import { daysOf } from './period.ts';
import type { InputPlan } from './plan-types.ts';
import { intervalReader } from './screen.ts';

/** An input's rows that count: repeated files and older versions are not among them. */
export interface GivenInput {
  input: InputPlan;
  table: Table;
  rows: Int32Array;
}

/**
 * Rows of an input, in the order of their keys and time. An `absent` row stands for one that should be there: it has
 * its keys and its hour, its fault says what is missing, and it is cited by the row that shows this.
 */
export interface RowSet {
  kind: 'given' | 'absent';
  table: Table;
  /** For given rows, each one's number in its source's table. */
  rows?: Int32Array;
  /** 1 for the first row of each hour that has one valid row for each interval, and no other. */
  startsWholeHour?: Uint8Array;
}

export interface RowSets {
  rowSets: RowSet[];
  warnings: string[];
}

export const citation = (table: Table, row: number): string =>
  `${originName(table.origins[table.originOf[row]])}:${table.lines[row]}`;

const placingFields = ({ day, hour }: InputPlan, keys: readonly string[]): string[] => [
  ...keys,
  day,
  ...(hour ? [hour] : []),
];

/** Rows of `of`, as absent rows of `input`. */
function absentRows(input: InputPlan, of: Omit<GivenInput, 'rows'>, rows: Int32Array, what: string): RowSet[] {
  if (rows.length === 0) return [];
  const picked = tableOfRows(of.table, rows);
  const theirs = placingFields(of.input, input.keys);
  const kept = new Map(
    placingFields(input, input.keys).map((field, index) => [field, columnOf(picked, theirs[index])]),
  );
  const columns = new Map(
    [...input.fields].map(([name, { type }]) => [name, kept.get(name) ?? blankColumn(type, rows.length)]),
  );
  const keysOf = (row: number): string =>
    input.keys.flatMap((key) => cellText(columnOf(picked, key), row) || []).join(' ');
  const faults = textColumn(
    Array.from(rows, (_, row) => `${input.name} has ${what}${input.keys.length ? ` for ${keysOf(row)}` : ''}`),
  );
  return [{ kind: 'absent', table: { ...picked, columns, faults } }];
}

/** The leader's rows that should have a row of this input, and have none. */
function unfollowed(own: Table | undefined, input: InputPlan, leader: GivenInput, environment: Environment): RowSet[] {
  const cursor = { row: 0, start: 0, seconds: 0 };
  const where = input.follows?.where && compile(input.follows.where, rowScope(leader.table, environment, cursor));
  const needs = (row: number): boolean => {
    cursor.row = row;
    return leader.table.faults.codes[row] === 0 && where?.() !== false;
  };
  const wanted = tableOfRows(leader.table, leader.rows.filter(needs));
  const ours = placingFields(input, input.keys);
  const ranks = placingFields(leader.input, input.keys).map((field, index) =>
    rankRows(...(own ? [columnOf(own, ours[index])] : []), columnOf(wanted, field)),
  );
  const ownCount = own?.rowCount ?? 0;
  // The sort is stable, so a group starts with one of the leader's rows only if it has no other kind.
  const { order, startsGroup } = sortGroups(ranks, ownCount + wanted.rowCount);
  const missing = order
    .filter((row, place) => startsGroup[place] === 1 && row >= ownCount)
    .map((row) => row - ownCount);
  return absentRows(input, { input: leader.input, table: wanted }, missing, 'no row');
}

/** As `tableOfRows`, but a group's keys are fetched from its first row alone, which spares most random reads. */
function tableOfGroups(whole: Table, keys: readonly string[], order: Int32Array, startsGroup: Uint8Array): Table {
  const leaders = new Int32Array(order.length);
  for (let at = 0; at < order.length; at++) leaders[at] = startsGroup[at] === 1 ? order[at] : leaders[at - 1];
  const columns = new Map(
    [...whole.columns].map(([field, column]) => [field, pickRows(column, keys.includes(field) ? leaders : order)]),
  );
  return { ...tableOfRows({ ...whole, columns: new Map() }, order), columns };
}

/** Puts an input's rows in order, and finds hours that lack intervals and rows that overlap. */
function ordered(
  { input, table: whole, rows }: GivenInput,
  environment: Environment,
  perHour: number,
): RowSets & { firsts: Int32Array } {
  const keys = input.hour ? placingFields(input, input.keys) : [...input.keys, input.day];
  const ranks = keys.map((field) => rankRows(columnOf(whole, field)));
  const { order, startsGroup } = sortGroups(ranks, rows.length === whole.rowCount ? rows.length : rows);
  const table = tableOfGroups(whole, keys, order, startsGroup);
  const [incomplete, overlapping] = [new IntList(), new IntList()];
  const startsWholeHour = new Uint8Array(order.length);
  if (input.hour) {
    const intervalOf = intervalReader(input, table, environment);
    const wholeHour = 2 ** perHour - 1;
    const pieces = input.piece === undefined ? undefined : textsOf(table, input.piece).codes;
    for (let row = 0, covered = 0, parts = 0, first = 0; row < order.length; row++) {
      if (startsGroup[row] === 1) {
        covered = parts = 0;
        first = row;
      }
      const interval = intervalOf(row);
      const span = table.faults.codes[row] !== 0 ? 0 : interval === 0 ? wholeHour : 1 << (interval - 1);
      if (covered & span && !(pieces && pieces[row] !== 0)) overlapping.push(row);
      covered |= span;
      if (interval !== 0) parts |= span;
      if (parts === 0 || (row + 1 < order.length && startsGroup[row + 1] === 0)) continue;
      if (parts !== wholeHour) incomplete.push(row);
      else if (row + 1 - first === perHour) startsWholeHour[first] = 1;
    }
  } else if (input.keys.length > 0) {
    for (const row of overlappingDays(input, table)) overlapping.push(row);
  }
  const repeats = overlapping.view();
  const shown = Array.from(repeats.subarray(0, 3), (row) => citation(table, row)).join(', ');
  const warning = `${counted(repeats.length, `row of ${input.name} has`, `rows of ${input.name} have`)} the ${[...input.keys, 'time'].join(', ')} of another, and both count: ${shown}${repeats.length > 3 ? ', ...' : ''}.`;
  return {
    rowSets: [
      { kind: 'given', table, rows: order, startsWholeHour },
      ...absentRows(input, { input, table }, incomplete.view(), `only some of an hour's ${perHour} intervals`),
      ...absentRows(
        input,
        { input, table },
        shortOfPieces(input, table, startsGroup),
        "only some of an hour's readings",
      ),
    ],
    warnings: repeats.length > 0 ? [warning] : [],
    firsts: indexesWhere(order.length, (row) => startsGroup[row] === 1),
  };
}

/** Of rows in the order of keys and time, one of each hour that has fewer pieces than another hour with its keys. */
function shortOfPieces(input: InputPlan, table: Table, startsHour: Uint8Array): Int32Array {
  if (input.piece === undefined) return new Int32Array(0);
  const { codes } = textsOf(table, input.piece);
  const hours: { row: number; count: number }[] = [];
  for (let row = 0, start = 0; row < codes.length; row++) {
    if (startsHour[row] === 1) start = row;
    if (codes[row] !== 0 && hours.at(-1)?.row !== start) hours.push({ row: start, count: 0 });
    if (codes[row] !== 0) hours[hours.length - 1].count++;
  }
  const keysOf = textReader(table, input.keys);
  const short = [...Map.groupBy(hours, ({ row }) => keysOf(row)).values()].flatMap((own) => {
    const most = own.reduce((so, { count }) => Math.max(so, count), 0);
    return own.filter(({ count }) => count < most);
  });
  return Int32Array.from(short, ({ row }) => row);
}

/** Of rows in the order of keys and first day, those that start before an earlier one with their keys has ended. */
function overlappingDays(input: InputPlan, table: Table): Int32Array {
  const { first, last } = daysOf(input, table);
  const keys = input.keys.map((key) => rankRows(columnOf(table, key)).ranks);
  let end = -Infinity;
  return indexesWhere(table.rowCount, (row) => {
    if (keys.some((ranks) => ranks[row] !== ranks[row - 1])) end = -Infinity;
    if (table.faults.codes[row] !== 0) return false;
    const overlaps = first[row] <= end;
    end = Math.max(end, last[row]);
    return overlaps;
  });
}

/** The rows that an input has, and those that it should have. */
export function rowSetsOf(
  input: InputPlan,
  given: ReadonlyMap<string, GivenInput>,
  environment: Environment,
  intervalsPerHour: number,
): RowSets {
  const own = given.get(input.name);
  const sorted = own && ordered(own, environment, intervalsPerHour);
  const { rowSets = [], warnings = [] } = sorted ?? {};
  const leader = input.follows && given.get(input.follows.input);
  // One row of each hour is enough to show that it is there.
  const present = leader && sorted && tableOfRows(rowSets[0].table, sorted.firsts);
  return { rowSets: [...rowSets, ...(leader ? unfollowed(present, input, leader, environment) : [])], warnings };
}
