import * as z from 'zod';
import type { Place } from '../../base/place.ts';

const name = z.string().min(1, 'must not be empty').max(200);

const terms = z.strictObject({
  /** Of the month. In a shorter month, its last day. */
  day: z.int().min(1).max(31).optional(),
  monthsAfter: z.int().min(0).max(12).optional(),
  /** Which business day takes the place of a day that is none. */
  otherwise: z.enum(['next', 'previous', 'same']).optional(),
});

export type PaymentTerms = z.output<typeof terms>;

/** Adds a calculation's deals up to one figure for each counterparty and month. The matcher's grain names both. */
export const nettingSchema = z.strictObject({
  /** The input whose rows are the deals. */
  input: name,
  /** The calculation's key that says `BUY` or `SELL`. */
  side: name,
  /** The input's: the unit of a deal's quantity, and the terms that a statement shows, by their titles. */
  unit: name.optional(),
  shows: z.record(name, name).optional(),
  /** The input's: the market and the adder of an index price. */
  market: name.optional(),
  adder: name.optional(),
  /** The invoice's: the price that it states. */
  statedPrice: name.optional(),
  /** The desk's own name. */
  from: name.optional(),
  terms: terms.optional(),
  termsFor: z.record(name, terms).optional(),
});

export type NettingPlan = z.output<typeof nettingSchema>;

export const NETTING_INPUT_FIELDS = ['unit', 'market', 'adder'] as const;

export function checkNetting(
  netting: NettingPlan,
  keys: readonly string[],
  inputs: ReadonlyMap<string, { fields: ReadonlyMap<string, unknown> }>,
  place: Place,
): void {
  const { fields } = place.at('input').find('input', netting.input, inputs);
  if (!keys.includes(netting.side)) place.at('side').unknown('key', netting.side, keys);
  for (const key of NETTING_INPUT_FIELDS) if (netting[key]) place.at(key).find('field', netting[key], fields);
  for (const [title, field] of Object.entries(netting.shows ?? {}))
    place.at('shows', title).find('field', field, fields);
}
