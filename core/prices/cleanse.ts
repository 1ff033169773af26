import { placeOf } from '../read/fields/load.ts';
import type { Sheet } from '../present/output/sheet.ts';
import { gathered, indexesWhere, IntList } from '../base/tables/arrays.ts';
import { cellText, isBlank, type TextColumn } from '../base/tables/column.ts';
import { rankRows } from '../base/tables/ranks.ts';
import { sortRows } from '../base/tables/sort.ts';
import { TextBuilder } from '../base/tables/text-builder.ts';
import { isoDate } from '../base/values/days.ts';
import type { Zone } from '../base/values/zone.ts';
import { invalidRows, type Finding } from './findings.ts';
import { mergeHours, type Groups, type Ties } from './merge-hours.ts';
import { isNewer } from './precedence.ts';
import { createdText, HOURS, wideSheet, type WideRows } from './wide.ts';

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

function countBits(masks: Int32Array): number {
  let count = 0;
  for (let i = 0; i < masks.length; i++) for (let rest = masks[i]; rest !== 0; rest &= rest - 1) count++;
  return count;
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

/** Each marked cell, with the rows of its node and day from the oldest to the newest. */
function* markedCells(rows: WideRows, { order, starts }: Groups, masks: Int32Array) {
  for (let group = 0; group < masks.length; group++) {
    if (masks[group] === 0) continue;
    const members = [...order.subarray(starts[group], starts[group + 1])];
    const [node, day] = [cellText(rows.nodes, members[0]), isoDate(rows.days[members[0]])];
    for (const hour of HOURS) if (masks[group] & (1 << (hour - 1))) yield { node, day, hour, members };
  }
}

function* conflictFindings(rows: WideRows, groups: Groups, masks: Int32Array, zone: Zone): Generator<Finding> {
  for (const { members, ...cell } of markedCells(rows, groups, masks)) {
    const prices = rows.hours[cell.hour - 1];
    const filled = members.filter((row) => !isBlank(prices, row));
    const instant = rows.created.units[filled[filled.length - 1]];
    const rivals = filled.filter((row) => !isNewer(instant, rows.created.units[row]));
    const detail = `${rivals.map((row) => cellText(prices, row)).join(' against ')}, created ${createdText(instant, zone)}`;
    yield { kind: 'conflict', ...cell, detail, lines: rivals.map((row) => placeOf(rows.table, row)) };
  }
}

function* gapFindings(rows: WideRows, groups: Groups, masks: Int32Array): Generator<Finding> {
  for (const { members, ...cell } of markedCells(rows, groups, masks)) {
    const lines = members.toSorted((a, b) => a - b).map((row) => placeOf(rows.table, row));
    yield { kind: 'gap', ...cell, detail: 'no row has a value for this hour', lines };
  }
}

/** Merges partial rows into one for each node and day. In each hour, the value with the newest create date wins. */
export function cleanse(rows: WideRows, zone: Zone, ties: Ties): Cleansed {
  const groups = groupRows(rows);
  const { order, starts } = groups;
  const rowsOut = starts.length - 1;
  const firstRows = gathered(order, starts.subarray(0, rowsOut));
  const outcome = mergeHours(rows.hours, groups, ties);
  const unfilled = new Int32Array(rowsOut);
  for (let group = 0; group < rowsOut; group++)
    unfilled[group] = ((1 << rows.lengths[firstRows[group]]) - 1) & ~outcome.filled[group];

  const days = { kind: 'date', values: rows.days } as const;
  const columns = [
    { data: createdColumn(groups, outcome.newest, zone) },
    { data: rows.nodes, rows: firstRows },
    { data: days, rows: firstRows },
    ...outcome.hours.map((data) => ({ data })),
  ];
  const rowsIn = rows.table.rowCount;
  const [conflicts, gaps] = [outcome.conflicts, unfilled].map(countBits);
  return {
    sheet: wideSheet(columns, rowsOut),
    counts: { rowsIn, rowsOut, conflicts, gaps, invalid: rowsIn - order.length },
    *findings(most = Infinity) {
      yield* conflictFindings(rows, groups, outcome.conflicts, zone).take(most);
      yield* invalidRows(rows.table, rows.nodes, days).take(most);
      yield* gapFindings(rows, groups, unfilled).take(most);
    },
  };
}
