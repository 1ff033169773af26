import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { recordAnnotation } from '../../recon/breaks/annotations.ts';
import { isOutstanding, targetsIn } from '../../recon/breaks/standing.ts';
import { allWorklists, type Worklist } from '../../recon/queue/worklist.ts';
import { targetsOf, type ChosenBreaks } from '../../recon/review/choice.ts';
import { breakGridOf } from '../../recon/review/grid/grid.ts';
import { auditHead } from '../../store/audit.ts';
import type { SweepContext } from '../../store/command.ts';
import type { Workspace } from '../../store/workspace.ts';
import { logInbox, type Swept } from './entries.ts';

interface Routing {
  route: number;
  owner: string;
  by: string;
  model?: string;
  counterparty?: string;
  cause?: string;
}

/** For each route, its breaks of one model. A break that was ever given an owner is left alone, even if that was undone. */
function shareOut(list: Worklist, routes: readonly Routing[]): ChosenBreaks[] {
  const { grid, order } = breakGridOf(list);
  const isSpokenFor = new Uint8Array(list.breaks.count);
  for (const annotation of list.annotations.filter(({ assignee }) => assignee !== undefined))
    for (const one of targetsIn(list.breaks, annotation)) if (one >= 0) isSpokenFor[one] = 1;
  const fits = (column: string, wanted: string | undefined, line: number): boolean =>
    wanted === undefined || canonicalCode(grid.cell(grid.column(column), line)) === canonicalCode(wanted);
  return routes.map(({ route, model = list.model, counterparty, cause }) => {
    const lines = indexesWhere(model === list.model ? order.length : 0, (line) => {
      const one = order[line];
      const isNew = !isSpokenFor[one] && list.breaks.opened[one] >= route && isOutstanding(list.state[one]);
      return isNew && fits('counterparty', counterparty, line) && fits('cause', cause, line);
    });
    const breaks = gathered(order, lines);
    for (const one of breaks) isSpokenFor[one] = 1;
    return { list, breaks };
  });
}

/** Each route acts in its author's name. If anyone changes the workspace meanwhile, all is worked out again. */
export async function assignByRoutes(
  workspace: Workspace,
  changeUnder: SweepContext['changeUnder'],
  routes: readonly Routing[],
): Promise<void> {
  const through = auditHead(workspace.db).id;
  const shares = (await allWorklists(workspace.db)).map((list) => shareOut(list, routes));
  let head = through;
  for (const [place, { route, owner, by }] of routes.entries()) {
    const batches = shares.map((share) => share[place]).filter(({ breaks }) => breaks.length > 0);
    const isLast = place === routes.length - 1;
    if (batches.length === 0 && !isLast) continue;
    const next = changeUnder({ author: by, title: `Route ${route}` }, (change) => {
      if (auditHead(change.db).id !== head) return undefined;
      if (batches.length > 0) recordAnnotation(change, 'break.set', targetsOf(batches), { assignee: owner });
      if (isLast) logInbox(change, 'inbox.swept', { chore: 'routes', through } satisfies Swept);
      return auditHead(change.db).id;
    });
    if (next === undefined) return assignByRoutes(workspace, changeUnder, routes);
    head = next;
  }
}
