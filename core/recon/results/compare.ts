import { Cache } from '../../base/cache.ts';
import { isException } from '../../engine/matching/result.ts';
import { oncePer } from '../../base/once.ts';
import { refuse } from '../../base/problem.ts';
import { labelled } from '../runs/lines.ts';
import type { StoredRun } from '../runs/store.ts';
import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import { blankTexts, isBlank, type Column, type NumberColumn } from '../../base/tables/column.ts';
import { bigUnits, NumberBuilder, sumOf } from '../../base/tables/numbers.ts';
import { joinColumns, pickRows } from '../../base/tables/reshape.ts';
import { textColumn } from '../../base/tables/text-builder.ts';
import { Grid } from '../../present/views/grid.ts';
import type { View } from '../../present/views/view.ts';
import { CHANGES, changesBetween, type ChangeKind, type Changes } from './changes.ts';
import { columnsOf, resultColumn, type ResultColumn } from './columns.ts';
import { findMatcher, type Opened } from './opened.ts';
import { headedPage, type HeadedPage } from './page.ts';

export interface Comparison {
  grid: Grid;
  columns: ResultColumn[];
  changes: Changes;
  tallies: { change: ChangeKind; count: number; dollars: string | null }[];
}

const cellsAt = ({ data, rows }: ResultColumn, lines: Int32Array): Column =>
  pickRows(data, rows ? gathered(rows, lines, -1) : lines);

/** The results' own columns: as they are in the later run, or in the earlier where they have gone. */
function fieldColumns(before: Opened | undefined, after: Opened | undefined, changes: Changes): ResultColumn[] {
  const [earlier, later] = [before, after].map((opened) => (opened ? columnsOf(opened) : []));
  const count = changes.kinds.length;
  const rows = changes.after.map((line, at) => (line >= 0 ? at : count + at));
  return (after ? later : earlier)
    .filter(({ id }) => /^(key|master|matcher|gap)\./.test(id))
    .map((column) => {
      const old = earlier.find(({ id, type }) => id === column.id && type === column.type);
      const gone = old ? cellsAt(old, changes.before) : cellsAt(column, new Int32Array(count).fill(-1));
      return { ...column, total: false, rows, data: joinColumns([cellsAt(column, changes.after), gone]) };
    });
}

/** The dollars of the exceptions on some lines. One that several changes name is counted on just one of them. */
function exceptionDollars(
  opened: Opened | undefined,
  lines: Int32Array,
  isCounted: (at: number) => boolean,
): NumberColumn {
  const dollars = new NumberBuilder(lines.length, 2);
  const { impact, status } = opened?.result ?? {};
  lines.forEach((line, at) => {
    if (!impact || !status || line < 0 || !isCounted(at)) return;
    if (isException(status[line]) && !isBlank(impact, line)) dollars.set(at, bigUnits(impact, line, 2));
  });
  return dollars.finish();
}

function dollarColumns(before: Opened | undefined, after: Opened | undefined, changes: Changes): NumberColumn[] {
  const was = exceptionDollars(before, changes.before, (at) => CHANGES[changes.kinds[at]] !== 'appeared');
  const is = exceptionDollars(after, changes.after, (at) => changes.firstToReach[at] === 1);
  const moved = new NumberBuilder(changes.kinds.length, 2);
  const cents = (column: NumberColumn, at: number): bigint => (isBlank(column, at) ? 0n : bigUnits(column, at, 2));
  for (let at = 0; at < changes.kinds.length; at++)
    if (!isBlank(was, at) || !isBlank(is, at)) moved.set(at, cents(is, at) - cents(was, at));
  return [was, is, moved.finish()];
}

function statusColumn(name: 'before' | 'after', opened: Opened | undefined, lines: Int32Array): ResultColumn {
  const data = opened ? cellsAt(columnsOf(opened)[0], lines) : blankTexts(lines.length);
  const heading = { group: 'Status', label: name, choices: opened?.result.statuses };
  return resultColumn(`status.${name}`, `status_${name}`, data, heading);
}

function compare(before: Opened | undefined, after: Opened | undefined): Comparison {
  const changes = changesBetween(before, after);
  const dollars = before?.result.impact || after?.result.impact ? dollarColumns(before, after, changes) : [];
  const money = { type: 'money', total: true } as const;
  const columns = [
    resultColumn('change', 'change', labelled(CHANGES, changes.kinds), { label: 'Change', choices: [...CHANGES] }),
    statusColumn('before', before, changes.before),
    statusColumn('after', after, changes.after),
    ...dollars.map((data, at) => {
      const label = ['before', 'after', 'moved'][at];
      return resultColumn(`impact.${label}`, `impact_${label}`, data, { group: 'Impact', label }, money);
    }),
    resultColumn('note', 'what_changed', textColumn(changes.notes), { label: 'In the rows' }),
    ...fieldColumns(before, after, changes),
  ];
  const tallies = CHANGES.map((change, kind) => {
    const lines = indexesWhere(changes.kinds.length, (at) => changes.kinds[at] === kind);
    return { change, count: lines.length, dollars: dollars.length > 0 ? sumOf(dollars[2], lines) : null };
  });
  return { grid: new Grid(changes.kinds.length, columns), columns, changes, tallies };
}

const comparisonsOf = oncePer((_after: StoredRun) => oncePer((_before: StoredRun) => new Cache<Comparison>(Infinity)));

/** One matcher's exceptions in two runs, compared. */
export function comparisonOf(before: StoredRun, after: StoredRun, matcher: string): Comparison {
  const [earlier, later] = [findMatcher(before, matcher), findMatcher(after, matcher)];
  if (!earlier && !later) {
    refuse({
      code: 'results.matcher',
      cause: `Neither run ${before.summary.run} nor run ${after.summary.run} has that matcher.`,
      remedy: 'Choose a matcher of either.',
    });
  }
  return comparisonsOf(after)(before).get({ key: matcher }, () => compare(earlier, later));
}

/** Each row has its results' first lines in the two runs; -1 for none. */
export type ComparisonPage = HeadedPage<{ before: number; after: number }> &
  Pick<Comparison, 'tallies'> & { unchanged: number };

export function comparisonPage(
  { grid, columns, changes, tallies }: Comparison,
  view: View,
  start: number,
  count: number,
): ComparisonPage {
  const lines = (at: number) => ({ before: changes.before[at], after: changes.after[at] });
  return { ...headedPage(grid.page(view, start, count), columns, lines), tallies, unchanged: changes.unchanged };
}
