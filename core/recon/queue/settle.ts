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
import type { EndOf } from './ended.ts';
import type { Queue } from './store.ts';
import type { Movement } from '../runs/run.ts';

/** Days after which an accepted break that no file has repeated leaves the queue, so that the queue does not grow. */
const RETIRE_AFTER = 31;

/**
 * The new queue's sections, with a mark on each break that came back or changed since `before`: what was decided before
 * the log's entry `head` does not hold for those. `now` is given the same marks.
 */
export function withMarks(now: Breaks, before: Breaks, head: number, endOf?: EndOf): Section[] {
  const ids = now.ids.keys;
  for (let one = 0; one < now.count; one++) {
    const known = before.ids.find(ids, one);
    const firstSeen = known >= 0 ? before.firstSeen[known] : endOf?.(ids, one)?.firstSeen;
    now.opened[one] = known >= 0 ? before.opened[known] : head;
    now.changed[one] = known >= 0 && before.figures[known] === now.figures[one] ? before.changed[known] : head;
    now.firstSeen[one] = Math.min(now.firstSeen[one], firstSeen ?? Infinity);
  }
  return now.sections.map(({ shape, exceptions }, section) => {
    const owners = now.breakOf[section];
    const [opened, changed, firstSeen] = (['opened', 'changed', 'firstSeen'] as const).map((name) => {
      const [marks, from] = [exceptions[name].slice(), now[name]];
      for (let at = 0; at < owners.length; at++) if (owners[at] >= 0) marks[at] = from[owners[at]];
      return marks;
    });
    return { shape, exceptions: { ...exceptions, opened, changed, firstSeen } };
  });
}

/** What a run did to the queue. `before` may have retired breaks that `latest` has not. */
export function movementOf(now: Breaks, latest: Breaks, before: Breaks): Movement {
  const movement = { new: 0, changed: 0, cleared: latest.count, withdrawn: 0 };
  const ids = now.ids.keys;
  for (let one = 0; one < now.count; one++) {
    const known = before.ids.find(ids, one);
    if (known >= 0 && latest.ids.find(ids, one) >= 0) movement.cleared--;
    if (known >= 0 && before.figures[known] === now.figures[one]) continue;
    movement[now.flags[one] & FLAGS.withdrawn ? 'withdrawn' : known < 0 ? 'new' : 'changed']++;
  }
  return movement;
}

/** 1 for each break that has been accepted for long enough to leave the queue of this day. */
export function retirable(breaks: Breaks, annotations: readonly Annotation[], day: number): Uint8Array {
  if (annotations.length === 0) return new Uint8Array(breaks.count);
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
export function withRetirements(queue: Queue, breaks: Breaks, retires: Uint8Array): Queue {
  if (!retires.includes(1)) return queue;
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
