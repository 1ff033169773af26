import type { EarlierPublication } from '../../prices/standing/earlier.ts';

export const CAUSES = [
  'hour_shift',
  'date_shift',
  'alias',
  'wrong_code',
  'sign_flip',
  'unit_factor',
  'rounding',
  'split',
  'quantity',
  'price_version',
  'determinants',
  'holiday',
  'clock_change',
  'missing_deals',
  'other_index',
  'arithmetic',
] as const;
export type Cause = (typeof CAUSES)[number];

/** A cause's particulars, for programs. */
export type Finding = Record<string, string | number | string[]>;

/** Why some breaks may have broken. Breaks with the same evidence are one decision. */
export interface Suspicion {
  /** Null where a search found no cause, or several. */
  cause: Cause | null;
  evidence: string;
  /** What breaks are grouped by, where the evidence has each one's own figures. */
  gist?: string;
  finding?: Finding;
  /** The breaks of one run that share it are one fault, and are claimed together. */
  isJoint?: boolean;
  /** For a quantity, each line that it is charged on, and the hour's price there. */
  unitPrices?: [name: string, price: string][];
  /** The prices that give the other side's figure. */
  publication?: EarlierPublication;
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
    const id = suspicion.finding ? JSON.stringify(suspicion) : suspicion.evidence;
    const place = this.#places.get(id) ?? this.list.push(suspicion) - 1;
    this.#places.set(id, place);
    [this.of[exception], this.partner[exception]] = [place, partner];
    if (partner >= 0) [this.of[partner], this.partner[partner]] = [place, exception];
  }
}

/** For these, a change to the model may be the cure. The others are wrong in a file. */
const FAULTS_OF_MODELS: readonly Cause[] = ['alias', 'sign_flip', 'unit_factor', 'rounding', 'split'];

export const isFixable = (cause: Cause | null): boolean => cause !== null && FAULTS_OF_MODELS.includes(cause);
