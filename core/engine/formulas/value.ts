import type { Fraction } from '../../base/values/fraction.ts';

/** Why a value cannot be worked out. It is passed on like a value, since a month can lack millions of prices. */
export class Lack {
  /** Names no file or line, because it goes into a run's canonical output. */
  readonly cause: string;
  /** The same for all that one remedy would mend, such as every missing hour of a node's prices. */
  readonly topic: string;

  constructor(cause: string, topic = cause) {
    this.cause = cause;
    this.topic = topic;
  }
}

/** A `number` is a date or a contract. Null is a blank, and text is never empty. */
export type Known = Fraction | string | number | boolean;
export type Value = Known | null | Lack;

/** The places of a number whose field names none, or that is joined to text. */
export const DEFAULT_PLACES = 10;
