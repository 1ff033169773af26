import * as z from 'zod';

const name = z.string().min(1, 'must not be empty').max(200);

export const GRAINS = ['hour', 'day', 'month'] as const;
export const grainName = z.enum(GRAINS);
export type Grain = z.output<typeof grainName>;

/** What a model may leave out of the comparison, and the reason that such a row is given. */
export const LEFT_OUT = {
  adjustments: 'adjusts another month than the one billed',
  uncalculated: 'the model has no figure for this line, so it is not checked',
  unmentioned: 'no file mentions this line',
  uncovered: 'no file covers this day',
  zeros: 'a zero needs no line',
};
export type LeftOutKind = keyof typeof LEFT_OUT;

/** A matcher's way to compare at the statement's own grain. Each name is a field's. */
export const grainSchema = z.strictObject({
  /** On both sides: what a line is about, when, and an item within it that the statement may leave blank. */
  line: z.array(name).min(1, 'must name a field').max(20),
  day: name,
  hour: name.optional(),
  detail: name.optional(),
  /** On both sides: takes the grain at which each row is compared. */
  into: name,
  /** The grain of a statement's row that has no hour and does not say. */
  usually: z.enum(['day', 'month']).optional(),
  /** The statement's: says `month` on a row that covers one. */
  covers: name.optional(),
  /** The statement's: on a bill's rows, the days billed. */
  billedFrom: name.optional(),
  billedThrough: name.optional(),
  /** The statement's: a row's version, and whatever else tells apart the rows of one line and time. */
  version: name.optional(),
  parts: z.array(name).max(20).optional(),
  /** The master's: the first comparison's tolerance is multiplied by it. */
  hours: name.optional(),
  leaveOut: z.array(z.enum(Object.keys(LEFT_OUT) as LeftOutKind[])).optional(),
});

export type GrainPlan = z.output<typeof grainSchema>;

/** The grain of a row that is left out before it has one, so that it can stand for no break. */
export const NO_GRAIN = 'none';

/** Follows the grain of rows that are compared without their `detail`. */
export const REST = ' rest';
