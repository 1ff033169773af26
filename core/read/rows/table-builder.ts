import { everyColumn } from './header.ts';
import { rawText } from './packed-number.ts';
import type { Header, RawTable, ReadRequest, Row } from './raw-table.ts';
import { RowCollector } from './row-collector.ts';
import { isTrailer } from './trailers.ts';

/** The rows that a glance reads. */
export const GLANCE_ROWS = 200;

/** Where a table is: the member or sheet, what messages call it, and its format. */
export type Place = { name: string; file: string } & { format: string };

/** A file's own number has no decimal mark to doubt, so it is written in a way that leaves none. */
function unmistakable(number: string, request: ReadRequest): string {
  if (request.decimal === ',') return number.replace('.', ',').replace(/,\d{3}$/, '$&0');
  return number.at(-4) === '.' && !/e/i.test(number) ? `${number}0` : number;
}

/** Builds a table from rows that a reader has already split into cells. */
export class TableBuilder {
  /** The places of the cells that feed `decimal` fields. */
  readonly numberPositions: readonly number[];
  readonly collector: RowCollector;
  readonly #request: ReadRequest;
  readonly #place: Place;
  #rowCount = 0;

  constructor(found: Header, request: ReadRequest, place: Place) {
    const header = request.whole ? everyColumn(found, place.file) : found;
    this.collector = new RowCollector(header, place.file, { quotesOnly: request.whole });
    this.#request = request;
    this.#place = place;
    this.numberPositions = [...new Set(header.positions.filter((_, index) => header.needs[index].numeric))];
  }

  get hasEnough(): boolean {
    return this.#request.glance === true && this.#rowCount >= GLANCE_ROWS;
  }

  isTrailer(cells: readonly string[]): boolean {
    return isTrailer(cells, this.collector.anchors);
  }

  add(row: Row): void {
    for (const position of this.numberPositions) {
      if (row.isNumber?.[position]) row.cells[position] = unmistakable(row.cells[position], this.#request);
    }
    this.#rowCount++;
    this.collector.add(row);
  }

  finish(warnings: readonly string[] = []): RawTable {
    const { name, file, format } = this.#place;
    return {
      ...this.collector.finish(),
      header: this.collector.header,
      member: name,
      format,
      warnings: warnings.map((warning) => `${file}: ${warning}`),
    };
  }
}

/** A table of rows under a known header. `warnings` is read once the rows are through, so making them may add to it. */
export function tableOf(
  header: Header,
  rows: Iterable<Row>,
  request: ReadRequest,
  place: Place,
  warnings: readonly string[] = [],
): RawTable {
  const builder = new TableBuilder(header, request, place);
  for (const row of rows) {
    builder.add(row);
    if (builder.hasEnough) break;
  }
  return builder.finish(warnings);
}

/** A row's cells, as written. */
export const cellsOfRow = ({ columns }: RawTable, row: number): string[] =>
  columns.map((column) => (column ? rawText(column, row) : ''));
