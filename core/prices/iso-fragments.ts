import { cellReader } from '../present/output/cell-reader.ts';
import { ADVICE, counted, quoted } from '../base/problem.ts';
import { indexesWhere } from '../base/tables/arrays.ts';
import { BLANK, isBlank, type Column } from '../base/tables/column.ts';
import { rankRows } from '../base/tables/ranks.ts';
import { combineKeys, sortRows } from '../base/tables/sort.ts';
import { columnOf, type Table } from '../base/tables/table.ts';
import { Zone } from '../base/values/zone.ts';
import { invalidRows, withFaults, type Finding } from './findings.ts';
import { intervalsOf, type Intervals } from './intervals.ts';
import type { IsoTable } from './iso-table.ts';
import { encodePoints, SECONDS_PER_HOUR, type Fragment, type Point } from './points.ts';
import type { PriceColumn, ColumnUse } from './profiles.ts';
import type { Component, Market, Minutes } from './series.ts';
import { supersededTest, withoutLoneSuperseded } from './superseded.ts';

/** One table of a file, ready to store. */
export interface PriceTable {
  layout: string;
  timezone: string;
  preliminary: boolean;
  /** Its rows, with every invalid one marked. */
  table: Table;
  fragments: Fragment[];
  invalid: Finding[];
  warnings: string[];
}

export interface IsoChoices {
  /** For a file that does not say. */
  market?: Market;
  /** Adds each node's id to its name. */
  nodeIds?: boolean;
}

type Reader = (row: number) => string;

const readerOf = ({ roles }: IsoTable, role: ColumnUse): Reader | undefined => {
  const column = roles.get(role);
  return column && cellReader(column);
};

export const assumedMarket = (name: string): string =>
  `${name}: The file does not say which market it is for, so it was taken as day-ahead. ${ADVICE.market}`;

/** The market of rows that name none. Content counts first, then the user's word, then the file's name. */
function marketOfFile({ layout, clues, name, warnings }: IsoTable, minutes: number, chosen?: Market): Market {
  const said = (where: string): Market | undefined => clues.find((clue) => clue.in === where && clue.market)?.market;
  const market =
    layout.market ?? said('title') ?? (minutes < 60 ? 'rt' : layout.hourlyMarket) ?? chosen ?? said('name');
  if (!market && !warnings.includes(assumedMarket(name))) warnings.push(assumedMarket(name));
  return market ?? 'da';
}

/** Makes a row invalid if it has no price, or a code that the profile does not know. */
function checkRows(source: IsoTable): void {
  const { table, layout, prices, faults } = source;
  const columns = prices.map(({ field }) => columnOf(table, field.name));
  const meanings = { component: prices[0].component ? undefined : layout.components, market: layout.markets };
  for (const role of ['component', 'market'] as const) {
    const [codeOf, known] = [readerOf(source, role), meanings[role]];
    for (let row = 0; codeOf && known && row < table.rowCount; row++) {
      if (Object.hasOwn(known, codeOf(row))) continue;
      faults.set(
        row,
        `${layout.roles.get(role)?.name} ${quoted(codeOf(row))} is not one of ${Object.keys(known).join(', ')}`,
      );
    }
  }
  for (let row = 0; row < table.rowCount; row++) {
    if (columns.every((column) => isBlank(column, row))) faults.set(row, 'the row has no price');
  }
}

function versionsOf(source: IsoTable, { runs }: Intervals): Float64Array {
  const [version, isSuperseded] = [readerOf(source, 'version'), supersededTest(source)];
  const versionOf = (row: number): number => {
    if (version) return Math.trunc(Number(version(row) || NaN));
    return isSuperseded ? Number(!isSuperseded(row)) : NaN;
  };
  return runs?.map(Math.trunc) ?? Float64Array.from({ length: source.table.rowCount }, (_, row) => versionOf(row));
}

function sharedNamesWarning(source: IsoTable, rows: Int32Array, nodeOf: Reader): string[] {
  const idOf = readerOf(source, 'id');
  if (!idOf) return [];
  const ids = new Map<string, string>();
  const shared = new Set<string>();
  for (const row of rows) {
    const [node, id] = [nodeOf(row), idOf(row)];
    if (!ids.has(node)) ids.set(node, id);
    else if (ids.get(node) !== id) shared.add(node);
  }
  if (shared.size === 0) return [];
  return [
    `${source.name}: ${counted(shared.size, 'name stands', 'names stand')} for more than one node, such as ${quoted([...shared][0])}, so their prices may conflict. To keep them apart, withdraw the import and ${ADVICE.nodeIds}`,
  ];
}

/** What has been worked out for each row. */
interface Placed extends Intervals {
  days: Int32Array;
  /** NaN for a row that has none. */
  versions: Float64Array;
}

