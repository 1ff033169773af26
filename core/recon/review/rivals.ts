import type { Side } from '../../engine/models/plan-types.ts';
import { originName, type Table } from '../../base/tables/table.ts';
import { Exact, plain } from '../../base/values/decimal.ts';
import type { Db } from '../../store/workspace.ts';
import { isOutstanding, WITHDRAWN } from '../breaks/standing.ts';
import { exceptionsOf, idOf, worklistOf, type Found, type Worklist } from '../queue/worklist.ts';
import { valueOf, type Opened } from '../results/opened.ts';
import { rivalSets, type RivalRows } from '../results/rival-sets.ts';

export interface RivalSet {
  /** The first stands alone against the rest. `name` is a row's id, or else its place in its file. */
  rows: { source: string; name: string; amount: string }[];
  /** Of all but the first. */
  total: string;
  /** Its rows' breaks, for a match by hand. Null unless every row is an outstanding break of its own. */
  breaks: string[] | null;
}

/** The outstanding break that holds just the row at this place of this file. */
function breakOfRow(list: Worklist, matcher: string, side: Side, table: Table, row: number): Found | undefined {
  const section = list.breaks.sections.findIndex(({ shape }) => shape.name === matcher);
  if (section < 0) return undefined;
  const { sha256, member } = table.origins[table.originOf[row]];
  const { table: queued, owner } = list.breaks.sections[section].exceptions[side];
  for (let at = -1; (at = queued.lines.indexOf(table.lines[row], at + 1)) >= 0;) {
    const origin = queued.origins[queued.originOf[at]];
    const one = list.breaks.breakOf[section][owner[at]];
    if (origin.sha256 !== sha256 || origin.member !== member || one < 0) continue;
    if (isOutstanding(list.state[one]) && list.state[one] !== WITHDRAWN && exceptionsOf({ list, one }).length === 1)
      return { list, one };
  }
  return undefined;
}

function described(opened: Opened, list: Worklist, { sum, rows }: RivalRows): RivalSet {
  const { sides, sources, plan, run } = opened;
  const shown = rows.map(({ side, row }) => {
    const { origins, originOf, lines } = sides[side];
    return {
      source: sources[side].name,
      name: valueOf(opened, side, sources[side].id, row) || `${originName(origins[originOf[row]])}:${lines[row]}`,
      amount: valueOf(opened, side, sum[side], row),
    };
  });
  const found = run.summary.whatIf
    ? []
    : rows.flatMap(({ side, row }) => breakOfRow(list, plan.name, side, sides[side], row) ?? []);
  const ids = [...new Set(found.map(idOf))];
  return {
    rows: shown,
    total: plain(Exact.sum(...shown.slice(1).map(({ amount }) => amount))),
    breaks: ids.length === rows.length ? ids : null,
  };
}

export async function rivalsOf(db: Db, opened: Opened, line: number): Promise<{ sets: RivalSet[]; isCut: boolean }> {
  const { sets, isCut } = await rivalSets(opened, line);
  if (sets.length === 0) return { sets: [], isCut };
  const list = await worklistOf(db, opened.run.summary.model);
  return { sets: sets.map((set) => described(opened, list, set)), isCut };
}
