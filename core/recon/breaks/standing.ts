import type { Breaks } from './breaks.ts';
import { WORKING_STATES, type Annotation } from './annotations.ts';
import { FLAGS } from './exceptions.ts';

export const STATES = [...WORKING_STATES, 'withdrawn', 'cleared'] as const;
export type State = (typeof STATES)[number];

export const [OPEN, INVESTIGATING, DISPUTED, ACCEPTED, WITHDRAWN, CLEARED] = STATES.keys();

/** Where each break stands after what people did. An annotation is given by its place in `annotations` plus one; 0 is none. */
export interface Standing {
  annotations: readonly Annotation[];
  state: Uint8Array;
  stateAnnotation: Int32Array;
  assignAnnotation: Int32Array;
  disputeAnnotation: Int32Array;
  notes: Int32Array;
}

/** The break of each of an annotation's targets; -1 for one that is not in this queue. */
export const targetsIn = ({ ids }: Breaks, { targets }: Annotation): Int32Array =>
  targets.low.map((_, target) => ids.find(targets, target));

/** A match by hand stands only while all of its breaks do. */
function dissolveBrokenMatches(breaks: Breaks, { annotations, state, stateAnnotation }: Standing): void {
  annotations.forEach((annotation, place) => {
    if (annotation.action !== 'break.match') return;
    const members = targetsIn(breaks, annotation);
    const held = members.filter((one) => one >= 0 && stateAnnotation[one] === place + 1 && state[one] === ACCEPTED);
    if (held.length < members.length) for (const one of held) state[one] = OPEN;
  });
}

export function standingOf(breaks: Breaks, annotations: readonly Annotation[]): Standing {
  const { count, flags, figures, opened, changed } = breaks;
  const state = new Uint8Array(count);
  const [stateAnnotation, assignAnnotation, disputeAnnotation, notes] = [0, 0, 0, 0].map(() => new Int32Array(count));
  for (const [place, annotation] of annotations.entries()) {
    if (annotation.undone) continue;
    const wanted = annotation.state && STATES.indexOf(annotation.state);
    targetsIn(breaks, annotation).forEach((one, target) => {
      if (one < 0) return;
      if (annotation.action === 'break.note') notes[one]++;
      if (annotation.assignee !== undefined) assignAnnotation[one] = place + 1;
      if (annotation.entry <= opened[one]) return;
      if (annotation.dispute !== undefined) disputeAnnotation[one] = place + 1;
      if (wanted === undefined) return;
      const hasChanged = annotation.targets.tag[target] !== figures[one] || annotation.entry <= changed[one];
      state[one] = wanted === ACCEPTED && hasChanged ? OPEN : wanted;
      stateAnnotation[one] = place + 1;
    });
  }
  for (let one = 0; one < count; one++) if (flags[one] & FLAGS.cleared) state[one] = CLEARED;
  const standing = { annotations, state, stateAnnotation, assignAnnotation, disputeAnnotation, notes };
  dissolveBrokenMatches(breaks, standing);
  for (let one = 0; one < count; one++)
    if (flags[one] & FLAGS.withdrawn && state[one] < ACCEPTED) state[one] = WITHDRAWN;
  return standing;
}

/** Whether a break still needs someone. */
export const isOutstanding = (state: number): boolean => state !== ACCEPTED && state !== CLEARED;

export const annotationAt = ({ annotations }: Standing, number: number): Annotation | undefined =>
  annotations[number - 1];

/** The match by hand that a break is in, if any. */
export function matchOf(standing: Standing, one: number): Annotation | undefined {
  const annotation = annotationAt(standing, standing.stateAnnotation[one]);
  return standing.state[one] === ACCEPTED && annotation?.action === 'break.match' ? annotation : undefined;
}
