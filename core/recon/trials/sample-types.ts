import * as z from 'zod';

/** Those whose rows it is worked out on. */
const sources = z.array(z.string());

/** Where in a model a formula stands, which decides what it can name and give. */
export const formulaSite = z.union([
  z.strictObject({ kind: z.literal('field'), sources, field: z.string(), layout: z.int().min(0).optional() }),
  z.strictObject({ kind: z.literal('row'), sources, isTest: z.boolean().optional() }),
  /** The quantity of one part of a determinant or, with no part, a charge's price. */
  z.strictObject({ kind: z.literal('hour'), sources, determinant: z.string(), part: z.int().min(0).optional() }),
]);
export type FormulaSite = z.output<typeof formulaSite>;

export interface SampleRow {
  place: string;
  /** The value of each name. */
  cells: string[];
  value: string;
  /** Why there is no value. */
  reason?: string;
}

export interface Sampled {
  names: { name: string; isNumber: boolean }[];
  isNumber: boolean;
  rows: SampleRow[];
}
