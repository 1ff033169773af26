import { placeOf } from '../fields/load.ts';
import type { Sheet } from '../output/sheet.ts';
import { gathered, indexesWhere, IntList } from '../tables/arrays.ts';
import { cellText, isBlank, type NumberColumn, type TextColumn } from '../tables/column.ts';
import { rankRows } from '../tables/ranks.ts';
import { sortRows } from '../tables/sort.ts';
import { TextBuilder } from '../tables/text-builder.ts';
import { isoDate } from '../values/days.ts';
import type { Zone } from '../values/zone.ts';
import { invalidRows, type Finding } from './findings.ts';
import { createdText, wideSheet, type WideRows } from './wide.ts';

export type Ties = 'conflict' | 'last';

/** In place of a winning row. Both are negative, so both are written as a blank. */
const [NO_VALUE, CONFLICT] = [-1, -2];

/** The valid rows by node and day, and within each such group from the oldest to the newest. */
interface Groups {
  order: Int32Array;
  /** The create date at each place of `order`. */
  created: Float64Array;
  /** Where each group starts in `order`, and then where the last one ends. */
  starts: Int32Array;
}

export interface Cleansed {
  sheet: Sheet;
  counts: { rowsIn: number; rowsOut: number; conflicts: number; gaps: number; invalid: number };
  /** Conflicts, invalid rows, then gaps. Made on demand, since a sparse file has millions; at most `most` of each. */
  findings(most?: number): Generator<Finding>;
}

function groupRows({ table, nodes, days, created }: WideRows): Groups {
  const valid = indexesWhere(table.rowCount, (row) => table.faults.codes[row] === 0);
  const byNode = rankRows(nodes);
  const order = sortRows([byNode, rankRows({ kind: 'date', values: days }), rankRows(created)], valid);
  const [sortedNodes, sortedDays] = [gathered(byNode.ranks, order), gathered(days, order)];
  const starts = new IntList(order.length + 1);
  for (let i = 0; i < order.length; i++) {
    if (i === 0 || sortedNodes[i] !== sortedNodes[i - 1] || sortedDays[i] !== sortedDays[i - 1]) starts.push(i);
  }
  starts.push(order.length);
  return { order, created: gathered(created.units, order), starts: starts.view() };
}

/** Numbers that are equal where the cells are, and NaN for a blank. */
const comparable = (column: NumberColumn): Float64Array =>
  column.kind === 'decimal' ? column.units : Float64Array.from(rankRows(column).ranks, (rank) => rank || NaN);

/**
 * For each group, the row that gives one hour its value. `values` is that hour's column in the order of the groups.
 * `newest` is raised to the latest place that has given the group a value.
 */
function winnersOf(
  values: Float64Array,
  { order, created, starts }: Groups,
  ties: Ties,
  newest: Int32Array,
): Int32Array {
  const winners = new Int32Array(starts.length - 1);
  const findsConflicts = ties === 'conflict';
  for (let group = 0; group < winners.length; group++) {
    const first = starts[group];
    let at = starts[group + 1] - 1;
    while (at >= first && Number.isNaN(values[at])) at--;
    let winner = at < first ? NO_VALUE : order[at];
    for (let rival = at - 1; findsConflicts && rival >= first && created[rival] === created[at]; rival--) {
      if (values[rival] !== values[at] && !Number.isNaN(values[rival])) winner = CONFLICT;
    }
    winners[group] = winner;
    if (winner >= 0 && at > newest[group]) newest[group] = at;
  }
  return winners;
}

function createdColumn({ created, starts }: Groups, newest: Int32Array, zone: Zone): TextColumn {
  const builder = new TextBuilder(newest.length);
  const codes = new Map<number, number>();
  for (let group = 0; group < newest.length; group++) {
    // A row with no value still needs a create date, or it would be invalid when read again.
    const instant = created[newest[group] < 0 ? starts[group + 1] - 1 : newest[group]];
    let code = codes.get(instant);
    if (code === undefined) codes.set(instant, (code = builder.codeOf(createdText(instant, zone))));
    builder.addCode(code);
  }
  return builder.finish();
}

function* cellFindings(
  rows: WideRows,
  { order, starts }: Groups,
  winners: readonly Int32Array[],
  wanted: number,
  zone: Zone,
): Generator<Finding> {
  const { table, hours, created } = rows;
  for (let group = 0; group < starts.length - 1; group++) {
    const first = order[starts[group]];
    for (let index = 0; index < (wanted === CONFLICT ? hours.length : rows.lengths[first]); index++) {
      if (winners[index][group] !== wanted) continue;
      const members = [...order.subarray(starts[group], starts[group + 1])];
      const cell = { node: cellText(rows.nodes, first), day: isoDate(rows.days[first]), hour: index + 1 };
      if (wanted === NO_VALUE) {
        const lines = members.sort((a, b) => a - b).map((row) => placeOf(table, row));
        yield { kind: 'gap', ...cell, detail: 'no row has a value for this hour', lines };
        continue;
      }
      const filled = members.filter((row) => !isBlank(hours[index], row));
      const instant = created.units[filled[filled.length - 1]];
      const rivals = filled.filter((row) => created.units[row] === instant);
      yield {
        kind: 'conflict',
        ...cell,
        detail: `${rivals.map((row) => cellText(hours[index], row)).join(' against ')}, created ${createdText(instant, zone)}`,
        lines: rivals.map((row) => placeOf(table, row)),
      };
    }
  }
}

/** Merges partial rows into one for each node and day. In each hour, the value with the newest create date wins. */
export function cleanse(rows: WideRows, zone: Zone, ties: Ties): Cleansed {
  const groups = groupRows(rows);
  const { order, starts } = groups;
  const rowsOut = starts.length - 1;
  const firstRows = gathered(order, starts.subarray(0, rowsOut));
  const lengths = gathered(rows.lengths, firstRows);
  const newest = new Int32Array(rowsOut).fill(-1);
  const sorted = new Float64Array(order.length);
  let [conflicts, gaps] = [0, 0];

  const winners = rows.hours.map((column, index) => {
    const values = comparable(column);
    for (let i = 0; i < order.length; i++) sorted[i] = values[order[i]];
    const found = winnersOf(sorted, groups, ties, newest);
    for (let group = 0; group < rowsOut; group++) {
      if (found[group] === CONFLICT) conflicts++;
      else if (found[group] === NO_VALUE && index < lengths[group]) gaps++;
    }
    return found;
  });

  const days = { kind: 'date', values: rows.days } as const;
  const columns = [
    { data: createdColumn(groups, newest, zone) },
    { data: rows.nodes, rows: firstRows },
    { data: days, rows: firstRows },
    ...rows.hours.map((data, index) => ({ data, rows: winners[index] })),
  ];
  const rowsIn = rows.table.rowCount;
  return {
    sheet: wideSheet(columns, rowsOut),
    counts: { rowsIn, rowsOut, conflicts, gaps, invalid: rowsIn - order.length },
    *findings(most = Infinity) {
      if (conflicts > 0) yield* cellFindings(rows, groups, winners, CONFLICT, zone).take(most);
      yield* invalidRows(rows.table, rows.nodes, days).take(most);
      if (gaps > 0) yield* cellFindings(rows, groups, winners, NO_VALUE, zone).take(most);
    },
  };
}
