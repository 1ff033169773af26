import * as z from 'zod';
import { overviewOf } from '../../desk/today/overview.ts';
import { silentOn } from '../../desk/today/senders.ts';
import { query } from '../../store/command.ts';

export const commands = {
  overview: query({
    input: z.strictObject({ model: z.string() }),
    run: ({ workspace }, { model }) => overviewOf(workspace.db, model),
  }),

  silent: query({
    input: z.strictObject({ run: z.int().min(1) }),
    run: ({ workspace }, { run }) => silentOn(workspace.db, run),
  }),
};
