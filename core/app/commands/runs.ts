import * as z from 'zod';
import { listRuns, loadRun } from '../../recon/runs/store.ts';
import { mutation, query } from '../../store/command.ts';
import { date, path, readOptions } from '../../base/inputs.ts';

const run = z.int({ error: 'must be the number of a run' }).min(1);

export const commands = {
  reconcile: mutation({
    role: 'analyst',
    long: true,
    input: z.strictObject({
      model: z.string().min(1),
      version: z.int().min(0).optional(),
      files: z.array(z.strictObject({ source: z.string(), path, options: readOptions.default({}) })).default([]),
      date: date.optional(),
      period: z.string().optional(),
      tolerances: z.array(z.tuple([z.string(), z.string()])).default([]),
      whatIf: z.boolean().default(false),
      add: z.boolean().default(false),
      drop: z.array(z.string()).default([]),
      out: path.optional(),
      xlsx: z.boolean().optional(),
    }),
    async run(context, order) {
      context.files.expect(order.files.map((file) => file.path));
      // Loaded here, so that a list of runs does not wait for the readers and the engine.
      const { reconcile } = await import('../../recon/reconcile.ts');
      const { routeNewBreaks } = await import('../../desk/inbox/routes.ts');
      const summary = await reconcile(context, order);
      const unrouted = summary.whatIf ? [] : await routeNewBreaks(context.workspace, context.changeUnder);
      return { ...summary, warnings: [...summary.warnings, ...unrouted] };
    },
  }),

  list: query({
    input: z.strictObject({ model: z.string().optional() }),
    run: ({ workspace }, { model }) => listRuns(workspace.db, model),
  }),

  export: query({
    long: true,
    input: z.strictObject({ run, out: path, xlsx: z.boolean().optional() }),
    async run({ workspace, files, progress }, input) {
      const { finishOutputs, writeResults } = await import('../../recon/runs/outputs.ts');
      progress('Opening the run', 0);
      const { summary, recipe, plan, result } = await loadRun(workspace.db, input.run);
      progress('Writing', 0.2);
      const destination = { files, folder: input.out, workbook: input.xlsx };
      await writeResults(destination, plan, result, recipe.period);
      return finishOutputs(destination, summary, recipe);
    },
  }),
};
