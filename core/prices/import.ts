import { invalidRowsWarning } from '../read/fields/load.ts';
import type { SourceFile } from '../base/files/source-file.ts';
import { ADVICE, counted, refuse } from '../base/problem.ts';
import type { Db } from '../store/workspace.ts';
import { originName } from '../base/tables/table.ts';
import { isoDate } from '../base/values/days.ts';
import type { Finding } from './findings.ts';
import { gridOf, isSameGrid } from './grid.ts';
import type { Fragment } from './points.ts';
import { readPrices, type ReadChoices } from './read.ts';
import { isRevised, resolveDay, type HourPrice, type Publication, type Quote } from './resolve.ts';
import { seriesKey, seriesOf, seriesTitle, type Series } from './series.ts';
import {
  digestOf,
  publicationReader,
  seriesOfNode,
  type FileSummary,
  type PreparedFile,
  type StoredTable,
} from './store.ts';

export interface ReadFile extends PreparedFile {
  invalid: Finding[];
  warnings: string[];
}

function spanOf(tables: readonly StoredTable[]): Pick<FileSummary, 'nodes' | 'from' | 'to' | 'series' | 'first'> {
  const nodes = new Set<string>();
  const series = new Set<string>();
  let latest: Fragment | undefined;
  let [from, to] = [Infinity, -Infinity];
  for (const { fragments } of tables) {
    for (const fragment of fragments) {
      nodes.add(fragment.node);
      const { iso, market, minutes } = fragment;
      if (iso !== latest?.iso || market !== latest.market || minutes !== latest.minutes)
        series.add(seriesTitle({ iso, market, minutes, component: 'total' }));
      latest = fragment;
      from = Math.min(from, fragment.day);
      to = Math.max(to, fragment.day);
    }
  }
  const shown = (day: number): string => (nodes.size === 0 ? '' : isoDate(day));
  const fragments = tables.find((table) => table.fragments.length > 0)?.fragments;
  const first = fragments?.find(({ component }) => component === 'total') ?? fragments?.[0];
  return { nodes: nodes.size, from: shown(from), to: shown(to), series: [...series], first: first && seriesOf(first) };
}

/** Everything that can be done with a file before the workspace is locked. */
export async function prepareFile(file: SourceFile, choices: ReadChoices, onRead?: () => void): Promise<ReadFile> {
  const read = await readPrices(file, choices, onRead);
  const tables = read.map(({ table, timezone, preliminary, fragments }) => ({
    source: originName(table.origins[0]),
    timezone,
    preliminary: Number(preliminary),
    fragments,
  }));
  const invalid = read.flatMap((part) => part.invalid);
  const rows = read.reduce((count, { table }) => count + table.rowCount, 0);
  if (rows > 0 && invalid.length === rows) {
    refuse({
      code: 'prices.allInvalid',
      file: file.name,
      cause: `No row could be read. ${read.flatMap(({ table }) => invalidRowsWarning(table))[0]}`,
      remedy: 'Check that it is a file of energy prices, as it was downloaded.',
    });
  }
  const warnings = read.flatMap((part) => [...part.warnings, ...invalidRowsWarning(part.table)]);
  const layouts = [...new Set(read.map(({ layout }) => layout))];
  const summary = { name: file.name, layouts, rows, invalid: invalid.length, ...spanOf(tables) };
  if (summary.nodes === 0) warnings.push(`${file.name}: The file has ${rows === 0 ? 'a header but ' : ''}no prices.`);
  if (choices.market && tables.some(({ fragments }) => fragments.some(({ market }) => market !== choices.market))) {
    warnings.push(`${file.name}: The file says that it is ${summary.series.join(' and ')}, ${ADVICE.marketUnused}`);
  }
  return { file, tables, summary, digest: digestOf(tables), invalid, warnings };
}

/** A larger file is more than a header, and is not worth reading twice. */
const MOST_BYTES_PREVIEWED = 2 ** 18;

