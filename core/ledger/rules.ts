import { isHeld, isOpen, type HoldReason, type State } from './states.ts';

/** The ledger's rules: from a chain and what is asked of it, to the steps that its lines take. Amounts are cents. */

export interface Line {
  seq: number;
  amount: bigint;
  /** Its age is greater than its cycle's window. */
  late: boolean;
  /** Undefined for a line that is being imported. */
  state: State | undefined;
}

/** One node, operating day and cycle. */
export interface Chain {
  /** By rising sequence, then in the order they came. */
  lines: readonly Line[];
  /** The line that posted last. Its amount is the chain's posted total. */
  last: Line | undefined;
}

export interface Step {
  /** The line's place in its chain. */
  index: number;
  state: State;
  /** What it posts, if it does. */
  delta: bigint | undefined;
  /** A person chose this step; no rule did. */
  decided: boolean;
}

export const sizeOf = (cents: bigint): bigint => (cents < 0n ? -cents : cents);

/** A chain as it moves, from its lowest sequence to its highest. */
class Walk {
  readonly lines: readonly Line[];
  readonly states: (State | undefined)[];
  readonly steps: Step[] = [];
  last: Line | undefined;
  #rejectedCount = 0;
  /** No line before this place is open. */
  #swept = 0;

  constructor({ lines, last }: Chain) {
    this.lines = lines;
    this.last = last;
    this.states = lines.map(({ state }) => state);
    for (const { state } of lines) if (state === 'rejected') this.#rejectedCount++;
  }

  /** The place after the last line that has the same sequence as this one. */
  endOfSequence(start: number): number {
    let end = start + 1;
    while (end < this.lines.length && this.lines[end].seq === this.lines[start].seq) end++;
    return end;
  }

  move(index: number, state: State, decided = false, delta?: bigint): void {
    if (this.states[index] === state) return;
    this.#rejectedCount += Number(state === 'rejected') - Number(this.states[index] === 'rejected');
    this.states[index] = state;
    this.steps.push({ index, state, delta, decided });
  }

  post(index: number, decided: boolean): void {
    const line = this.lines[index];
    this.move(index, 'posted', decided, line.amount - (this.last?.amount ?? 0n));
    this.last = line;
    for (; this.lines[this.#swept].seq < line.seq; this.#swept++) this.supersede(this.#swept);
  }

  supersede(index: number): void {
    if (isOpen(this.states[index])) this.move(index, 'superseded');
  }

  holdReason(index: number): HoldReason | undefined {
    const { seq, late } = this.lines[index];
    if (this.#rejectedCount > 0) return 'in_dispute';
    if (seq === 0) return undefined;
    if (!this.last) return 'no_initial';
    return late ? 'out_of_window' : undefined;
  }

  judge(index: number): void {
    const reason = this.holdReason(index);
    if (reason) this.move(index, reason);
    else this.post(index, false);
  }

  /** Judges again a line of one sequence that waited for the chain's first posting, if that has come. */
  judgeWaiting(start: number, end: number): void {
    for (let index = start; this.last && index < end; index++) {
      if (this.states[index] !== 'no_initial') continue;
      if (this.states.slice(start, end).includes('conflict')) this.move(index, 'conflict');
      else this.judge(index);
    }
  }

  /** Gives held lines their own reasons back once a dispute is over. None posts: only a person releases them. */
  liftDispute(): void {
    this.states.forEach((state, index) => {
      if (state === 'in_dispute') this.move(index, this.holdReason(index) ?? 'in_dispute');
    });
  }
}

function importSequence(walk: Walk, start: number, end: number): void {
  const { lines, last } = walk;
  const isOvertaken = last !== undefined && last.seq > lines[start].seq;
  const amounts = end - start > 1 ? lines.slice(start, end).map(({ amount }) => amount) : undefined;
  const unseen = amounts && new Set(amounts);
  const hasRivals = unseen !== undefined && unseen.size > 1;
  for (let index = start; index < end; index++) {
    const isDuplicate = unseen !== undefined && !unseen.delete(lines[index].amount);
    if (isDuplicate || lines[index].state !== undefined) continue;
    if (isOvertaken) walk.move(index, 'superseded');
    else if (hasRivals) walk.move(index, 'conflict');
    else walk.judge(index);
  }
}

/** Takes in the chain's new lines. One that takes no step is a duplicate. */
export function importLines(chain: Chain): Step[] {
  const walk = new Walk(chain);
  for (let start = 0, end = 0; start < chain.lines.length; start = end) {
    end = walk.endOfSequence(start);
    importSequence(walk, start, end);
    walk.judgeWaiting(start, end);
  }
  return walk.steps;
}

/** Posts waiting lines, at most one of each sequence. */
export function approve(chain: Chain, chosen: ReadonlySet<number>): Step[] {
  const walk = new Walk(chain);
  for (let start = 0, end = 0; start < chain.lines.length; start = end) {
    end = walk.endOfSequence(start);
    for (let index = start; index < end; index++) {
      if (!chosen.has(index)) continue;
      const settlesRivals = walk.states[index] === 'conflict';
      walk.post(index, true);
      for (let rival = start; settlesRivals && rival < end; rival++) walk.supersede(rival);
    }
    walk.judgeWaiting(start, end);
  }
  walk.liftDispute();
  return walk.steps;
}

/** Puts held lines in dispute, and dismisses conflicts. */
export function reject(chain: Chain, chosen: ReadonlySet<number>): Step[] {
  const walk = new Walk(chain);
  let isAboveDispute = false;
  chain.lines.forEach(({ state }, index) => {
    if (chosen.has(index)) {
      walk.move(index, state === 'conflict' ? 'dismissed' : 'rejected', true);
      isAboveDispute ||= state !== 'conflict';
    } else if (isAboveDispute && isHeld(state)) walk.move(index, 'in_dispute');
  });
  return walk.steps;
}

export const canReopen = ({ last }: Chain, { state, seq }: Line): boolean =>
  state === 'rejected' || (state === 'dismissed' && seq >= (last?.seq ?? 0));

/** Puts rejected and dismissed lines back in the review list. */
export function reopen(chain: Chain, chosen: ReadonlySet<number>): Step[] {
  const walk = new Walk(chain);
  for (const index of chosen) walk.move(index, walk.states[index] === 'dismissed' ? 'conflict' : 'in_dispute', true);
  walk.liftDispute();
  return walk.steps;
}

/** Of these lines, in rising order, those before the first that would post more than the cap, up or down. */
export function withinCap({ lines, last }: Chain, candidates: readonly number[], cap: bigint): number[] {
  const stop = candidates.findIndex((index, place) => {
    const before = place === 0 ? last : lines[candidates[place - 1]];
    return sizeOf(lines[index].amount - (before?.amount ?? 0n)) > cap;
  });
  return candidates.slice(0, stop < 0 ? undefined : stop);
}

export function chainAfter(chain: Chain, steps: readonly Step[]): Chain {
  const lines = [...chain.lines];
  let { last } = chain;
  for (const { index, state } of steps) {
    lines[index] = { ...lines[index], state };
    if (state === 'posted') last = lines[index];
  }
  return { lines, last };
}
