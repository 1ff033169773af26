import { TextBuilder } from '../../base/tables/text-builder.ts';
import type { Groups } from './groups.ts';
import {
  DUPLICATE,
  EXCLUDED,
  INVALID,
  LOOSE_MASTER,
  LOOSE_MATCHER,
  PARTIAL,
  SUPERSEDED,
  KEY_COLLISION,
  UNMATCHED_EXTERNAL,
  UNMATCHED_INTERNAL,
  type MatcherResult,
} from './result.ts';
import type { Sides } from './sides.ts';

/** Results laid out as lines. Pairs and groups still stand as reconciled, until they are compared. */
export interface Lines extends Pick<MatcherResult, 'lineCount' | 'master' | 'matcher' | 'group' | 'status' | 'loose'> {
  /** The pass or post-rule that made each line's result, from 1. */
  step: Uint8Array;
  reasons: { builder: TextBuilder; codes: Int32Array };
}

const PLAIN_REASONS = new Map([
  [DUPLICATE, 'repeats another row'],
  [SUPERSEDED, 'a higher version has the same id'],
  [EXCLUDED, 'left out by a filter or the date'],
  [KEY_COLLISION, 'several rows of one side have this key'],
  [UNMATCHED_INTERNAL, 'no counterpart'],
  [UNMATCHED_EXTERNAL, 'no counterpart'],
]);

/** What is known of each joint row. */
interface RowFacts {
  /** 0 for a row that has none. */
  counterparts: Uint8Array | undefined;
  carried: Uint8Array | undefined;
  faultOf(row: number): string;
}

/** A free row is unmatched, unless it was carried. */
export function layOut(order: Int32Array, groups: Groups, { size, split }: Sides, facts: RowFacts): Lines {
  const { counterparts, carried, faultOf } = facts;
  const [master, matcher, group, codes] = [0, 0, 0, 0].map(() => new Int32Array(size));
  const [status, step, loose] = [0, 0, 0].map(() => new Uint8Array(size));
  const builder = new TextBuilder();
  const plainCodes = Array.from({ length: UNMATCHED_EXTERNAL + 1 }, (_, code) =>
    builder.codeOf(PLAIN_REASONS.get(code) ?? ''),
  );
  let line = 0;
  let number = 0;
  for (let place = 0; place < size; place++) {
    const first = order[place];
    let own = groups.statusAt(first);
    if (own < 0) {
      if (!groups.isFree(first) || carried?.[first]) continue;
      own = first < split ? UNMATCHED_INTERNAL : UNMATCHED_EXTERNAL;
    }
    let reason = plainCodes[own];
    const told = own >= PARTIAL && groups.reasons.size > 0 ? groups.reasons.get(first) : undefined;
    if (told !== undefined) reason = builder.codeOf(told);
    if (own === INVALID) reason = builder.codeOf(faultOf(first));
    let masterEnd = line;
    let matcherEnd = line;
    for (let row = first; row >= 0; row = groups.after(row)) {
      const at = row < split ? masterEnd++ : matcherEnd++;
      if (row < split) master[at] = row;
      else matcher[at] = row - split;
      if (own === PARTIAL && counterparts?.[row] === 0) loose[at] |= row < split ? LOOSE_MASTER : LOOSE_MATCHER;
    }
    for (const end = Math.max(masterEnd, matcherEnd); line < end; line++) {
      if (line >= masterEnd) master[line] = -1;
      if (line >= matcherEnd) matcher[line] = -1;
      group[line] = number;
      status[line] = own;
      step[line] = groups.steps[first];
      codes[line] = reason;
    }
    number++;
  }
  return {
    lineCount: line,
    master: master.subarray(0, line),
    matcher: matcher.subarray(0, line),
    group: group.subarray(0, line),
    status: status.subarray(0, line),
    step: step.subarray(0, line),
    loose: loose.subarray(0, line),
    reasons: { builder, codes: codes.subarray(0, line) },
  };
}

/** The line after the last of the result that starts at `start`. */
export function endOfGroup(group: Int32Array, start: number): number {
  let end = start + 1;
  while (end < group.length && group[end] === group[start]) end++;
  return end;
}

/** One side's rows of the result on lines `[start, end)`. */
export const rowsOn = (side: Int32Array, start: number, end: number): number[] =>
  Array.from(side.subarray(start, end)).filter((row) => row >= 0);
