import * as z from 'zod';
import type { ModelJson } from './schema.ts';

/** Pieces of input for the commands that take a model. */

export const modelVersion = z.int().min(0).optional();

const scriptsInput = z.array(z.strictObject({ name: z.string(), text: z.string() })).default([]);

/** Its shape is checked when it is planned, which names the place of a fault. */
export const bundleInput = z.strictObject({ model: z.custom<ModelJson>(), scripts: scriptsInput });
