import { leftOutOf } from '../../read/fields/load-file.ts';
import type { LeftOut } from '../../read/fields/left-out.ts';
import type { LoadedFile } from '../../read/fields/load.ts';
import type { TypedPart } from '../../read/fields/type-table.ts';
import { headerKey } from '../../read/rows/header.ts';
import { sequence } from '../../base/tables/arrays.ts';
import { cellText, isBlank, type Column } from '../../base/tables/column.ts';
import { columnOf, originName } from '../../base/tables/table.ts';
import { canonicalCode } from '../../base/values/text.ts';

/** Rows that may have been sent twice as one: a whole file, or one statement of it. */
export interface Sending {
  part: Part;
  /** Blank for a whole file. */
  statement: string;
  /** Numbered within the part. */
  rows: Int32Array;
}

const namesStatement = (header: string): boolean =>
  /^(?:statement(?:id|number|num|no|#)|invoice(?:id|number|num|no|#)?)\.?$/.test(headerKey(header));

/** One file, zip member or sheet of a source. */
export class Part {
  readonly typed: TypedPart;
  readonly name: string;
  /** The number of its first row in the source's table. */
  readonly start: number;
  /** Read when first asked for. A glance has only the headers right. */
  readonly leftOut: (glance?: boolean) => Promise<LeftOut | undefined>;

  constructor(typed: TypedPart, start: number, leftOut: Part['leftOut']) {
    this.typed = typed;
    this.name = originName(typed.table.origins[0]);
    this.start = start;
    this.leftOut = leftOut;
  }

  whole(): Sending {
    return { part: this, statement: '', rows: sequence(this.typed.table.rowCount) };
  }

  async statements(): Promise<Sending[]> {
    const ids = await this.#statementIds();
    if (!ids) return [];
    const known = new Map<number, string>();
    const idOf = (row: number): string => {
      const code = ids.kind === 'text' ? ids.codes[row] : row;
      if (!known.has(code)) known.set(code, canonicalCode(cellText(ids, row)));
      return known.get(code) ?? '';
    };
    const filled = this.whole().rows.filter((row) => !isBlank(ids, row) && idOf(row) !== '');
    return Array.from(Map.groupBy(filled, idOf), ([statement, rows]) => ({
      part: this,
      statement,
      rows: Int32Array.from(rows),
    }));
  }

  async #statementIds(): Promise<Column | undefined> {
    const { table, headers } = this.typed;
    const [{ headers: read, format }] = table.origins;
    const field = read.find((names) => names.some(namesStatement));
    if (field) return columnOf(table, field[0]);
    // A document's reader shows only the names that it was asked for.
    const all = format === 'xml' || format === 'json' ? [...((await this.leftOut(true))?.keys() ?? [])] : headers;
    const header = all.find(namesStatement);
    return header === undefined ? undefined : (await this.leftOut())?.get(headerKey(header));
  }
}

export function partsOf(files: readonly LoadedFile[]): Part[] {
  let end = 0;
  return files.flatMap(({ task, parts }) => {
    const readings: Promise<(LeftOut | undefined)[]>[] = [];
    return parts.map((typed, index) => {
      const leftOut: Part['leftOut'] = async (glance = false) =>
        (await (readings[Number(glance)] ??= leftOutOf(task, parts, glance)))[index];
      return new Part(typed, (end += typed.table.rowCount) - typed.table.rowCount, leftOut);
    });
  });
}
