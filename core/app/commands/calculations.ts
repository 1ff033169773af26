import * as z from 'zod';
import { path, readOptions } from '../../base/inputs.ts';
import { grainName } from '../../engine/grain/schema.ts';
import { modelVersion } from '../../engine/models/inputs.ts';
import { calculateCharges } from '../../recon/calculated/calculate.ts';
import { planOfRecipe, writeCalculated } from '../../recon/calculated/output.ts';
import { listCalculations, loadCalculation } from '../../recon/calculated/store.ts';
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
    input: z.strictObject({ calculation: z.int({ error: 'must be the number of a calculation' }).min(1), out: path }),
    async run({ workspace, files }, { calculation, out }) {
      const { summary, recipe, rows } = await loadCalculation(workspace.db, calculation);
      await writeCalculated(files, out, planOfRecipe(recipe), rows, summary.by);
      return summary;
    },
  }),
};