/** The rows of each series, day and version, in the order of time. */
function* groupsOf(source: IsoTable, placed: Placed, rows: Int32Array, byId: boolean): Generator<Int32Array> {
  const numbers = (units: Float64Array): Column => ({ kind: 'decimal', scale: 0, units });
  const splitting: ColumnUse[] = byId ? ['node', 'id', 'market', 'component'] : ['node', 'market', 'component'];
  const keys: Column[] = [
    ...splitting.flatMap((role) => source.roles.get(role) ?? []),
    { kind: 'date', values: placed.days },
    numbers(Float64Array.from(placed.minutes)),
    numbers(placed.versions),
  ];
  const groups = combineKeys(
    keys.map((key) => rankRows(key)),
    source.table.rowCount,
  );
  const order = sortRows([groups, rankRows(numbers(placed.starts.map((start) => Math.round(start / 1000))))], rows);
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && groups.ranks[order[to]] === groups.ranks[order[from]]) to++;
    yield order.subarray(from, to);
  }
}

type PriceReader = PriceColumn & { priceOf: Reader };

function pointsOf(columns: PriceReader[], rows: Int32Array, placed: Placed, dayStart: number, table: Table): Point[] {
  const points: Point[] = [];
  for (const { priceOf, hour = 1 } of columns) {
    for (const row of rows) {
      const price = priceOf(row);
      const start = Math.round((placed.starts[row] - dayStart) / 1000) + (hour - 1) * SECONDS_PER_HOUR;
      const seconds = Math.ceil((placed.ends[row] - placed.starts[row]) / 1000);
      if (price !== '') points.push({ start, seconds, price, line: table.lines[row] });
    }
  }
  return points;
}

/** Turns one group of rows into a fragment for each series that its columns hold. */
function fragmentMaker(source: IsoTable, placed: Placed, zone: Zone, nodeOf: Reader, chosen?: Market) {
  const { layout, table } = source;
  const [marketOf, componentOf] = [readerOf(source, 'market'), readerOf(source, 'component')];
  const components = new Map<string | undefined, Component>(Object.entries(layout.components));
  const readers = source.prices.map((own) => ({ ...own, priceOf: cellReader(columnOf(table, own.field.name)) }));
  const bySeries = [...Map.groupBy(readers, (column) => `${column.market} ${column.component}`).values()];
  return (rows: Int32Array): Fragment[] => {
    const [first] = rows;
    const [node, day, minutes] = [nodeOf(first), placed.days[first], placed.minutes[first] as Minutes];
    const [dayStart, hours] = [zone.startOfDay(day), zone.hoursIn(day)];
    const version = Number.isNaN(placed.versions[first]) ? null : placed.versions[first];
    return bySeries.flatMap((columns) => {
      const points = encodePoints(pointsOf(columns, rows, placed, dayStart, table), minutes);
      if (points === '') return [];
      const market =
        columns[0].market ?? (marketOf ? layout.markets[marketOf(first)] : marketOfFile(source, minutes, chosen));
      const component = components.get(componentOf?.(first)) ?? (columns[0].component as Component);
      return { iso: layout.iso, node, market, component, minutes, day, hours, created: null, version, points };
    });
  };
}

/** Gathers an ISO's rows into a fragment for each series, day and version. */
export function isoFragments(source: IsoTable, { market, nodeIds = false }: IsoChoices): PriceTable {
  const { layout } = source;
  const zone = new Zone(layout.timezone);
  const intervals = intervalsOf(source, zone);
  checkRows(source);
  const table = withFaults(source.table, source.faults);
  const readable = indexesWhere(table.rowCount, (row) => table.faults.codes[row] === 0);
  const valid = withoutLoneSuperseded(source, readable, intervals.starts);
  const days = Int32Array.from(intervals.starts, (start) => (Number.isNaN(start) ? BLANK : zone.dayOf(start)));
  const placed = { ...intervals, days, versions: versionsOf(source, intervals) };

  const nodes = source.roles.get('node') as Column;
  const [nameOf, idOf] = [cellReader(nodes), nodeIds ? readerOf(source, 'id') : undefined];
  const nodeOf: Reader = idOf ? (row) => `${nameOf(row)} ${idOf(row)}`.trim() : nameOf;
  const fragments = groupsOf(source, placed, valid, nodeIds)
    .flatMap(fragmentMaker(source, placed, zone, nodeOf, market))
    .toArray();
  return {
    layout: layout.name,
    timezone: layout.timezone,
    preliminary: source.clues.some((clue) => clue.preliminary),
    table,
    fragments,
    invalid: invalidRows(table, nodes, { kind: 'date', values: days }).toArray(),
    warnings: [...source.warnings, ...sharedNamesWarning(source, valid, nodeOf)],
  };
}
