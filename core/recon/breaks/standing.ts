import type { Breaks } from './breaks.ts';
import { WORKING_STATES, type Deed } from './deeds.ts';
import { FLAGS } from './findings.ts';

export const STATES = [...WORKING_STATES, 'withdrawn', 'cleared'] as const;
export type State = (typeof STATES)[number];

export const [OPEN, INVESTIGATING, DISPUTED, ACCEPTED, WITHDRAWN, CLEARED] = STATES.keys();

/** Where each break stands after what people did. A deed is given by its place in `deeds` plus one; 0 is none. */
export interface Standing {
  deeds: readonly Deed[];
  state: Uint8Array;
  stateDeed: Int32Array;
  assignDeed: Int32Array;
  disputeDeed: Int32Array;
  notes: Int32Array;
}

/** The break of each of a deed's targets; -1 for one that is not in this queue. */
export const targetsIn = ({ ids }: Breaks, { targets }: Deed): Int32Array =>
  targets.low.map((_, target) => ids.find(targets, target));

/** A match by hand stands only while all of its breaks do. */
function dissolveBrokenMatches(breaks: Breaks, { deeds, state, stateDeed }: Standing): void {
  deeds.forEach((deed, place) => {
    if (deed.action !== 'break.match') return;
    const members = targetsIn(breaks, deed);
    const held = members.filter((one) => one >= 0 && stateDeed[one] === place + 1 && state[one] === ACCEPTED);
    if (held.length < members.length) for (const one of held) state[one] = OPEN;
  });
}

export function standingOf(breaks: Breaks, deeds: readonly Deed[]): Standing {
  const { count, flags, figures, opened, changed } = breaks;
  const state = new Uint8Array(count);
  const [stateDeed, assignDeed, disputeDeed, notes] = [0, 0, 0, 0].map(() => new Int32Array(count));
  for (const [place, deed] of deeds.entries()) {
    if (deed.undone) continue;
    const wanted = deed.state && STATES.indexOf(deed.state);
    targetsIn(breaks, deed).forEach((one, target) => {
      if (one < 0) return;
      if (deed.action === 'break.note') notes[one]++;
      if (deed.assignee !== undefined) assignDeed[one] = place + 1;
      if (deed.entry <= opened[one]) return;
      if (deed.dispute !== undefined) disputeDeed[one] = place + 1;
      if (wanted === undefined) return;
      const hasChanged = deed.targets.tag[target] !== figures[one] || deed.entry <= changed[one];
      state[one] = wanted === ACCEPTED && hasChanged ? OPEN : wanted;
      stateDeed[one] = place + 1;
    });
  }
  for (let one = 0; one < count; one++) if (flags[one] & FLAGS.cleared) state[one] = CLEARED;
  const standing = { deeds, state, stateDeed, assignDeed, disputeDeed, notes };
  dissolveBrokenMatches(breaks, standing);
  for (let one = 0; one < count; one++)
    if (flags[one] & FLAGS.withdrawn && state[one] < ACCEPTED) state[one] = WITHDRAWN;
  return standing;
}

/** Whether a break still needs someone. */
export const isOutstanding = (state: number): boolean => state !== ACCEPTED && state !== CLEARED;

export const deedAt = ({ deeds }: Standing, number: number): Deed | undefined => deeds[number - 1];

/** The match by hand that a break is in, if any. */
export function matchOf(standing: Standing, one: number): Deed | undefined {
  const deed = deedAt(standing, standing.stateDeed[one]);
  return standing.state[one] === ACCEPTED && deed?.action === 'break.match' ? deed : undefined;
}
