import * as z from 'zod';
import { LIMITS } from './limits.ts';
import { dayOfIso, isoDate } from './values/days.ts';

/** Pieces of input that many commands share. */

export const nothing = z.strictObject({});

export const path = z.string().min(1, 'needs a file name');

export const date = z
  .string()
  .refine((text) => Number.isFinite(dayOfIso(text)) && isoDate(dayOfIso(text)) === text, {
    error: 'must be a date such as 2026-06-15',
    abort: true,
  })
  .refine((text) => Number.parseInt(text) >= LIMITS.firstYear && Number.parseInt(text) <= LIMITS.lastYear, {
    error: ({ input }) =>
      `must be in a year from ${LIMITS.firstYear} to ${LIMITS.lastYear}, and ${String(input)} is not`,
  });

export const decimal = z.string().regex(/^-?\d{1,30}(\.\d{1,30})?$/, 'must be a number such as 12.50');

/** A person's words. Half a surrogate pair would not survive storage, so it is replaced before it is hashed. */
export const words = (most: number): z.ZodType<string, string> =>
  z
    .string({ error: 'is needed' })
    .trim()
    .min(1, 'is needed')
    .max(most, `may have at most ${most} characters`)
    .transform((text) => text.toWellFormed());

export const reason = words(2000);

/** How to read a file, where its content cannot say. */
export const readOptions = z.strictObject({
  encoding: z.string().optional(),
  dateOrder: z.enum(['mdy', 'dmy']).optional(),
  decimal: z.enum(['.', ',']).optional(),
  sheet: z.string().optional(),
});
