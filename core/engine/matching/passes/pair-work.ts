import { LIMITS } from '../../../base/limits.ts';
import { refuse } from '../../../base/problem.ts';

const remedy = 'Add an equality rule to the pass, narrow its tolerances, or put an exact pass before it.';

export function tooManyCandidates(): never {
  const cause = `A pair pass has more than ${LIMITS.candidatePairs / 1e6} million different candidate pairs, which is Tieout's limit.`;
  refuse({ code: 'limit.candidates', cause, remedy });
}

/** The steps of one pair pass. They are counted, not timed, so that the same rows are refused on every machine. */
export class Work {
  #steps = 0;

  add(steps: number): void {
    this.#steps += steps;
    if (this.#steps <= LIMITS.pairSteps) return;
    const cause = `A pair pass needs more than ${LIMITS.pairSteps / 1e9} billion steps to find its best pairs, which is Tieout's limit. Too many rows are within tolerance of one another.`;
    refuse({ code: 'limit.pair-steps', cause, remedy });
  }
}
