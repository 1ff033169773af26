import * as z from 'zod';
import { settled } from '../../recon/review/choice.ts';
import { draftInput, draftOf, recordSending } from '../../desk/disputes/draft.ts';
import { excerptsOf } from '../../desk/disputes/excerpts.ts';
import { deadlinesOf, DEFAULT_DEADLINE, setDeadline } from '../../desk/disputes/register.ts';
import { disputesOn } from '../../desk/disputes/standing.ts';
import { EASTERN, todayIn } from '../../base/values/zone.ts';
import { mutation, query } from '../../store/command.ts';
import { nothing, path, words } from '../../base/inputs.ts';
import { requireShown, stamp } from '../../base/shown.ts';

export const commands = {
  list: query({ input: nothing, run: ({ workspace, now }) => disputesOn(workspace.db, todayIn(EASTERN, now())) }),

  /** Whom a package would go to, for how much, and on what terms. */
  preview: query({
    input: draftInput,
    run: async ({ workspace, now }, input) => (await draftOf(workspace.db, input, todayIn(EASTERN, now()))).outline,
  }),

  package: mutation({
    role: 'analyst',
    long: true,
    input: draftInput.extend({ out: path, stamp }),
    run: (context, input) =>
      settled(context, async (db) => {
        const [{ summaryPage }, { packageOf }] = await Promise.all([
          import('../../desk/disputes/summary.ts'),
          import('../../desk/disputes/package.ts'),
        ]);
        const draft = await draftOf(db, input, todayIn(EASTERN, context.now()));
        const { dossier, terms, outline } = draft;
        requireShown(input.stamp, outline);
        const excerpts = await excerptsOf(db, dossier);
        const summary = summaryPage(terms, dossier, excerpts);
        await context.files.write(input.out, packageOf(terms, dossier, excerpts, summary));
        return (change) => {
          recordSending(change, draft);
          return { ...outline, summary };
        };
      }),
  }),

  deadlines: query({
    input: nothing,
    run: ({ workspace }) => ({
      usual: DEFAULT_DEADLINE,
      parties: Array.from(deadlinesOf(workspace.db), ([party, days]) => ({ party, days })),
    }),
  }),

  /** Null goes back to the usual deadline. */
  setDeadline: mutation({
    role: 'analyst',
    input: z.strictObject({
      party: words(200),
      days: z.int({ error: 'must be a whole number of days' }).min(1).max(3660).nullable(),
    }),
    run: ({ change }, { party, days }) => change((made) => setDeadline(made, party, days)),
  }),
};
