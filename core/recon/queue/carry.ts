import type { Carried } from '../../engine/matching/result.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import type { Table } from '../../base/tables/table.ts';
import { breaksOf } from '../breaks/breaks.ts';
import type { Deed } from '../breaks/deeds.ts';
import { bySide, copyOfRows, findingsWhere, FLAGS, inShape, shownFindings, type Section } from '../breaks/findings.ts';
import { shapeOf } from '../breaks/shape.ts';
import { ACCEPTED, standingOf } from '../breaks/standing.ts';
import type { Today } from './fresh.ts';
import { dayTest, Recognition } from './recognise.ts';

/** The findings whose rows still wait for a counterpart. An accepted `partial` row takes its candidates with it. */
function waitingIn(sections: readonly Section[], deeds: readonly Deed[]): Section[] {
  const breaks = breaksOf(sections);
  const { state } = standingOf(breaks, deeds);
  return sections.map(({ shape, findings }, section) => {
    const shownAs = shownFindings(findings);
    const waits = (finding: number): boolean =>
      (findings.flags[finding] & FLAGS.carriable) !== 0 &&
      state[breaks.breakOf[section][shownAs[finding]]] !== ACCEPTED;
    return { shape, findings: findingsWhere(findings, waits) };
  });
}

/** For each matcher, the unmatched rows of earlier dates that are not accepted, and not in today's files. */
export function rowsToCarry(
  earlier: readonly Section[],
  deeds: readonly Deed[],
  plan: Plan,
  tables: ReadonlyMap<string, Table>,
  when: Pick<Today, 'day' | 'onlyThatDay'>,
): Map<string, Carried> {
  const carried = new Map<string, Carried>();
  for (const section of waitingIn(earlier, deeds)) {
    const matcher = plan.matchers.find(({ name }) => name === section.shape.name);
    const [master, other] = [tables.get(plan.master.name), matcher && tables.get(matcher.source.name)];
    if (!matcher || !master || !other || section.findings.count === 0) continue;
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
