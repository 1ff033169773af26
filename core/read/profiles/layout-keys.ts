import * as z from 'zod';

/** What a model's layouts, the statement and trade profiles and the price profiles have in common. */

export const fieldType = z.enum(['text', 'code', 'decimal', 'date', 'hour', 'contract']);

export const shortName = z.string().min(1, 'must not be empty').max(200);

export const shortNames = z.union([shortName.transform((one) => [one]), z.array(shortName)], {
  error: 'must be a name or a list of names',
});

/** What a file may call one column. */
export const headerNames = shortNames.refine((headers) => headers.length > 0, 'must name a header');

/** Found anywhere in a text, in either case. For shipped profiles only, since nothing bounds its time. */
export const profilePattern = z.string().transform((text) => new RegExp(text, 'i'));

/** What a shipped layout is called, and the evidence for it. */
export const shippedLayout = z.strictObject({ name: shortName, title: z.string(), checkedAgainst: z.string() });
