import type { RunResult } from '../../engine/matching/result.ts';
import { withCarried } from '../../engine/matching/sides.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { ADVICE, counted } from '../../base/problem.ts';
import { loadRun, runOfDay } from '../runs/store.ts';
import { auditHead } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { breaksOf } from '../breaks/breaks.ts';
import { withLastCauses } from '../causes/remembered.ts';
import { readAnnotations } from '../breaks/annotations.ts';
import { bySide, emptyTable, FLAGS, inShape, THIS_RUN, type Section } from '../breaks/exceptions.ts';
import { shapeOf, type MatcherOutline } from '../breaks/outline.ts';
import { advance } from './advance.ts';
import { endsIn, loadOpen } from './ended.ts';
import type { Today } from './fresh.ts';
import { markNews, withRetirements } from './settle.ts';
import { loadSections, packQueue, queueRows, type PackedQueue, type Queue, type QueueRow } from './store.ts';
import type { Movement } from '../runs/run.ts';

export interface DayRun {
  run: number;
  date: string;
  onlyThatDay: boolean;
  plan: Plan;
  result: RunResult;
}

function todayOf({ run, date, onlyThatDay, result: { tables, matchers } }: DayRun, shape: MatcherOutline): Today {
  const result = matchers.find(({ name }) => name === shape.name);
  const own = bySide((side) => (result && tables.get(shape[side].name)) ?? emptyTable(shape[side]));
  return {
    run,
    day: dayOfIso(date),
    onlyThatDay,
    result,
    tables: bySide((side) => withCarried(own[side], result?.carried[side])),
    ownCount: bySide((side) => own[side].rowCount),
  };
}

/** A model's queue after a date's run. A matcher that the model no longer has keeps its breaks. */
function queueAfter(earlier: Section[], replaced: Omit<Queue, 'date'>, run: DayRun): Queue & { staleCount: number } {
  const shapes = [
    ...run.plan.matchers.map((matcher) => shapeOf(run.plan, matcher)),
    ...[...replaced.open, ...earlier].map(({ shape }) => shape),
  ];
  const steps = shapes
    .filter((shape, at) => shapes.findIndex(({ name }) => name === shape.name) === at)
    .map((shape) => {
      const isOwn = (section: Section): boolean => section.shape.name === shape.name;
      const [before, open, closed] = [earlier, replaced.open, replaced.closed].map((sections) =>
        inShape(sections.find(isOwn), shape),
      );
      const next = advance(before, { open, closed }, todayOf(run, shape), shape);
      return { shape, ...next, closed: withLastCauses(next.closed, [...earlier, ...replaced.open].filter(isOwn)) };
    });
  return {
    date: run.date,
    open: steps.map(({ shape, open }) => ({ shape, exceptions: open })),
    closed: steps.map(({ shape, closed }) => ({ shape, exceptions: closed })),
    staleCount: steps.reduce((count, { staleCount }) => count + staleCount, 0),
  };
}

/** A model's stored queues, as read before a run. */
export interface Queues {
  rows: QueueRow[];
  /** The open breaks after the last date before the run's. */
  earlier: Section[];
  head: number;
}

export async function readQueues(db: Db, model: string, date: string): Promise<Queues> {
  const [head, rows] = [auditHead(db).id, queueRows(db, model)];
  const before = rows.findLast((row) => row.date < date);
  return { head, rows, earlier: await loadOpen(db, model, before) };
}

export interface Update {
  queues: PackedQueue[];
  movement: Movement;
  warnings: string[];
}

const runAgain = (dates: readonly string[]): string =>
  `Run ${dates.length === 1 ? dates[0] : 'them'} again ${ADVICE.withStoredFiles}, to match the stored ones afresh.`;

function laterWarnings(
  stale: readonly string[],
  later: readonly QueueRow[],
  first: Queue,
  isNewDate: boolean,
): string[] {
  const day = dayOfIso(first.date);
  const leavesRows = first.open.some(({ exceptions }) =>
    exceptions.flags.some((bits, exception) => bits & FLAGS.carriable && exceptions.day[exception] === day),
  );
  if (stale.length > 0)
    return [
      `Rows that these files change or drop were carried into ${stale.join(', ')} as they were. ${runAgain(stale)}`,
    ];
  if (!isNewDate || !leavesRows || later.length === 0) return [];
  const dates = later.map(({ date }) => date);
  return [
    `${counted(dates.length, 'later date was', 'later dates were')} matched without this one's unmatched rows. ${runAgain(dates)}`,
  ];
}

/** The queue after a new run, and again after each later date's stored run, since states follow business-date order. */
export async function updateQueues(
  db: Db,
  { rows, earlier, head }: Queues,
  made: Omit<DayRun, 'run'>,
): Promise<Update> {
  const model = made.plan.name;
  const replacedOn = async (date: string): Promise<Omit<Queue, 'date'>> => {
    const row = rows.find((one) => one.date === date);
    return { open: await loadSections(db, row, 'open'), closed: await loadSections(db, row, 'closed') };
  };
  const first = queueAfter(earlier, await replacedOn(made.date), { ...made, run: THIS_RUN });
  const later = rows.filter(({ date }) => date > made.date);
  const [queues, stale]: [PackedQueue[], string[]] = [[], []];
  let queue = first;
  for (const { date } of later) {
    queues.push(await packQueue(queue));
    const { summary, recipe, plan, result } = await loadRun(db, runOfDay(db, model, date) ?? 0);
    const run = { run: summary.run, date, onlyThatDay: recipe.onlyThatDay, plan, result };
    queue = queueAfter(queue.open, await replacedOn(date), run);
    if (queue.staleCount > 0) stale.push(date);
  }
  const last = rows.at(-1);
  const before = breaksOf(last && last.date >= made.date ? await loadOpen(db, model, last) : earlier);
  const now = breaksOf(queue.open);
  const movement = markNews(now, before, endsIn(db, rows), head);
  queues.push(await packQueue(withRetirements(queue, now, readAnnotations(db), dayOfIso(queue.date))));
  const isNewDate = !rows.some(({ date }) => date === made.date);
  return { queues, movement, warnings: laterWarnings(stale, later, first, isNewDate) };
}
