import * as z from 'zod';
import { query } from './command.ts';

export const commands = {
  verify: query({
    long: true,
    input: z.strictObject({
      run: z.int({ error: "must be a run's number" }).min(1).optional(),
      head: z
        .string()
        .trim()
        .toLowerCase()
        .regex(/^[0-9a-f]{64}$/, 'must be the 64 characters that verify printed')
        .optional(),
    }),
    async run({ workspace, progress }, input) {
      const { verify } = await import('../audit/verify.ts');
      return verify(workspace.db, input, progress);
    },
  }),
};
