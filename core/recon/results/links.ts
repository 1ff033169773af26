import type { Side } from '../../engine/models/plan-types.ts';
import { labelled } from '../runs/lines.ts';
import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import { isBlank, type Column } from '../../base/tables/column.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { sortGroups } from '../../base/tables/sort.ts';
import { typeOfColumn } from '../../present/views/grid.ts';
import type { Opened } from './opened.ts';

/** Which of one side's rows in a later run is which in an earlier one, by their lines. */
export interface Links {
  /** For each line of the earlier run, the later line of its row; -1 if it has none. And the other way round. */
  forward: Int32Array;
  backward: Int32Array;
  /** 1 for each earlier line whose row is the same in every field. */
  same: Uint8Array;
}

/** The fields of a side that both runs have, with one type. */
export function sharedFields(before: Opened, after: Opened, side: Side): string[] {
  return [...after.sides[side].columns].flatMap(([field, column]) => {
    const earlier = before.sides[side].columns.get(field);
    return earlier && typeOfColumn(earlier) === typeOfColumn(column) ? [field] : [];
  });
}

/** Links, in order, the lines that are equal in every pair of columns. The columns have a cell for each line given. */
function linkEqual(links: Links, [earlier, later]: Int32Array[], columns: Column[][], isSame: boolean): void {
  const keys = columns.map((pair) => rankRows(...pair));
  const { order, startsGroup } = sortGroups(keys, earlier.length + later.length);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && startsGroup[end] === 0) end++;
    let split = start;
    while (split < end && order[split] < earlier.length) split++;
    for (let at = 0; start + at < split && split + at < end; at++) {
      const [from, to] = [earlier[order[start + at]], later[order[split + at] - earlier.length]];
      links.forward[from] = to;
      links.backward[to] = from;
      links.same[from] = Number(isSame);
    }
  }
}

/**
 * A row is known again by all its values; failing that by its id, and then by the fields of the first pass's rules.
 * Identical rows are linked first to those with the same status, so that nothing seems to change among them.
 */
export function linkRows(before: Opened, after: Opened, side: Side): Links {
  const runs = [before, after];
  const [forward, backward] = runs.map(({ result }) => new Int32Array(result.lineCount).fill(-1));
  const links = { forward, backward, same: new Uint8Array(forward.length) };
  const shared = sharedFields(before, after, side);
  const id = shared.find((field) => field === after.sources[side].id);
  const key = after.plan.passes[0].rules.flatMap((rule) => rule[side]).filter((field) => shared.includes(field));
  const stages = [
    { fields: shared, withStatus: true },
    { fields: shared },
    { fields: id === undefined ? [] : [id], needed: id },
    { fields: key },
  ];
  for (const { fields, withStatus, needed } of stages.filter((stage) => stage.fields.length > 0)) {
    const lines = runs.map(({ result, sides }, run) => {
      const [rows, linked] = [result[side], run === 0 ? forward : backward];
      const column = needed === undefined ? undefined : sides.column(side, needed);
      return indexesWhere(
        rows.length,
        (line) => rows[line] >= 0 && linked[line] < 0 && !(column && isBlank(column, rows[line])),
      );
    });
    const rows = runs.map(({ result }, run) => gathered(result[side], lines[run]));
    const columns = fields.map((field) => runs.map(({ sides }, run) => pickRows(sides.column(side, field), rows[run])));
    if (withStatus)
      columns.push(runs.map(({ result }, run) => labelled(result.statuses, gathered(result.status, lines[run]))));
    linkEqual(links, lines, columns, fields === shared);
  }
  return links;
}
