import { isDeepStrictEqual } from 'node:util';
import type { RunResult } from '../../engine/matching/result.ts';
import { withCarried } from '../../engine/matching/sides.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import { ADVICE, counted } from '../../base/problem.ts';
import { loadRun, runOfDay } from '../runs/store.ts';
import { auditHead } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { breaksOf, type Breaks } from '../breaks/breaks.ts';
import { withLastCauses } from '../causes/remembered.ts';
import { readAnnotations, type Annotation } from '../breaks/annotations.ts';
import { bySide, emptyTable, FLAGS, inShape, THIS_RUN, type Section } from '../breaks/exceptions.ts';
import { shapeOf, type MatcherOutline } from '../breaks/outline.ts';
import { advance } from './advance.ts';
import { waitingIn } from './carry.ts';
import { endsIn, loadOpen, withRetired } from './ended.ts';
import type { Today } from './fresh.ts';
import { QueueReader } from './read-changes.ts';
import { movementOf, retirable, withMarks, withRetirements } from './settle.ts';
import { queueRows, type PackedQueue, type Queue, type QueueRow } from './store.ts';
import { QueueWriter } from './write-changes.ts';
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
function queueAfter(
  earlier: readonly Section[],
  replaced: Omit<Queue, 'date'>,
  run: DayRun,
): Queue & { staleCount: number } {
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

/** A model's stored queues, and what people had done to them, as read before a run. */
export interface Queues {
  reader: QueueReader;
  rows: QueueRow[];
  head: number;
  annotations: readonly Annotation[];
  /** The open breaks after the last date before the run's, and after the last date of all. */
  earlier: Breaks;
  latest: Breaks;
  /** `latest`, and those of `earlier` that have since retired. */
  current: Breaks;
  waits: Uint8Array[];
}

export async function readQueues(db: Db, model: string, date: string): Promise<Queues> {
  const [reader, head, rows] = [new QueueReader(db), auditHead(db).id, queueRows(db, model)];
  const [annotations, before] = [readAnnotations(db), rows.filter((row) => row.date < date)];
  const earlier = await loadOpen(reader, before, annotations);
  const latest = before.length === rows.length ? earlier : await loadOpen(reader, rows, annotations);
  const current = latest === earlier ? latest : await withRetired(reader, rows, latest, [earlier.ids.keys]);
  return { reader, rows, head, annotations, earlier, latest, current, waits: waitingIn(earlier, current, annotations) };
}

export interface Update {
  queues: PackedQueue[];
  movement: Movement;
  warnings: string[];
  /** Whether the run would carry and retire the same breaks after all that people have done since it read the queue. */
  holds(db: Db): boolean;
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
export async function updateQueues(db: Db, read: Queues, made: Omit<DayRun, 'run'>): Promise<Update> {
  const { reader, rows, head, annotations, earlier, latest, current } = read;
  const storedOn = async (date: string): Promise<Omit<Queue, 'date'>> => {
    const row = rows.find((one) => one.date === date);
    return { open: await reader.sections(row, 'open'), closed: await reader.sections(row, 'closed') };
  };
  let replaced = await storedOn(made.date);
  const first = queueAfter(earlier.sections, replaced, { ...made, run: THIS_RUN });
  const later = rows.filter(({ date }) => date > made.date);
  const [writer, stale] = [new QueueWriter(reader, rows), new Array<string>()];
  let queue = first;
  for (const { date } of later) {
    // Nobody sees this queue. It keeps the marks of the one that it replaces, so that they are not stored as changes.
    const open = withMarks(breaksOf(queue.open), breaksOf(replaced.open), 0);
    await writer.add({ ...queue, open });
    const { summary, recipe, plan, result } = await loadRun(db, runOfDay(db, made.plan.name, date) ?? 0);
    replaced = await storedOn(date);
    queue = queueAfter(open, replaced, { run: summary.run, date, onlyThatDay: recipe.onlyThatDay, plan, result });
    if (queue.staleCount > 0) stale.push(date);
  }
  const [now, day] = [breaksOf(queue.open), dayOfIso(queue.date)];
  const before = await withRetired(reader, rows, latest, [now.ids.keys]);
  const open = withMarks(now, before, head, endsIn(db, rows));
  const retires = retirable(now, annotations, day);
  await writer.add(withRetirements({ ...queue, open }, now, retires));
  const holds = (all: readonly Annotation[]): boolean => {
    const since = all.slice(annotations.length);
    if (since.length === 0) return true;
    const mayRetire = retirable(now, all, day);
    return (
      !since.some(({ revives }) => revives) &&
      retires.every((goes, one) => goes <= mayRetire[one]) &&
      isDeepStrictEqual(waitingIn(earlier, current, all), read.waits)
    );
  };
  const isNewDate = !rows.some(({ date }) => date === made.date);
  return {
    queues: await writer.finish(),
    movement: movementOf(now, latest, before),
    warnings: laterWarnings(stale, later, first, isNewDate),
    holds: (changing) => holds(readAnnotations(changing)),
  };
}
