import { LIMITS } from '../../../base/limits.ts';
import { refuse } from '../../../base/problem.ts';

const remedy = 'Add an equality rule to the pass, narrow its tolerances, or put an exact pass before it.';

export function tooManyCandidates(): never {
  const cause = `A pair pass has more than ${LIMITS.candidatePairs / 1e6} million different candidate pairs, which is Tieout's limit.`;
  refuse({ code: 'limit.candidates', cause, remedy });
}

function tooManySteps(): never {
  const cause = `A pair pass is on course to need more than ${LIMITS.pairSteps / 1e9} billion steps to find its best pairs, which is Tieout's limit. Too many rows are within tolerance of one another.`;
  refuse({ code: 'limit.pair-steps', cause, remedy });
}

/** The pace is taken over at least this share of the limit and so many rows, so that one hard row does not set it. */
const LAP_SHARE = 1 / 40;
const LAP_ROWS = 64;

/** The steps of one pair pass. They are counted, not timed, so that the same rows are refused on every machine. */
export class Work {
  readonly #limit: number;
  #steps = 0;
  #stepsBeforeLap = 0;
  #rowsInLap = 0;

  constructor(limit: number = LIMITS.pairSteps) {
    this.#limit = limit;
  }

  get steps(): number {
    return this.#steps;
  }

  add(steps: number): void {
    if ((this.#steps += steps) > this.#limit) tooManySteps();
  }

  /** Rows of a crowd get dearer as it fills, so it is refused once its present pace would take it past the limit. */
  rowPaired(rowsLeft: number): void {
    const steps = this.#steps - this.#stepsBeforeLap;
    if (++this.#rowsInLap < LAP_ROWS || steps < this.#limit * LAP_SHARE) return;
    if (this.#steps + (steps / this.#rowsInLap) * rowsLeft > this.#limit) tooManySteps();
    this.#stepsBeforeLap = this.#steps;
    this.#rowsInLap = 0;
  }
}
