import { cellReader } from '../present/output/cell-reader.ts';
import { ADVICE, counted, quoted } from '../base/problem.ts';
import { hasBlanks, isBlank, type Column, type NumberColumn, type TextColumn } from '../base/tables/column.ts';
import { entriesWhere } from '../base/tables/entries.ts';
import { numbersOf, validRows, type Table } from '../base/tables/table.ts';
import { Zone } from '../base/values/zone.ts';
import { invalidRows, withFaults, type Finding } from './findings.ts';
import { intervalsOf, type Intervals } from './intervals.ts';
import { evenStep, groupsOf, placeInDays, type Placed } from './iso-days.ts';
import type { IsoTable } from './iso-table.ts';
import { packDay } from './packed-day.ts';
import { PointWriter } from './point-writer.ts';
import { SECONDS_PER_HOUR, type Fragment } from './points.ts';
import type { ColumnUse } from './profiles.ts';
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
  const columns = prices.map(({ field }) => numbersOf(table, field.name));
  const meanings = { component: prices[0].component ? undefined : layout.components, market: layout.markets };
  for (const role of ['component', 'market'] as const) {
    const [codeOf, known] = [readerOf(source, role), meanings[role]];
    if (!codeOf || !known) continue;
    const cells = source.roles.get(role) as TextColumn;
    const isKnown = entriesWhere(cells, (code) => Object.hasOwn(known, code));
    for (let row = 0; row < table.rowCount; row++) {
      if (isKnown[cells.codes[row]]) continue;
      faults.set(
        row,
        `${layout.roles.get(role)?.name} ${quoted(codeOf(row))} is not one of ${Object.keys(known).join(', ')}`,
      );
    }
  }
  if (!columns.every(hasBlanks)) return;
  for (let row = 0; row < table.rowCount; row++) {
    if (columns.every((column) => isBlank(column, row))) faults.set(row, 'the row has no price');
  }
}

function versionsOf(source: IsoTable, { runs }: Intervals): Float64Array {
  if (runs) return runs.map(Math.trunc);
  const column = source.roles.get('version') as NumberColumn | undefined;
  if (column?.kind === 'decimal' && column.scale === 0) return column.units;
  const [version, isSuperseded] = [readerOf(source, 'version'), supersededTest(source)];
  const versions = new Float64Array(source.table.rowCount).fill(NaN);
  if (version) return versions.map((_, row) => Math.trunc(Number(version(row) || NaN)));
  return isSuperseded ? versions.map((_, row) => Number(!isSuperseded(row))) : versions;
}

function sharedNamesWarning(source: IsoTable, rows: Int32Array, nodeOf: Reader): string[] {
  const idOf = readerOf(source, 'id');
  if (!idOf) return [];
  const [nodeCells, idCells] = (['node', 'id'] as const).map((role) => source.roles.get(role) as TextColumn);
  const lastIdOfEntry = new Int32Array(nodeCells.offsets.length).fill(-1);
  const ids = new Map<string, string>();
  const shared = new Set<string>();
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (lastIdOfEntry[nodeCells.codes[row]] === idCells.codes[row]) continue;
    lastIdOfEntry[nodeCells.codes[row]] = idCells.codes[row];
    const [node, id] = [nodeOf(row), idOf(row)];
    if (!ids.has(node)) ids.set(node, id);
    else if (ids.get(node) !== id) shared.add(node);
  }
  if (shared.size === 0) return [];
  return [
    `${source.name}: ${counted(shared.size, 'name stands', 'names stand')} for more than one node, such as ${quoted([...shared][0])}, so their prices may conflict. To keep them apart, withdraw the import and ${ADVICE.nodeIds}`,
  ];
}

/** Turns one group of rows into a fragment for each series that its columns hold. */
function fragmentMaker(source: IsoTable, placed: Placed, zone: Zone, nodeOf: Reader, chosen?: Market) {
  const { layout, table } = source;
  const [marketOf, componentOf] = [readerOf(source, 'market'), readerOf(source, 'component')];
  const components = new Map<string | undefined, Component>(Object.entries(layout.components));
  const readers = source.prices.map((own) => ({ ...own, cells: numbersOf(table, own.field.name) }));
  const bySeries = [...Map.groupBy(readers, (column) => `${column.market} ${column.component}`).values()];
  const writer = new PointWriter();
  return (rows: Int32Array): Fragment[] => {
    const [first] = rows;
    const [node, day, minutes] = [nodeOf(first), placed.days[first], placed.minutes[first] as Minutes];
    const hours = zone.hoursIn(day);
    const version = Number.isNaN(placed.versions[first]) ? null : placed.versions[first];
    const step = evenStep(placed, rows, table.lines, hours);
    const write = (columns: typeof readers): Pick<Fragment, 'points' | 'isWhole'> => {
      const [{ cells: only }] = columns;
      const isPackable = step !== undefined && columns.length === 1 && only.kind === 'decimal';
      const packed = isPackable && packDay(only, rows, table.lines[first], step);
      if (packed) return { points: packed, isWhole: true };
      writer.begin(minutes);
      for (const { cells, hour = 1 } of columns) {
        const shift = (hour - 1) * SECONDS_PER_HOUR;
        for (let at = 0; at < rows.length; at++) {
          const row = rows[at];
          writer.addCell(cells, row, placed.starts[row] + shift, placed.secondsOf(row), table.lines[row]);
        }
      }
      return writer.finish(hours);
    };
    return bySeries.flatMap((columns) => {
      const { points, isWhole } = write(columns);
      if (points === '') return [];
      const market =
        columns[0].market ?? (marketOf ? layout.markets[marketOf(first)] : marketOfFile(source, minutes, chosen));
      const component = components.get(componentOf?.(first)) ?? (columns[0].component as Component);
      return { iso: layout.iso, node, market, component, minutes, day, hours, created: null, version, points, isWhole };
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
  const readable = validRows(table);
  const valid = withoutLoneSuperseded(source, readable, intervals.starts);
  const placed = {
    ...placeInDays(intervals, zone),

    versions: versionsOf(source, intervals),
  };

  const nodes = source.roles.get('node') as Column;
  const [nameOf, idOf] = [cellReader(nodes), nodeIds ? readerOf(source, 'id') : undefined];
  const nodeOf: Reader = idOf ? (row) => `${nameOf(row)} ${idOf(row)}`.trim() : nameOf;
  const fragments = groupsOf(source, placed, valid, nodeIds)
    .flatMap(fragmentMaker(source, placed, zone, nodeOf, market))
    .toArray();
  return {
    layout: layout.name,
    timezone: layout.timezone,
    preliminary: layout.preliminary || source.clues.some((clue) => clue.preliminary),
    table,
    fragments,
    invalid: invalidRows(table, nodes, { kind: 'date', values: placed.days }).toArray(),
    warnings: [...source.warnings, ...sharedNamesWarning(source, valid, nodeOf)],
  };
}
