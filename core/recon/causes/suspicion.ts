export const CAUSES = [
  'hour_shift',
  'date_shift',
  'alias',
  'wrong_code',
  'sign_flip',
  'unit_factor',
  'rounding',
  'split',
] as const;
export type Cause = (typeof CAUSES)[number];

/** Why some breaks may have broken. Breaks with the same evidence are one decision. */
export interface Suspicion {
  cause: Cause;
  evidence: string;
  /** The field at fault, by the master's name. */
  field?: string;
  /** For an alias, each side's code. */
  ours?: string;
  theirs?: string;
  /** What the matcher's value must be multiplied by to be the master's. */
  factor?: string;
}

/** What is suspected of each of one matcher's exceptions. */
export class Suspicions {
  readonly list: Suspicion[] = [];
  /** For each exception, its place in `list`, and the exception that holds the other half of the evidence; else -1. */
  readonly of: Int32Array;
  readonly partner: Int32Array;
  readonly #places = new Map<string, number>();

  constructor(exceptionCount: number) {
    this.of = new Int32Array(exceptionCount).fill(-1);
    this.partner = new Int32Array(exceptionCount).fill(-1);
  }

  add(suspicion: Suspicion, exception: number, partner = -1): void {
    const place = this.#places.get(suspicion.evidence) ?? this.list.push(suspicion) - 1;
    this.#places.set(suspicion.evidence, place);
    [this.of[exception], this.partner[exception]] = [place, partner];
    if (partner >= 0) [this.of[partner], this.partner[partner]] = [place, exception];
  }
}

/** These are wrong in the file. For the other causes, a change to the model may be the cure. */
const FAULTS_OF_FILES: readonly Cause[] = ['hour_shift', 'date_shift', 'wrong_code'];

export const isFixable = (cause: Cause | null): boolean => cause !== null && !FAULTS_OF_FILES.includes(cause);
