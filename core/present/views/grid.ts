import type { Sheet } from '../output/sheet.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { gathered, sequence } from '../../base/tables/arrays.ts';
import { cellText, rowCountOf, type Column } from '../../base/tables/column.ts';
import { sumOf, withoutSigns } from '../../base/tables/numbers.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { sortRows, type Ranks } from '../../base/tables/sort.ts';
import { filterTest } from './filter.ts';
import { searchTest, soughtWords, type SoughtWord } from './search.ts';
import type { GridColumn, Page, View } from './view.ts';

/** A grid's column and its cells. `rows` picks a row of `data` for each line, or -1 for a blank, without a copy. */
export interface GridSource extends GridColumn {
  data: Column;
  rows?: Int32Array;
  /** A search passes over it, as it does a line number. */
  unsearched?: boolean;
}

export const typeOfColumn = ({ kind }: Column): GridColumn['type'] => (kind === 'wide' ? 'decimal' : kind);

function keep(lines: Int32Array, test: (line: number) => boolean): Int32Array {
  let count = 0;
  for (let i = 0; i < lines.length; i++) if (test(lines[i])) lines[count++] = lines[i];
  return lines.subarray(0, count);
}

/** Remembers the last few answers, most recent last. */
function remembered<T>(answers: Map<string, T>, question: unknown, work: () => T): T {
  const key = JSON.stringify(question);
  const answer = answers.get(key) ?? work();
  answers.delete(key);
  answers.set(key, answer);
  for (const oldest of answers.keys()) if (answers.size > 4) answers.delete(oldest);
  return answer;
}

/** Answers views of a table. It remembers the latest, so that the next page costs only its own cells. */
export class Grid {
  readonly lineCount: number;
  readonly columns: readonly GridSource[];
  readonly #fitting = new Map<string, Int32Array>();
  readonly #totals = new Map<string, Page['totals']>();
  readonly #sorted = new Map<string, Int32Array>();
  readonly #ranks = new Map<string, Ranks>();
  readonly #groups: Int32Array | undefined;

  /** Neighbouring lines with the same number in `groups` stay together in a sort, placed by the first of them. */
  constructor(lineCount: number, columns: readonly GridSource[], groups?: Int32Array) {
    this.#groups = groups;
    this.lineCount = lineCount;
    this.columns = columns;
  }

  column(id: string): GridSource {
    return (
      this.columns.find((column) => column.id === id) ??
      refuse({
        code: 'view.column',
        cause: `This table has no column ${quoted(id)}.`,
        remedy: 'Clear the filter or the sort.',
      })
    );
  }

  /** The lines that fit a view, in the table's own order. Do not change the array. */
  fitting({ filters, search }: Pick<View, 'filters' | 'search'>): Int32Array {
    return remembered(this.#fitting, [filters, search], () => {
      let lines = sequence(this.lineCount);
      for (const filter of filters) {
        const { data, rows } = this.column(filter.column);
        const test = filterTest(data, filter);
        lines = keep(lines, rows ? (line) => test(rows[line]) : test);
      }
      for (const word of soughtWords(search)) {
        const found = this.#linesWith(word);
        lines = keep(lines, (line) => found[line] === 1);
      }
      return lines;
    });
  }

  /** The lines that fit a view, in its order, with blanks last. Do not change the array. */
  lines(view: View): Int32Array {
    if (view.sort.length === 0) return this.fitting(view);
    const keys = (): Ranks[] => view.sort.map((sort) => this.#sortKey(sort));
    return remembered(this.#sorted, view, () => sortRows(keys(), this.fitting(view)));
  }

  cell({ data, rows }: GridSource, line: number): string {
    const row = rows ? rows[line] : line;
    return row < 0 ? '' : cellText(data, row);
  }

  /** The exact total of each column that has one, over some lines. */
  totalsOf(lines: Int32Array): Page['totals'] {
    return this.columns.map(({ total, data, rows }) =>
      total && (data.kind === 'decimal' || data.kind === 'wide')
        ? sumOf(pickRows(data, rows ? gathered(rows, lines) : lines))
        : null,
    );
  }

  page(view: View, start: number, count: number): Page {
    const lines = this.lines(view);
    return {
      columns: this.columns.map(({ id, title, type, total, places, data }) => ({
        id,
        title,
        type,
        total,
        places: places ?? ('scale' in data ? data.scale : undefined),
      })),
      rows: Array.from(lines.subarray(start, start + count), (index) => ({
        index,
        cells: this.columns.map((column) => this.cell(column, index)),
      })),
      shown: lines.length,
      all: this.lineCount,
      totals: remembered(this.#totals, [view.filters, view.search], () => this.totalsOf(this.fitting(view))),
    };
  }

  /** The view as it would be exported: all columns, or just these, in this order. */
  sheet(view: View, ids?: readonly string[]): Sheet {
    const columns = ids?.map((id) => this.column(id)) ?? this.columns;
    return {
      columns: columns.map(({ title, data, rows, type }) => ({ title, data, rows, fixed: type === 'money' })),
      lines: this.lines(view),
    };
  }

  /** 1 for each line that has the word. Rows are tested in their own order, which reads memory from front to back. */
  #linesWith(word: SoughtWord): Uint8Array {
    const found = new Uint8Array(this.lineCount);
    const searched = this.columns.filter(({ unsearched }) => !unsearched);
    for (const [rows, columns] of Map.groupBy(searched, (column) => column.rows)) {
      let hits: Uint8Array | undefined;
      for (const { data } of columns) {
        const test = searchTest(data, word);
        if (!test) continue;
        hits ??= new Uint8Array(Math.max(...columns.map((column) => rowCountOf(column.data))));
        for (let row = 0, count = rowCountOf(data); row < count; row++) if (test(row)) hits[row] = 1;
      }
      if (!hits) continue;
      const byLine = rows ? gathered(hits, rows) : hits;
      for (let line = 0; line < found.length; line++) found[line] |= byLine[line];
    }
    return found;
  }

  #sortKey({ column, descending, absolute }: View['sort'][number]): Ranks {
    const { ranks, count } = remembered(this.#ranks, [column, absolute], () => {
      const { data, rows } = this.column(column);
      const byRow = rankRows(absolute ? withoutSigns(data) : data);
      return rows ? { ranks: gathered(byRow.ranks, rows), count: byRow.count } : byRow;
    });
    const placed = new Int32Array(ranks.length);
    const groups = this.#groups;
    for (let line = 0, rank = 0; line < placed.length; line++) {
      if (!groups || line === 0 || groups[line] !== groups[line - 1]) rank = ranks[line];
      placed[line] = rank === 0 ? count - 1 : descending ? count - 1 - rank : rank - 1;
    }
    return { ranks: placed, count };
  }
}
