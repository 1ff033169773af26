import { matchesGlob } from 'node:path';
import type { Layout, ReadOptions } from '../../read/fields/field.ts';
import { needsOf } from '../../read/fields/type-table.ts';
import type { SourceFile } from '../../base/files/source-file.ts';
import { headerKey } from '../../read/rows/header.ts';
import type { RawTable } from '../../read/rows/raw-table.ts';
import { GLANCE_ROWS } from '../../read/rows/table-builder.ts';
import type { SourcePlan } from '../../engine/models/plan-types.ts';
import type { Problem } from '../../base/problem.ts';
import { ISO_LAYOUTS } from '../../prices/profiles.ts';
import { WIDE } from '../../prices/wide.ts';
import { readTables } from '../../read/open/read.ts';
import { seeColumns, type SeenColumn } from './columns.ts';
import { given, glanceAt, orProblem } from './glance.ts';
import { allowedShare, isNeeded, suggestColumns, type ColumnChoice } from './suggest.ts';

/** How well a file suits a source. */
export interface Fit {
  /** One of the source's layouts reads it as it is. */
  fits: boolean;
  /** That layout's name; empty for the source's own fields. */
  layout: string;
  /** How many of the layout's columns have a value in the first rows. */
  filled?: number;
  /** If none does, the likely columns. */
  suggested: ColumnChoice[];
  /** If none does, the fields that must be given a column. */
  needed: string[];
  /** The sheet, or the file inside an archive, that suits best. */
  member?: string;
  /** How the source would open it. */
  opensWith?: ReadOptions;
  /** It has a header and no row. */
  isEmpty?: boolean;
  /** Why the file cannot be read at all. */
  problem?: Problem;
  score: number;
}

export const isFor = ({ file }: { file?: string }, name: string): boolean =>
  file !== undefined && matchesGlob(name.toLowerCase(), file.toLowerCase());

/** The layouts that a run would try for a file of this name, and the options that it would open the file with. */
export function readingOf(source: SourcePlan, name: string, chosen: ReadOptions): [Layout[], ReadOptions] {
  const named = source.layouts.filter((layout) => isFor(layout, name));
  const layouts = named.length > 0 ? named : source.layouts.filter(({ file }) => file === undefined);
  const { encoding, sheet, records } = layouts[layouts.length - 1];
  return [layouts, { ...given({ encoding, sheet, records }), ...given(chosen) }];
}

const columnFor = (headers: readonly string[], columns: readonly SeenColumn[]): SeenColumn | undefined =>
  columns.find(({ header }) => headers.some((accepted) => headerKey(accepted) === headerKey(header)));

/** Above 0 for columns that keep their fields' patterns and lists of values, and well below for ones that do not. */
function contractScore({ fields }: Layout, columns: readonly SeenColumn[]): number {
  return fields.reduce((score, field) => {
    const column = columnFor(field.headers ?? [field.name], columns);
    const share = column && allowedShare(field, column);
    return score + (share === undefined ? 0 : share > 0.5 ? 5 : -25);
  }, 0);
}

function exactFit(layout: Layout, table: RawTable, columns: readonly SeenColumn[]): Fit | undefined {
  const keys = new Set(table.header.cells.map(headerKey));
  const needs = needsOf(layout.fields);
  const found = needs.filter(({ headers }) => headers.some((header) => keys.has(headerKey(header))));
  if (found.length === 0 || needs.some((need) => need.required && !found.includes(need))) return undefined;
  const score = 100 + found.length + (layout.name === '' ? 0 : 15) + contractScore(layout, columns);
  const filled = found.filter(({ headers }) =>
    columnFor(headers, columns)?.values.some((value) => value !== ''),
  ).length;
  return { fits: true, filled, layout: layout.name, suggested: [], needed: [], member: table.member, score };
}

function likelyFit(source: SourcePlan, columns: readonly SeenColumn[], member?: string): Fit {
  const fields = [...source.fields.values()];
  const suggested = suggestColumns(fields, columns);
  const needed = fields.filter(isNeeded).map(({ name }) => name);
  const lacking = needed.filter((name) => !suggested.some(({ field }) => field === name));
  return {
    fits: false,
    layout: '',
    suggested,
    needed,
    member,
    score: (40 * suggested.length) / fields.length - lacking.length,
  };
}

/** A file that is looked at once for each way of opening it, however many sources it is held against. */
export class Candidate {
  readonly #file: SourceFile;
  readonly #options: ReadOptions;
  readonly #looks = new Map<string, Promise<{ value?: [RawTable, SeenColumn[]][]; problem?: Problem }>>();
  #asPrices: Promise<{ value?: string }> | undefined;

  constructor(file: SourceFile, options: ReadOptions) {
    this.#file = file;
    this.#options = options;
  }

  async fitTo(source: SourcePlan): Promise<Fit> {
    const [layouts, options] = readingOf(source, this.#file.name, this.#options);
    const { value: tables = [], problem } = await this.look(options);
    const exact = tables.flatMap((seen) => layouts.flatMap((layout) => exactFit(layout, ...seen) ?? []));
    const likely = (): Fit[] => tables.map(([{ member }, columns]) => likelyFit(source, columns, member));
    const best =
      exact.at(0) ??
      likely()
        .sort((a, b) => b.score - a.score)
        .at(0) ??
      likelyFit(source, []);
    const read = tables.filter(([{ member }]) => exact.length === 0 || exact.some((fit) => fit.member === member));
    const isEmpty = read.length > 0 && read.every(([{ lines }]) => lines.length === 0);
    return { ...best, isEmpty, opensWith: options, problem };
  }

  /** The ISO of a download of prices, which is empty for the wide layout; undefined for any other file. */
  async isoOfPrices(): Promise<string | undefined> {
    const { value } = await (this.#asPrices ??= orProblem(async () => {
      const { encoding, sheet } = this.#options;
      const layouts = [...ISO_LAYOUTS, WIDE].map(({ fields }) => needsOf(fields));
      const [table] = await readTables(this.#file, { layouts, encoding, sheet, glance: true, allSheets: !sheet });
      return ISO_LAYOUTS.at(table.header.layout)?.iso ?? '';
    }));
    return value;
  }

  look(options = this.#options): Promise<{ value?: [RawTable, SeenColumn[]][]; problem?: Problem }> {
    const key = JSON.stringify(options);
    const seen = async (): Promise<[RawTable, SeenColumn[]][]> =>
      (await glanceAt(this.#file, options)).map((table) => [table, seeColumns(table, GLANCE_ROWS)]);
    const look = this.#looks.get(key) ?? orProblem(seen);
    this.#looks.set(key, look);
    return look;
  }
}
