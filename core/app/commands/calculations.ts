import * as z from 'zod';
import { path, readOptions } from '../../base/inputs.ts';
import { grainName } from '../../engine/grain/schema.ts';
import { modelVersion } from '../../engine/models/inputs.ts';
import { calculateCharges } from '../../recon/calculated/calculate.ts';
import { exportCalculation } from '../../recon/calculated/export.ts';
import { listCalculations } from '../../recon/calculated/store.ts';
import { staleCalculationWarning } from '../../recon/stale-runs.ts';
import { mutation, query } from '../../store/command.ts';

export const commands = {
  calculate: mutation({
    role: 'analyst',
    long: true,
    input: z.strictObject({
      model: z.string().min(1),
      version: modelVersion,
      files: z.array(z.strictObject({ source: z.string(), path, options: readOptions.default({}) })).default([]),
      period: z.string().optional(),
      by: grainName.optional(),
      again: z.int().min(1).optional(),
      whatIf: z.boolean().default(false),
      out: path.optional(),
    }),
    run: calculateCharges,
  }),

  list: query({ input: z.strictObject({}), run: ({ workspace }) => listCalculations(workspace.db) }),

  export: query({
    long: true,
    input: z.strictObject({
      calculation: z.int({ error: 'must be the number of a calculation' }).min(1),
      by: grainName.optional(),
      out: path,
    }),
    async run({ workspace: { db }, files }, input) {
      const summary = await exportCalculation(db, files, input);
      return { ...summary, warnings: [...summary.warnings, ...staleCalculationWarning(db, input.calculation)] };
    },
  }),
};
