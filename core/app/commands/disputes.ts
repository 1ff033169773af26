import * as z from 'zod';
import { settled } from '../../recon/review/choice.ts';
import { draftInput, draftOf, recordSending } from '../../desk/disputes/draft.ts';
import { excerptsOf } from '../../desk/disputes/excerpts.ts';
import { DEADLINES, deadlinesOf, setDeadline } from '../../desk/disputes/deadlines.ts';
import { lapsingOn } from '../../desk/disputes/lapsing.ts';
import {
  disputeReference,
  prepareRecovery,
  prepareWriteOff,
  recoveryInput,
  settlingOf,
  writeOffInput,
} from '../../desk/disputes/life.ts';
import { findAttachment, recordReply } from '../../desk/disputes/replies.ts';
import { storyOfDispute } from '../../desk/disputes/story.ts';
import { bytesOf, type SourceFile } from '../../base/files/source-file.ts';
import { disputesOn } from '../../desk/disputes/standing.ts';
import { EASTERN, todayIn } from '../../base/values/zone.ts';
import { mutation, query } from '../../store/command.ts';
import { nothing, path, words } from '../../base/inputs.ts';
import { requireShown, stamp } from '../../base/shown.ts';

const deadlineKind = z.enum(['reply', 'file']).default('reply');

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
        const enclosures = await excerptsOf(db, dossier);
        const summary = summaryPage(terms, dossier, enclosures);
        await context.files.write(input.out, packageOf(terms, dossier, enclosures, summary));
        return (change) => {
          recordSending(change, draft);
          return { ...outline, summary };
        };
      }),
  }),

  /** The claim, what its items amount to today, the credits that match, and the timeline. */
  show: query({
    input: z.strictObject({ reference: disputeReference }),
    run: ({ workspace, now }, { reference }) => storyOfDispute(workspace.db, reference, todayIn(EASTERN, now())),
  }),

  reply: mutation({
    role: 'analyst',
    input: z.strictObject({
      reference: disputeReference,
      text: words(20_000),
      attach: z.array(path).max(20, 'may name at most 20 files').default([]),
    }),
    async run({ files, change }, { reference, text, attach }) {
      const attached: SourceFile[] = [];
      for (const file of new Set(attach)) attached.push(await files.read(file));
      return change((made) => recordReply(made, reference, text, attached));
    },
  }),

  saveAttachment: query({
    input: z.strictObject({ reference: disputeReference, attachment: z.string(), out: path }),
    async run({ workspace, files }, { reference, attachment, out }) {
      const file = findAttachment(workspace.db, reference, attachment);
      await files.write(out, bytesOf(file));
      return { name: file.name, sha256: file.sha256, size: file.size };
    },
  }),

  /** What a recovery or a write-off would rest on. */
  settling: query({
    input: z.strictObject({ reference: disputeReference }),
    run: async ({ workspace }, { reference }) => (await settlingOf(workspace.db, reference)).shown,
  }),

  recover: mutation({
    role: 'analyst',
    input: recoveryInput,
    run: (context, input) => settled(context, (db) => prepareRecovery(db, context.actor, input)),
  }),

  writeOff: mutation({
    role: 'analyst',
    input: writeOffInput,
    run: (context, input) => settled(context, (db) => prepareWriteOff(db, context.actor, input)),
  }),

  /** Breaks whose time to file a dispute is nearly up, or up. */
  lapsing: query({ input: nothing, run: ({ workspace, now }) => lapsingOn(workspace.db, todayIn(EASTERN, now())) }),

  deadlines: query({
    input: z.strictObject({ kind: deadlineKind }),
    run: ({ workspace }, { kind }) => ({
      usual: DEADLINES[kind].usual,
      parties: Array.from(deadlinesOf(workspace.db, kind), ([party, days]) => ({ party, days })),
    }),
  }),

  /** Null goes back to the usual deadline. */
  setDeadline: mutation({
    role: 'analyst',
    input: z.strictObject({
      kind: deadlineKind,
      party: words(200),
      days: z.int({ error: 'must be a whole number of days from 1 to 3660' }).min(1).max(3660).nullable(),
    }),
    run: ({ change }, { kind, party, days }) => change((made) => setDeadline(made, kind, party, days)),
  }),
};
