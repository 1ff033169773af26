import { MISSING_VALUE, PARTIAL } from '../../engine/matching/result.ts';
import { oncePer } from '../../base/once.ts';
import { Grid } from '../../present/views/grid.ts';
import type { GridColumn, GridRow, Page, View } from '../../present/views/view.ts';
import { columnsOf, type Heading, type ResultColumn } from './columns.ts';
import { lineVerdict, wasCompared } from './gaps.ts';
import { laidOut } from './layout.ts';
import { leftoversOf } from './leftovers.ts';
import { spanOf, valueOf, type Opened } from './opened.ts';
import { SIDES } from './pairs.ts';

export interface HeadedPage<Extra> extends Page {
  columns: (GridColumn & Heading)[];
  rows: (GridRow & Extra)[];
}

/** A page of a grid, with its columns' headings and something more for each row. */
export function headedPage<Extra>(
  page: Page,
  columns: readonly ResultColumn[],
  extra: (index: number) => Extra,
): HeadedPage<Extra> {
  return {
    ...page,
    columns: page.columns.map((column, at) => ({ ...column, ...columns[at].heading })),
    rows: page.rows.map((row) => ({ ...row, ...extra(row.index) })),
  };
}

export const gridOf = oncePer(
  (opened: Opened) => new Grid(opened.result.lineCount, columnsOf(opened), opened.result.group),
);

const shownGridOf = oncePer(
  (opened: Opened) => new Grid(opened.result.lineCount, laidOut(opened), opened.result.group),
);

/** The ids of the columns whose cells are why a line is an exception. */
function differingCells(opened: Opened, line: number): string[] {
  const { plan, result } = opened;
  const status = result.status[line];
  if (status === PARTIAL && result.matcher[line] >= 0) {
    const [start] = spanOf(result, line);
    return leftoversOf(opened)
      .failing(start, line)
      .flatMap(({ master, matcher }) => [`matcher.${matcher}`, ...(line === start ? [`master.${master}`] : [])]);
  }
  if (!wasCompared(status)) return [];
  return plan.compare.flatMap((comparison, index) => {
    const sides = SIDES.filter((side) => result[side][line] >= 0);
    const idsOf = (some: typeof sides): string[] => some.map((side) => `${side}.${comparison[side]}`);
    if (lineVerdict(opened, index, line) === 'differs') return [...idsOf(sides), `gap.${comparison.name}`];
    if (status !== MISSING_VALUE) return [];
    const blank = sides.filter((side) => valueOf(opened, side, comparison[side], result[side][line]) === '');
    return comparison.skipBlank && blank.includes('matcher') ? [] : idsOf(blank);
  });
}

export type ResultPage = HeadedPage<{ differs: string[] }>;

export const resultPage = (opened: Opened, view: View, start: number, count: number): ResultPage =>
  headedPage(shownGridOf(opened).page(view, start, count), laidOut(opened), (line) => ({
    differs: differingCells(opened, line),
  }));
