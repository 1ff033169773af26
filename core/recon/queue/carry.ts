import type { Carried } from '../../engine/matching/result.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import type { Table } from '../../base/tables/table.ts';
import type { Breaks } from '../breaks/breaks.ts';
import type { Annotation } from '../breaks/annotations.ts';
import { bySide, copyOfRows, exceptionsWhere, FLAGS, inShape, shownExceptions } from '../breaks/exceptions.ts';
import { shapeOf } from '../breaks/outline.ts';
import { ACCEPTED, standingOf } from '../breaks/standing.ts';
import type { Today } from './fresh.ts';
import { dayTest, Recognition } from './recognise.ts';

/**
 * For each exception of an earlier date's queue, 1 if its row still waits for a counterpart. It does unless its break is
 * accepted in `current`, the queue that people see, with these very figures. A `partial` row's candidates go with it.
 */
export function waitingIn(earlier: Breaks, current: Breaks, annotations: readonly Annotation[]): Uint8Array[] {
  const { state } = standingOf(current, annotations);
  const ids = earlier.ids.keys;
  const isAccepted = (one: number): boolean => {
    const known = current.ids.find(ids, one);
    return known >= 0 && state[known] === ACCEPTED && current.figures[known] === earlier.figures[one];
  };
  return earlier.sections.map(({ exceptions }, section) => {
    const [shownAs, owners] = [shownExceptions(exceptions), earlier.breakOf[section]];
    const waits = (exception: number): boolean =>
      (exceptions.flags[exception] & FLAGS.carriable) !== 0 && !isAccepted(owners[shownAs[exception]]);
    return new Uint8Array(exceptions.count).map((_, exception) => Number(waits(exception)));
  });
}

/** For each matcher, the unmatched rows of earlier dates that are not accepted, and not in today's files. */
export function rowsToCarry(
  { earlier, waits }: { earlier: Breaks; waits: readonly Uint8Array[] },
  plan: Plan,
  tables: ReadonlyMap<string, Table>,
  when: Pick<Today, 'day' | 'onlyThatDay'>,
): Map<string, Carried> {
  const carried = new Map<string, Carried>();
  for (const [place, all] of earlier.sections.entries()) {
    const section = {
      ...all,
      exceptions: exceptionsWhere(all.exceptions, (exception) => waits[place][exception] === 1),
    };
    const matcher = plan.matchers.find(({ name }) => name === section.shape.name);
    const [master, other] = [tables.get(plan.master.name), matcher && tables.get(matcher.source.name)];
    if (!matcher || !master || !other || section.exceptions.count === 0) continue;
    const shape = shapeOf(plan, matcher);
    const waiting = inShape(section, shape);
    const today = { ...when, tables: { master, matcher: other } };
    const rows = bySide((side) => {
      const { table } = waiting[side];
      if (table.rowCount === 0) return undefined;
      const recognition = new Recognition(waiting, side, shape, today);
      recognition.among(indexesWhere(today.tables[side].rowCount, dayTest(today, side, shape)));
      const absent = indexesWhere(table.rowCount, (row) => recognition.found[row] < 0);
      return absent.length > 0 ? copyOfRows(table, absent) : undefined;
    });
    carried.set(matcher.name, rows);
  }
  return carried;
}
