import type { Side } from '../models/plan-types.ts';
import { plus } from '../../base/tables/arrays.ts';
import { cellText, hasBlanks, type Column } from '../../base/tables/column.ts';
import { rankFields, rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { routeTo, type Picks } from '../../base/tables/route.ts';
import type { Ranks } from '../../base/tables/sort.ts';
import { columnOf, joinTables, type Table } from '../../base/tables/table.ts';

/** A side's rows as its result numbers them: today's, then those carried forward. */
export const withCarried = (table: Table, carried: Table | undefined): Table =>
  carried?.rowCount ? joinTables([table, carried]) : table;

/** Rows of the two sides, by their joint numbers, in canonical order. */
export interface Rows {
  masters: Int32Array;
  matchers: Int32Array;
}

/** Columns that are put in another order only when they are asked for. */
class ReorderedColumns extends Map<string, Column> {
  readonly #rows: Int32Array;
  #picks: Picks | undefined;
  readonly #done = new Set<string>();

  constructor(columns: ReadonlyMap<string, Column>, rows: Int32Array) {
    super(columns);
    this.#rows = rows;
  }

  override get(field: string): Column | undefined {
    const column = super.get(field);
    if (column && !this.#done.has(field)) this.set(field, pickRows(column, (this.#picks ??= routeTo(this.#rows))));
    this.#done.add(field);
    return super.get(field);
  }
}

const nameOf = (masterFields: readonly string[], matcherFields: readonly string[]): string =>
  JSON.stringify([masterFields, matcherFields]);

export type SideTable = Pick<Table, 'rowCount' | 'columns'>;

/** The two tables of one matcher. Their rows share one numbering: the master's first, then the matcher's. */
export class Sides<Own extends SideTable = SideTable> {
  readonly master: Own;
  readonly matcher: Own;
  /** The joint number of the matcher's first row. */
  readonly split: number;
  readonly size: number;
  readonly #keys = new Map<string, Ranks[]>();
  /** The tables in the order of their files, which need no reordering to be searched. */
  readonly #source: Record<Side, SideTable>;

  constructor(master: Own, matcher: Own, source: Record<Side, SideTable> = { master, matcher }) {
    this.master = master;
    this.matcher = matcher;
    this.split = master.rowCount;
    this.size = this.split + matcher.rowCount;
    this.#source = source;
  }

  /** The same sides with other row numbers. `rows` lists the joint rows, still with the master's first. */
  reordered(rows: Int32Array): Sides {
    const tableOf = (side: Side, own: Int32Array): SideTable => ({
      rowCount: own.length,
      columns: new ReorderedColumns(this[side].columns, this.own(side, own)),
    });
    const [masters, matchers] = [rows.subarray(0, this.split), rows.subarray(this.split)];
    return new Sides(tableOf('master', masters), tableOf('matcher', matchers), this.#source);
  }

  hasBlanks(side: Side, field: string): boolean {
    return hasBlanks(columnOf(this.#source[side], field));
  }

  column(side: Side, field: string): Column {
    return columnOf(this[side], field);
  }

  /** Joint rows as rows of their side's own table. */
  own(side: Side, rows: Int32Array): Int32Array {
    return side === 'master' ? rows : plus(rows, -this.split);
  }

  /** Ranks over all joint rows, for a field of each side. */
  ranks(masterField: string, matcherField: string): Ranks {
    return this.keys([masterField], [matcherField])[0];
  }

  /** Ranks over all joint rows for some fields of each side, packed into as few keys as hold them; at least one. */
  keys(masterFields: readonly string[], matcherFields: readonly string[]): Ranks[] {
    const name = nameOf(masterFields, matcherFields);
    const known = this.#keys.get(name);
    if (known) return known;
    const fields = masterFields.map((field, index) => [
      this.column('master', field),
      this.column('matcher', matcherFields[index]),
    ]);
    return this.#keep(name, rankFields(fields));
  }

  /** Takes a key that is known to order and equate the rows as these fields do. */
  setKey(masterFields: readonly string[], matcherFields: readonly string[], key: Ranks): void {
    this.#keep(nameOf(masterFields, matcherFields), [key]);
  }

  #keep(name: string, keys: Ranks[]): Ranks[] {
    this.#keys.set(name, keys);
    return keys;
  }

  /** Ranks of some rows of one side among themselves, in the order given. */
  ranksAmong(side: Side, field: string, rows: Int32Array): Ranks {
    return rankRows(pickRows(this.column(side, field), this.own(side, rows)));
  }

  /** A joint row's fields as canonical text. */
  texts(row: number, fields: readonly string[]): string[] {
    const [side, own] = row < this.split ? (['master', row] as const) : (['matcher', row - this.split] as const);
    return fields.map((field) => cellText(this.column(side, field), own));
  }
}
