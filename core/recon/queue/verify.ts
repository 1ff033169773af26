import { compareWithLog, loggedEntries, type Check, type Scope } from '../../store/check.ts';
import { counted } from '../../base/problem.ts';
import { listRuns } from '../runs/store.ts';
import { ANNOTATION_ACTIONS, targetsDetail } from '../breaks/annotations.ts';
import { queuesHash } from './store.ts';
import { SIGN_OFF_ACTIONS } from '../breaks/sign-offs.ts';

interface StoredQueue {
  run: number;
  model: string;
  date: string;
  open: string;
  closed: string | null;
  ended: Buffer;
}

function checkQueues({ db, fail }: Scope): number {
  const rows = db
    .prepare<[], StoredQueue>(
      `SELECT made_by AS run, model, date, opened.sha256 AS open, shut.sha256 AS closed, ended
       FROM queues JOIN packs opened ON opened.id = open LEFT JOIN packs shut ON shut.id = closed ORDER BY queues.id`,
    )
    .all();
  const entries = new Map(loggedEntries<{ run: number }>(db, 'run').map(({ id, detail }) => [detail.run, id]));
  const byRun = Map.groupBy(rows, ({ run }) => run);
  for (const { run, model, breaks } of listRuns(db)) {
    const own = byRun.get(run) ?? [];
    const packs = own.map(({ open, closed, ...rest }) => ({
      ...rest,
      open: { sha256: open },
      closed: closed === null ? undefined : { sha256: closed },
    }));
    if (own.some((queue) => queue.model !== model) || (breaks ? queuesHash(packs) !== breaks.sha256 : own.length > 0))
      fail(`The stored breaks after run ${run} are not those that it made.`, entries.get(run));
  }
  const misplaced = rows.find(({ run }, place) => run < rows[place - 1]?.run);
  if (misplaced) fail("A stored queue is out of the log's order.", entries.get(misplaced.run));
  return rows.length;
}

function checkAnnotations(scope: Scope): number {
  const details = new Map(loggedEntries<object>(scope.db, ...ANNOTATION_ACTIONS).map(({ id, detail }) => [id, detail]));
  const rows = scope.db
    .prepare<[], { entry: number; targets: Buffer }>('SELECT * FROM break_deeds ORDER BY entry')
    .all()
    .map(({ entry, targets }) => ({ entry, detail: { ...details.get(entry), ...targetsDetail(targets) } }));
  compareWithLog(scope, 'note or decision', ANNOTATION_ACTIONS, rows);
  return rows.length;
}

export const checkBreaks: Check = (scope) => {
  const signOffs = scope.db
    .prepare<[], { entry: number; model: string; date: string }>('SELECT * FROM sign_offs ORDER BY entry')
    .all()
    .map(({ entry, ...detail }) => ({ entry, detail }));
  compareWithLog(scope, 'sign-off', SIGN_OFF_ACTIONS, signOffs);
  return `${counted(checkQueues(scope), 'queue')} and ${counted(checkAnnotations(scope), 'note or decision', 'notes and decisions')} held to the log`;
};
