import { gathered, IntList } from '../../tables/arrays.ts';
import { Total } from '../../tables/numbers.ts';
import { rankRows } from '../../tables/ranks.ts';
import { ranksAt, sortGroups } from '../../tables/sort.ts';
import { fixedText } from '../../values/units.ts';
import type { View } from '../../views/view.ts';
import type { Worklist } from '../worklist.ts';
import { boardOf } from './board.ts';
import { impactsOf, sizesOf } from './impact.ts';

export interface Tally {
  count: number;
  /** Dollars, with signs and without. Breaks whose impact is unknown add nothing. */
  net: string;
  gross: string;
}

export interface Group extends Tally {
  /** The cell of each column that it was grouped by. */
  values: string[];
  /** The filters that show it. */
  filters: View['filters'];
  /** The id of its largest break. */
  largest: string;
}

function totalsOf({ breaks }: Worklist, order: Int32Array, lines: Int32Array): [net: bigint, gross: bigint] {
  const [net, gross] = [new Total(impactsOf(breaks)), new Total(sizesOf(breaks))];
  for (let place = 0; place < lines.length; place++) {
    net.add(order[lines[place]]);
    gross.add(order[lines[place]]);
  }
  return [net.units, gross.units];
}

export function tallyOf(list: Worklist, lines: Int32Array): Tally {
  const [net, gross] = totalsOf(list, boardOf(list).order, lines);
  return { count: lines.length, net: fixedText(net, 2), gross: fixedText(gross, 2) };
}

const MOST_GROUPS = 200;

/** Some lines of the board, gathered by their cells in some columns: the groups with the most dollars, and their number. */
export function groupsOf(
  list: Worklist,
  lines: Int32Array,
  by: readonly string[],
  most = MOST_GROUPS,
): { groups: Group[]; all: number } {
  const { grid, order } = boardOf(list);
  const columns = by.map((id) => grid.column(id));
  const keys = columns.map(({ data, rows }) => ranksAt(rankRows(data), rows ? gathered(rows, lines) : lines));
  const { order: places, startsGroup } = sortGroups(keys, lines.length);
  const sorted = gathered(lines, places);
  const starts = new IntList();
  startsGroup.forEach((starting, place) => starting && starts.push(place));
  const spans = Array.from(starts.view(), (start, at) => {
    const own = sorted.subarray(start, at + 1 < starts.length ? starts.items[at + 1] : sorted.length);
    return { own, gross: totalsOf(list, order, own)[1] };
  }).sort((a, b) => Number(b.gross - a.gross) || b.own.length - a.own.length);
  const groups = spans.slice(0, most).map(({ own }): Group => {
    const values = columns.map((column) => grid.cell(column, own[0]));
    const filters = values.map((value, at): View['filters'][number] =>
      value === '' ? { column: by[at], test: 'blank', values: [] } : { column: by[at], test: 'is', values: [value] },
    );
    return { values, filters, largest: grid.cell(grid.column('id'), own[0]), ...tallyOf(list, own) };
  });
  return { groups, all: spans.length };
}
