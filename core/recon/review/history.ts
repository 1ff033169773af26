import type { Db } from '../../store/workspace.ts';
import { cellText } from '../../base/tables/column.ts';
import { moneyAt } from './grid/impact.ts';
import type { AnnotationDetail } from '../breaks/annotations.ts';
import { FLAGS, type Exceptions, type Section } from '../breaks/exceptions.ts';
import { idsFromText, type Hashes } from '../breaks/hashes.ts';
import { QueueReader } from '../queue/read-changes.ts';
import type { QueueRow } from '../queue/store.ts';
import { targetsIn } from '../breaks/standing.ts';
import { idsOfBlob } from '../breaks/tagged-ids.ts';
import { idOf, type Found } from '../queue/worklist.ts';

const MOST_RUN_EVENTS = 50;

/** Something that a run or a person did to a break. */
export interface BreakEvent extends Omit<AnnotationDetail, 'revives' | 'undoes' | 'about'> {
  entry: number;
  at: string;
  by: string;
  kind: 'found' | 'changed' | 'withdrawn' | 'cleared' | 'note' | 'set' | 'match' | 'unmatch' | 'undo';
  undone?: true;
  run?: number;
  date?: string;
  status?: string;
  impact?: string | null;
  text?: string | null;
}

/** A run that counted, with the queue that people saw after it. */
type Step = QueueRow & Pick<BreakEvent, 'entry' | 'at' | 'by'> & { runDate: string };

const stepsOf = (db: Db, model: string): Step[] =>
  db
    .prepare<[string], Step>(
      `SELECT max(queues.id) AS id, queues.date, made_by AS madeBy, open, closed, entry, at, actor AS "by", runs.date AS runDate
       FROM queues JOIN runs ON runs.id = made_by JOIN audit ON audit.id = entry
       WHERE queues.model = ? GROUP BY made_by ORDER BY made_by`,
    )
    .all(model);

const placesOf = ({ high, low }: Hashes, id: Hashes): number[] => {
  const places = [];
  for (let at = -1; (at = low.indexOf(id.low[0], at + 1)) >= 0;) if (high[at] === id.high[0]) places.push(at);
  return places;
};

/** The stored queues that list a break as ended, oldest first. */
const endingsOf = (db: Db, model: string, id: Hashes): QueueRow[] =>
  db
    .prepare<[string, Buffer], QueueRow & { ended: Buffer }>(
      'SELECT id, date, made_by AS madeBy, open, closed, ended FROM queues WHERE model = ? AND instr(ended, ?) ORDER BY id',
    )
    .all(model, Buffer.from(id.low.buffer))
    .filter(({ ended }) => placesOf(idsOfBlob(ended), id).length > 0);

function exceptionIn(sections: readonly Section[], id: Hashes): [Exceptions, number] | undefined {
  for (const { exceptions } of sections) {
    const own = placesOf(exceptions, id).filter((exception) => !(exceptions.flags[exception] & FLAGS.candidate));
    const exception = own.findLast((one) => !(exceptions.flags[one] & FLAGS.withdrawn)) ?? own.at(-1);
    if (exception !== undefined) return [exceptions, exception];
  }
  return undefined;
}

/** Walks back through the runs. An exception says when it last changed, so only the queues around a change are opened. */
async function runEvents(db: Db, model: string, id: Hashes): Promise<BreakEvent[]> {
  const [steps, endings, reader] = [stepsOf(db, model), endingsOf(db, model, id), new QueueReader(db)];
  const events: BreakEvent[] = [];
  const add = (
    { entry, at, by, madeBy, runDate }: Step,
    more: Pick<BreakEvent, 'kind' | 'status' | 'impact'>,
  ): number => events.unshift({ entry, at, by, run: madeBy, date: runDate, ...more });
  for (let last = steps.length - 1; last >= 0 && events.length < MOST_RUN_EVENTS;) {
    const ending = endings.findLast(({ madeBy }) => madeBy <= steps[last].madeBy);
    const open = exceptionIn(await reader.sections(steps[last], 'open'), id);
    const [exceptions, exception] = open ?? exceptionIn(await reader.sections(ending, 'closed'), id) ?? [];
    if (!exceptions || exception === undefined) break;
    const since = steps.findIndex(({ entry }, at) => at === last || entry > exceptions.changed[exception]);
    if (open) {
      const isNew = exceptions.opened[exception] === exceptions.changed[exception];
      const kind = exceptions.flags[exception] & FLAGS.withdrawn ? 'withdrawn' : isNew ? 'found' : 'changed';
      add(steps[since], {
        kind,
        status: cellText(exceptions.status, exception),
        impact: moneyAt(exceptions.impact, exception),
      });
      last = since - 1;
    } else {
      const ended = steps.findIndex(
        ({ madeBy }, at) => at === last || (at > since && endings.some((one) => one.madeBy === madeBy)),
      );
      if (exceptions.flags[exception] & FLAGS.cleared) add(steps[ended], { kind: 'cleared' });
      last = ended - 1;
    }
  }
  return events;
}

/** All that has happened to a break, oldest first. */
export async function historyOf(db: Db, found: Found): Promise<BreakEvent[]> {
  const { list, one } = found;
  const annotations = list.annotations
    .filter((annotation) => targetsIn(list.breaks, annotation).includes(one))
    .map(({ entry, at, by, action, state, assignee, dispute, text, undone }): BreakEvent => {
      const kind = action.slice('break.'.length) as BreakEvent['kind'];
      return { entry, at, by, kind, state, assignee, dispute, text, undone };
    });
  return [...annotations, ...(await runEvents(db, list.model, idsFromText([idOf(found)])))].sort(
    (a, b) => a.entry - b.entry,
  );
}
