import { oncePer } from '../../base/once.ts';
import { gathered, IntList } from '../../base/tables/arrays.ts';
import { hasBlanks, type Column, type NumberColumn } from '../../base/tables/column.ts';
import { Total } from '../../base/tables/numbers.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { ranksAt, sortGroups } from '../../base/tables/sort.ts';
import type { Tally } from '../../base/values/display.ts';
import { fixedText } from '../../base/values/units.ts';
import type { View } from '../../present/views/view.ts';
import type { ChosenBreaks } from './choice.ts';
import type { Worklist } from '../queue/worklist.ts';
import { breakGridOf } from './grid/grid.ts';
import { hasUnknownDollars, impactsOf, sizesOf } from './grid/impact.ts';

export interface Group extends Tally {
  /** The cell of each column that it was grouped by. */
  values: string[];
  /** The filters that show it. */
  filters: View['filters'];
}

function totalOf(column: NumberColumn, breaks: Int32Array): bigint {
  const total = new Total(column);
  for (let place = 0; place < breaks.length; place++) total.add(breaks[place]);
  return total.units;
}

const hasBlankImpacts = oncePer(({ breaks }: Worklist) => hasBlanks(impactsOf(breaks)));

const unknownIn = ({ list, breaks }: ChosenBreaks): number =>
  hasBlankImpacts(list) ? breaks.filter((one) => hasUnknownDollars({ list, one })).length : 0;

export function tallyOf(batches: readonly ChosenBreaks[]): Tally {
  const dollars = (of: typeof impactsOf): string =>
    fixedText(
      batches.reduce((sum, { list, breaks }) => sum + totalOf(of(list.breaks), breaks), 0n),
      2,
    );
  return {
    count: batches.reduce((count, { breaks }) => count + breaks.length, 0),
    net: dollars(impactsOf),
    gross: dollars(sizesOf),
    unknown: batches.reduce((count, batch) => count + unknownIn(batch), 0),
  };
}

const MOST_GROUPS = 200;

/** Today groups the queue by counterparty several times. */
const ranksOf = oncePer((column: Column) => rankRows(column));

/** Some lines of the grid, gathered by their cells in some columns: the groups with the most dollars, and their number. */
export function groupsOf(
  list: Worklist,
  lines: Int32Array,
  by: readonly string[],
  most = MOST_GROUPS,
): { groups: Group[]; all: number } {
  const { grid, order } = breakGridOf(list);
  const columns = by.map((id) => grid.column(id));
  const keys = columns.map(({ data, rows }) => ranksAt(ranksOf(data), rows ? gathered(rows, lines) : lines));
  const { order: places, startsGroup } = sortGroups(keys, lines.length);
  const sorted = gathered(lines, places);
  const starts = new IntList();
  startsGroup.forEach((starting, place) => starting && starts.push(place));
  const spans = Array.from(starts.view(), (start, at) => {
    const own = sorted.subarray(start, at + 1 < starts.length ? starts.items[at + 1] : sorted.length);
    return { own, gross: totalOf(sizesOf(list.breaks), gathered(order, own)) };
  }).sort((a, b) => Number(b.gross - a.gross) || b.own.length - a.own.length);
  const groups = spans.slice(0, most).map(({ own }): Group => {
    const values = columns.map((column) => grid.cell(column, own[0]));
    const filters = values.map((value, at): View['filters'][number] =>
      value === '' ? { column: by[at], test: 'blank', values: [] } : { column: by[at], test: 'is', values: [value] },
    );
    return { values, filters, ...tallyOf([{ list, breaks: gathered(order, own) }]) };
  });
  return { groups, all: spans.length };
}