/** The warnings of a file that gives no price; none for any other. */
export async function whyNoPrices(file: SourceFile, choices: ReadChoices): Promise<string[]> {
  if (file.size > MOST_BYTES_PREVIEWED) return [];
  const { summary, warnings } = await prepareFile(file, choices);
  return summary.nodes === 0 ? warnings : [];
}

const pricesOf = (quotes: readonly Quote[], joint: string): string =>
  [...new Set(quotes.map(({ price }) => price))].join(joint);

/** What is worth saying about an hour after an import. `isNew` picks the quotes that the import brought. */
function remarkOn(hour: HourPrice, isNew: (quote: Quote) => boolean): [Finding['kind'], string, Quote[]] | undefined {
  const { state, standing, replaced } = hour;
  if (state === 'gap') return ['gap', 'no file has a value for this hour', []];
  if (!standing.some(isNew)) return undefined;
  if (state === 'conflict') return ['conflict', pricesOf(standing, ' against '), standing];
  if (replaced.some((quote) => !isNew(quote)) && isRevised(hour)) {
    const detail =
      standing.length > 1 ? `the hour is now ${hour.price}` : `${pricesOf(replaced, ', ')} is now ${hour.price}`;
    return ['replaced', detail, [...replaced, ...standing]];
  }
  if (state !== 'incomplete') return undefined;
  return ['incomplete', `${hour.price} is the mean of only ${counted(standing.length, 'interval')}`, standing];
}

interface Arrival {
  fragment: Fragment;
  table: Omit<StoredTable, 'fragments'>;
}

/** Whether several publications each have the whole day, and all agree. Such a day needs no closer look. */
function isRepeated(publications: readonly Publication[]): boolean {
  if (publications.length === 1) return false;
  const [first, ...rest] = publications.map(gridOf);
  return first !== undefined && rest.every((grid) => grid && isSameGrid(grid, first));
}

/** What the files would do to the store: each gap, conflict, incomplete hour and replaced price on the days they touch. */
export function* reviewImport(db: Db, files: readonly ReadFile[], now: number): Generator<Finding> {
  const touched = new Map<string, Map<number, Arrival[]>>();
  for (const { fragments, ...table } of files.flatMap(({ tables }) => tables)) {
    for (const fragment of fragments) {
      const key = seriesKey(fragment);
      const days = touched.get(key) ?? new Map<number, Arrival[]>();
      touched.set(key, days);
      days.set(fragment.day, [...(days.get(fragment.day) ?? []), { fragment, table }]);
    }
  }
  const storedFor = publicationReader(db);
  const joined = (of: Series): Series =>
    (of.iso === '' && seriesOfNode(db, of.node).find((own) => seriesKey({ ...own, iso: '' }) === seriesKey(of))) || of;
  for (const days of touched.values()) {
    const [[{ fragment: first }]] = days.values();
    const [from, to] = [days.keys().reduce((a, b) => Math.min(a, b)), days.keys().reduce((a, b) => Math.max(a, b))];
    const series = seriesOf(joined(first));
    const stored = Map.groupBy(storedFor(series, from, to), ({ day }) => day);
    for (const [day, arrivals] of days) {
      if (arrivals.length === 1 && arrivals[0].fragment.isWhole && !stored.has(day)) continue;
      const incoming = arrivals.map(({ fragment, table }): Publication =>
        Object.assign({}, fragment, table, { created: fragment.created ?? now }),
      );
      const publications = [...(stored.get(day) ?? []), ...incoming];
      if (isRepeated(publications)) continue;
      const hours = resolveDay(publications);
      const isNew = ({ of }: Quote): boolean => incoming.includes(of);
      for (let index = 0; index < hours.length; index++) {
        const remark = remarkOn(hours[index], isNew);
        if (!remark) continue;
        const [kind, detail, quotes] = remark;
        const lines = quotes.map(({ of, line }) => `${of.source}:${line}`);
        yield {
          kind,
          node: first.node,
          day: isoDate(day),
          hour: index + 1,
          detail: `${seriesTitle(first)}: ${detail}`,
          lines,
          series,
        };
      }
    }
  }
  for (const { invalid } of files) yield* invalid;
}
