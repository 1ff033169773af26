import { joined } from '../../../base/tables/arrays.ts';
import { ranksAt, sortGroups } from '../../../base/tables/sort.ts';
import { usableRows, type Condition } from '../conditions.ts';
import type { Groups } from '../groups.ts';
import { KEY_COLLISION, RECONCILED } from '../result.ts';
import type { Rows } from '../sides.ts';

/** A `collide` or `sum` pass: each key's rows become one result. `bothSides` leaves a one-sided collision alone. */
export function keyedPass(
  whenSeveral: 'collide' | 'sum',
  conditions: readonly Condition[],
  free: Rows,
  groups: Groups,
  bothSides: boolean,
): void {
  const masters = usableRows(conditions, free.masters);
  const rows = joined([masters, usableRows(conditions, free.matchers)]);
  const { order, startsGroup } = sortGroups(
    conditions.flatMap(({ keys }) => keys.map((key) => ranksAt(key, rows))),
    rows.length,
  );
  const collides = whenSeveral === 'collide';
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && startsGroup[end] === 0) end++;
    const hasBoth = order[start] < masters.length && order[end - 1] >= masters.length;
    if (!hasBoth && (!collides || bothSides || end - start === 1)) continue;
    groups.start(rows[order[start]], collides && !(hasBoth && end - start === 2) ? KEY_COLLISION : RECONCILED);
    for (let place = start + 1; place < end; place++) groups.append(rows[order[place - 1]], rows[order[place]]);
  }
}
