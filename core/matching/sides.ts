import type { Side } from '../models/plan-types.ts';
import { cellText, type Column } from '../tables/column.ts';
import { rankRows } from '../tables/ranks.ts';
import { pickRows } from '../tables/reshape.ts';
import type { Ranks } from '../tables/sort.ts';
import { columnOf, joinTables, type Table } from '../tables/table.ts';
import type { Carried } from './result.ts';

/** A side's rows as its result numbers them: today's, then those carried forward. */
export const withCarried = (table: Table, carried: Table | undefined): Table =>
  carried?.rowCount ? joinTables([table, carried]) : table;

/** Rows of the two sides, by their joint numbers, in canonical order. */
export interface Rows {
  masters: Int32Array;
  matchers: Int32Array;
}

/** The two tables of one matcher. Their rows share one numbering: the master's first, then the matcher's. */
export class Sides {
  readonly master: Table;
  readonly matcher: Table;
  /** The joint number of the matcher's first row. */
  readonly split: number;
  readonly size: number;
  readonly #todayEnds: Record<Side, number>;
  readonly #ranks = new Map<string, Ranks>();

  constructor(master: Table, matcher: Table, carried: Carried = {}) {
    this.master = withCarried(master, carried.master);
    this.matcher = withCarried(matcher, carried.matcher);
    this.split = this.master.rowCount;
    this.size = this.split + this.matcher.rowCount;
    this.#todayEnds = { master: master.rowCount, matcher: this.split + matcher.rowCount };
  }

  get hasCarried(): boolean {
    return this.#todayEnds.master < this.split || this.#todayEnds.matcher < this.size;
  }

  isCarried(row: number): boolean {
    return row >= (row < this.split ? this.#todayEnds.master : this.#todayEnds.matcher);
  }

  column(side: Side, field: string): Column {
    return columnOf(this[side], field);
  }

  /** Joint rows as rows of their side's own table. */
  own(side: Side, rows: Int32Array): Int32Array {
    return side === 'master' ? rows : rows.map((row) => row - this.split);
  }

  /** Ranks over all joint rows, for a field of each side. */
  ranks(masterField: string, matcherField: string): Ranks {
    const key = JSON.stringify([masterField, matcherField]);
    const ranks =
      this.#ranks.get(key) ?? rankRows(this.column('master', masterField), this.column('matcher', matcherField));
    this.#ranks.set(key, ranks);
    return ranks;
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
