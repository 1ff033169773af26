import type { Rows } from './sides.ts';

const FREE = 0;
const MEMBER = 1;
/** A group's first row holds this plus the group's status. */
const HEAD = 2;

/** The results made so far. Each is a chain of joint rows, its master rows first. */
export class Groups {
  readonly #state: Uint8Array;
  /** One more than the row after each in its chain; 0 at the end. */
  readonly #next: Int32Array;
  /** For a group's first row, the pass or post-rule that made it, from 1. */
  readonly steps: Uint8Array;
  /** For a group's first row, or a free row, why it is as it is, where its status does not say. */
  readonly reasons = new Map<number, string>();
  /** The rows that a subset search gave up on. */
  readonly givenUp = new Set<number>();
  /** The step that is running. */
  step = 0;

  constructor(size: number) {
    this.#state = new Uint8Array(size);
    this.#next = new Int32Array(size);
    this.steps = new Uint8Array(size);
  }

  isFree(row: number): boolean {
    return this.#state[row] === FREE;
  }

  /** The status of the group that a row starts; negative if it starts none. */
  statusAt(row: number): number {
    return this.#state[row] - HEAD;
  }

  /** The next row of a group, or -1. */
  after(row: number): number {
    return this.#next[row] - 1;
  }

  start(row: number, status: number): void {
    this.#state[row] = HEAD + status;
    this.steps[row] = this.step;
  }

  /** Adds a row after the last of its group. */
  append(last: number, row: number): void {
    this.#state[row] = MEMBER;
    this.#next[last] = row + 1;
  }

  add(status: number, first: number, rest: Iterable<number>): void {
    this.start(first, status);
    let last = first;
    for (const row of rest) this.append(last, (last = row));
  }

  giveUp(row: number, reason: string): void {
    this.givenUp.add(row);
    this.reasons.set(row, reason);
  }

  #free(rows: Int32Array): Int32Array {
    const free = new Int32Array(rows.length);
    let count = 0;
    for (let i = 0; i < rows.length; i++) count += Number(this.#state[(free[count] = rows[i])] === FREE);
    return count === rows.length ? rows : free.subarray(0, count);
  }

  stillFree({ masters, matchers }: Rows): Rows {
    return { masters: this.#free(masters), matchers: this.#free(matchers) };
  }
}
