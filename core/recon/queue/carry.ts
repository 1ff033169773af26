import type { Carried } from '../../engine/matching/result.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import type { Table } from '../../base/tables/table.ts';
import { breaksOf } from '../breaks/breaks.ts';
import type { Annotation } from '../breaks/annotations.ts';
import {
  bySide,
  copyOfRows,
  exceptionsWhere,
  FLAGS,
  inShape,
  shownExceptions,
  type Section,
} from '../breaks/exceptions.ts';
import { shapeOf } from '../breaks/outline.ts';
import { ACCEPTED, standingOf } from '../breaks/standing.ts';
import type { Today } from './fresh.ts';
import { dayTest, Recognition } from './recognise.ts';

/** The exceptions whose rows still wait for a counterpart. An accepted `partial` row takes its candidates with it. */
function waitingIn(sections: readonly Section[], annotations: readonly Annotation[]): Section[] {
  const breaks = breaksOf(sections);
  const { state } = standingOf(breaks, annotations);
  return sections.map(({ shape, exceptions }, section) => {
    const shownAs = shownExceptions(exceptions);
    const waits = (exception: number): boolean =>
      (exceptions.flags[exception] & FLAGS.carriable) !== 0 &&
      state[breaks.breakOf[section][shownAs[exception]]] !== ACCEPTED;
    return { shape, exceptions: exceptionsWhere(exceptions, waits) };
  });
}

/** For each matcher, the unmatched rows of earlier dates that are not accepted, and not in today's files. */
export function rowsToCarry(
  earlier: readonly Section[],
  annotations: readonly Annotation[],
  plan: Plan,
  tables: ReadonlyMap<string, Table>,
  when: Pick<Today, 'day' | 'onlyThatDay'>,
): Map<string, Carried> {
  const carried = new Map<string, Carried>();
  for (const section of waitingIn(earlier, annotations)) {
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
