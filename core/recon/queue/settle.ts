import type { Breaks } from '../breaks/breaks.ts';
import type { Annotation } from '../breaks/annotations.ts';
import {
  exceptionsWhere,
  FLAGS,
  mergeSections,
  shownExceptions,
  type Exceptions,
  type Section,
} from '../breaks/exceptions.ts';
import { ACCEPTED, matchOf, standingOf, targetsIn } from '../breaks/standing.ts';
import type { endsIn } from './ended.ts';
import type { Queue } from './store.ts';
import type { Movement } from '../runs/run.ts';

/** Days after which an accepted break that no file has repeated leaves the queue, so that the queue does not grow. */
const RETIRE_AFTER = 31;

/**
 * Compares the new queue with the one that people last saw, and marks the breaks that came back or changed: what was
 * decided before the log's entry `head` no longer holds for those.
 */
export function markNews(now: Breaks, before: Breaks, endOf: ReturnType<typeof endsIn>, head: number): Movement {
  const movement = { new: 0, changed: 0, cleared: before.count, withdrawn: 0 };
  const ids = now.ids.keys;
  for (let one = 0; one < now.count; one++) {
    const known = before.ids.find(ids, one);
    const end = known < 0 ? endOf(ids, one) : undefined;
    const isSame = known >= 0 && before.figures[known] === now.figures[one];
    now.opened[one] = known >= 0 ? before.opened[known] : end?.isRetired ? 0 : head;
    now.changed[one] = isSame ? before.changed[known] : end?.isRetired ? 0 : head;
    now.firstSeen[one] = Math.min(
      now.firstSeen[one],
      known >= 0 ? before.firstSeen[known] : (end?.firstSeen ?? Infinity),
    );
    if (known >= 0) movement.cleared--;
    if (isSame || end?.isRetired) continue;
    movement[now.flags[one] & FLAGS.withdrawn ? 'withdrawn' : known < 0 ? 'new' : 'changed']++;
  }
  for (const [section, { exceptions }] of now.sections.entries()) {
    const owners = now.breakOf[section];
    for (const name of ['opened', 'changed', 'firstSeen'] as const) {
      const [to, from] = [exceptions[name], now[name]];
      for (let exception = 0; exception < owners.length; exception++)
        if (owners[exception] >= 0) to[exception] = from[owners[exception]];
    }
  }
  return movement;
}

function retirable(breaks: Breaks, annotations: readonly Annotation[], day: number): Uint8Array {
  const standing = standingOf(breaks, annotations);
  const isOld = (one: number): boolean =>
    day - breaks.sections[breaks.section[one]].exceptions.day[breaks.lead[one]] > RETIRE_AFTER;
  // A match by hand goes whole or not at all.
  return standing.state.map((state, one) => {
    const match = matchOf(standing, one);
    return Number(state === ACCEPTED && isOld(one) && (!match || targetsIn(breaks, match).every(isOld)));
  });
}

/** The queue with its long-accepted breaks moved among the closed. */
export function withRetirements(queue: Queue, breaks: Breaks, annotations: readonly Annotation[], day: number): Queue {
  const retires = annotations.length > 0 ? retirable(breaks, annotations, day) : undefined;
  if (!retires?.includes(1)) return queue;
  const part = (leaves: boolean): Section[] =>
    queue.open.map(({ shape, exceptions }) => {
      const shownAs = shownExceptions(exceptions);
      const goes = (exception: number): boolean => retires[breaks.ids.find(exceptions, shownAs[exception])] === 1;
      return { shape, exceptions: exceptionsWhere(exceptions, (exception) => goes(exception) === leaves) };
    });
  const retired = (exceptions: Exceptions): Exceptions => ({
    ...exceptions,
    flags: exceptions.flags.map((bits) => bits | FLAGS.retired),
  });
  const leaving = part(true).map(({ shape, exceptions }) => ({ shape, exceptions: retired(exceptions) }));
  return { ...queue, open: part(false), closed: mergeSections([...queue.closed, ...leaving]) };
}
