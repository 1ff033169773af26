import * as z from 'zod';
import { grainName } from '../grain/schema.ts';
import { nettingSchema } from './netting.ts';

const name = z.string().min(1, 'must not be empty').max(200);
const formula = z.union([z.string(), z.number().transform(String)], { error: 'must be a formula' });

/** What a calculation can put in a field of its master, besides the keys. */
export const FILLS = {
  day: 'date',
  month: 'date',
  hour: 'hour',
  hours: 'decimal',
  quantity: 'decimal',
  amount: 'decimal',
  gap: 'text',
  grain: 'text',
} as const;
export type Fill = keyof typeof FILLS;

/** When a source's rows apply, by the names of its fields. A row with no hour applies to each hour of its days. */
const input = z.strictObject({
  day: name,
  lastDay: name.optional(),
  hour: name.optional(),
  interval: name.optional(),
  /** Tells apart rows that each hold a piece of their hour. They are added up, and priced as the hour. */
  piece: name.optional(),
  block: name.optional(),
  calendar: name.optional(),
  /** The fields that tell one hour's rows apart. */
  keys: z.array(name).max(20).optional(),
  /** Each hour and key of that input's rows must have a row here. */
  follows: z.strictObject({ input: name, where: formula.optional() }).optional(),
  /** Rows for which this holds are left out, as a file's summary rows are. */
  skip: formula.optional(),
  checks: z
    .array(z.strictObject({ holds: formula, otherwise: z.string().min(1).max(500) }))
    .max(50)
    .optional(),
  /** Its days give the period, where none is asked for. */
  setsPeriod: z.boolean().optional(),
});

/** One contribution to a determinant: a quantity for each row of an input, in each of the row's hours. */
const part = z.strictObject({
  input: name,
  where: formula.optional(),
  node: formula.optional(),
  quantity: formula,
  /** A whole hour is priced interval by interval, for a price that is not linear in the market's. */
  byInterval: z.boolean().optional(),
});

const charge = z.strictObject({
  name,
  /** Formulas for the keys of its line. One left out is the row's field of that name. */
  keys: z.record(name, formula).optional(),
  determinant: name,
  price: formula,
});

/** Each charge is a determinant times a price, added up into the lines of the master. */
export const calculationSchema = z.strictObject({
  /** Whose prices, where two markets have a node of one name. */
  iso: name.optional(),
  intervalsPerHour: z.literal([2, 4, 12]).optional(),
  /** The span that is exact and then rounded to the cent. */
  round: grainName.optional(),
  /** What `calculate` writes: the master's fields, and the grain where none is asked for. */
  output: z
    .strictObject({ columns: z.array(name).min(1, 'must name a field').optional(), by: grainName.optional() })
    .optional(),
  /** Every line has every hour of the period, at zero where there is nothing to charge. */
  everyHour: z.boolean().optional(),
  keys: z.array(name).min(1, 'must name a field').max(20),
  fills: z.record(name, z.enum(Object.keys(FILLS) as Fill[])),
  inputs: z.record(name, input),
  determinants: z.record(name, z.array(part).min(1, 'must have a part').max(50)),
  charges: z.array(charge).min(1, 'must have a charge').max(500),
  netting: nettingSchema.optional(),
});

export type CalculationJson = z.output<typeof calculationSchema>;
export type InputJson = z.output<typeof input>;
