import * as z from 'zod';
import { quoted } from '../../base/problem.ts';
import { authorize, type Actor } from '../../store/accounts/authorize.ts';
import { breakGridOf } from '../../recon/review/grid/grid.ts';
import { groupsOf } from '../../recon/review/groups.ts';
import { fixFor } from '../../recon/review/fix.ts';
import {
  choiceInput,
  queueInput,
  resolveChoice,
  settled,
  type ChosenBreaks,
  type Choice,
} from '../../recon/review/choice.ts';
import { WORKING_STATES } from '../../recon/breaks/annotations.ts';
import { detailOf } from '../../recon/review/detail.ts';
import { historyOf } from '../../recon/review/history.ts';
import { listBreaks } from '../../recon/review/listing.ts';
import { PREVIEWED, previewOf, type Previewed } from '../../recon/review/preview.ts';
import { recordSignOff } from '../../recon/breaks/sign-offs.ts';
import { ACCEPTED, CLEARED, STATES } from '../../recon/breaks/standing.ts';
import { prepareUndo } from '../../recon/review/undo.ts';
import { addNote, matchByHand, setBreaks, undoMatch, type Done } from '../../recon/review/work.ts';
import { allWorklists, findBreaks, worklistOf } from '../../recon/queue/worklist.ts';
import { sumOfEffects } from '../../recon/trials/trial-effect.ts';
import { addVersion, findVersion } from '../../recon/models/versions.ts';
import { contentFor } from '../../present/output/by-extension.ts';
import { headedPage } from '../../recon/results/page.ts';
import { runOfDay, runSummary } from '../../recon/runs/store.ts';
import type { Change } from '../../store/audit.ts';
import { reviewDay } from '../../desk/today/review.ts';
import { isoDate } from '../../base/values/days.ts';
import { pageInput, viewInput } from '../../present/views/view.ts';
import { ownerNamed } from '../../desk/inbox/routes.ts';
import { mutation, query, type Context, type WriteContext } from '../../store/command.ts';
import { date, nothing, path, reason, words } from '../../base/inputs.ts';
import { requireShown, stamp, stamped } from '../../base/shown.ts';

const byId = z.strictObject({ id: z.string() });
const dayInput = { model: z.string(), date, reopen: z.boolean().default(false) };
const chosen = { breaks: choiceInput, stamp };

/** A preview is for whoever would make the change, so it needs them signed in. */
const actorOf = ({ workspace, session }: Context): Actor => authorize(workspace.db, session.credentials, 'analyst');

const onBreaks = (
  context: WriteContext,
  input: { breaks: Choice; stamp?: string },
  verb: Previewed,
  work: (change: Change, batches: readonly ChosenBreaks[]) => Done,
): Promise<Done> =>
  settled(context, async (db) => {
    const batches = await resolveChoice(db, input.breaks);
    if (input.stamp !== undefined) requireShown(input.stamp, previewOf(db, context.actor, batches, verb));
    return (change) => work(change, batches);
  });

const GROUPINGS = {
  cause: ['cause', 'evidence', 'unexplained'],
  counterparty: ['counterparty'],
  age: ['band'],
  owner: ['assignee'],
};

export const commands = {
  list: query({
    input: z.strictObject({
      state: z.enum([...STATES, 'all']).optional(),
      model: z.string().optional(),
      limit: z.int({ error: 'must be a whole number' }).min(1).optional(),
    }),
    run: ({ workspace }, listing) => listBreaks(workspace.db, listing),
  }),

  /** Each model that has a queue, with how many breaks are in each state that needs someone. */
  queues: query({
    input: nothing,
    run: async ({ workspace }) =>
      (await allWorklists(workspace.db)).map(({ model, day, state, annotations }) => {
        const counts = STATES.map(() => 0);
        for (let one = 0; one < state.length; one++) counts[state[one]]++;
        return {
          model,
          date: isoDate(day),
          alert: runSummary(workspace.db, runOfDay(workspace.db, model, isoDate(day)) ?? 0).alert,
          outstanding: state.length - counts[ACCEPTED] - counts[CLEARED],
          states: STATES.map((name, code) => ({ name, count: counts[code] })).filter(
            (_, code) => code !== ACCEPTED && code !== CLEARED,
          ),
          people: [...new Set(annotations.flatMap(({ by, assignee }) => [by, assignee ?? by]))].sort(),
        };
      }),
  }),

  page: query({
    input: z.strictObject({ ...queueInput, ...pageInput }),
    async run({ workspace }, { model, ended, view, start, count }) {
      const { grid, columns } = breakGridOf(await worklistOf(workspace.db, model, ended));
      return headedPage(grid.page(view, start, count), columns, () => ({}));
    },
  }),

  groups: query({
    input: z.strictObject({ ...queueInput, view: viewInput, by: z.enum(['cause', 'counterparty', 'age', 'owner']) }),
    async run({ workspace }, { model, ended, view, by }) {
      const list = await worklistOf(workspace.db, model, ended);
      return groupsOf(list, breakGridOf(list).grid.fitting(view), GROUPINGS[by]);
    },
  }),

  /** What a change would do. Whatever it would be refused for, this is refused for too. */
  preview: query({
    input: z.strictObject({ breaks: choiceInput, verb: z.enum(PREVIEWED) }),
    run: async (context, { breaks, verb }) =>
      previewOf(context.workspace.db, actorOf(context), await resolveChoice(context.workspace.db, breaks), verb),
  }),

  export: query({
    long: true,
    input: z.strictObject({
      ...queueInput,
      view: viewInput.prefault({}),
      columns: z.array(z.string()).optional(),
      out: path,
    }),
    async run({ workspace, files }, { model, ended, view, columns, out }) {
      const { grid } = breakGridOf(await worklistOf(workspace.db, model, ended));
      await files.write(out, await contentFor(out, grid.sheet(view, columns)));
      return { breaks: grid.lines(view).length };
    },
  }),

  show: query({
    input: byId,
    run: async ({ workspace }, { id }) => detailOf((await findBreaks(workspace.db, [id]))[0]),
  }),

  history: query({
    input: byId,
    run: async ({ workspace: { db } }, { id }) => historyOf(db, (await findBreaks(db, [id]))[0]),
  }),

  /** The change to the model that would cure a break's cause, tried on each stored run that has that cause. */
  previewFix: query({
    long: true,
    input: byId,
    async run({ workspace: { db }, progress }, { id }) {
      const { tryOnRun } = await import('../../recon/trials/trial.ts');
      const fix = stamped(fixFor(db, (await findBreaks(db, [id]))[0]));
      const dates = [];
      for (const [place, day] of fix.dates.entries()) {
        const { trial } = await tryOnRun(db, day.run, fix.bundle, (_, share) =>
          progress(`Trying ${day.date}`, (place + share) / fix.dates.length),
        );
        dates.push({ ...day, ...sumOfEffects(trial.matchers) });
      }
      return { ...fix, dates, ...sumOfEffects(dates.filter(({ signedOff }) => !signedOff)) };
    },
  }),

  /** Gives the version that has the fix, which is saved unless the newest one has it already. */
  saveFix: mutation({
    role: 'analyst',
    input: byId.extend({ stamp }),
    run: (context, input) =>
      settled(context, async (db) => {
        const { withPlan } = await import('../../engine/bundle.ts');
        const fix = stamped(fixFor(db, (await findBreaks(db, [input.id]))[0]));
        requireShown(input.stamp, fix);
        await withPlan(fix.bundle, 'The model', () => undefined);
        return (change) =>
          fix.isSaved ? findVersion(db, fix.model, fix.version) : addVersion(change, fix.bundle, 'saved', fix.change);
      }),
  }),

  note: mutation({
    role: 'analyst',
    input: z.strictObject({ ...chosen, text: words(20_000) }),
    run: (context, input) =>
      onBreaks(context, input, 'note', (change, batches) => addNote(change, batches, input.text)),
  }),

  set: mutation({
    role: 'analyst',
    input: z
      .strictObject({
        ...chosen,
        state: z
          .enum(WORKING_STATES, `must be one of ${WORKING_STATES.join(', ')}; only a run clears or withdraws a break`)
          .optional(),
        reason: reason.optional(),
        assignee: words(100).nullable().optional(),
      })
      .refine(
        ({ state, assignee }) => state !== undefined || assignee !== undefined,
        'needs a state or someone to assign',
      )
      .refine((input) => input.state !== 'accepted' || input.reason, {
        path: ['reason'],
        error: 'is needed to accept a break',
      }),
    run: (context, { breaks, stamp: shown, ...setting }) =>
      onBreaks(context, { breaks, stamp: shown }, setting.state ?? 'assign', (change, batches) => {
        const { assignee } = setting;
        const owner = assignee && ownerNamed(change.db, assignee);
        const done = setBreaks(change, context.actor, batches, { ...setting, assignee: owner ?? assignee });
        // Scripts name teams and outsiders as owners, so only a route is refused for it.
        const stranger =
          assignee && !owner ? [`${quoted(assignee)} has no active account, so cannot sign in to work on this.`] : [];
        return { ...done, warnings: [...done.warnings, ...stranger] };
      }),
  }),

  match: mutation({
    role: 'analyst',
    input: z.strictObject({ ...chosen, reason }),
    run: (context, input) =>
      onBreaks(context, input, 'match', (change, batches) => matchByHand(change, context.actor, batches, input.reason)),
  }),

  unmatch: mutation({
    role: 'analyst',
    input: z.strictObject({ id: z.string(), reason: reason.optional() }),
    run: (context, input) =>
      settled(context, async (db) => {
        const [found] = await findBreaks(db, [input.id]);
        return (change) => undoMatch(change, found, input.reason);
      }),
  }),

  undo: mutation({
    role: 'analyst',
    input: z.strictObject({ entry: z.int({ error: 'must be a whole number' }).optional(), reason: reason.optional() }),
    run: (context, input) => settled(context, (db) => prepareUndo(db, context.actor, input.entry, input.reason)),
  }),

  previewSignOff: query({
    input: z.strictObject(dayInput),
    run: (context, day) => reviewDay(context.workspace.db, actorOf(context), day),
  }),

  /** Locks a date or, with `reopen` and an approver, unlocks it. */
  signOff: mutation({
    role: 'analyst',
    input: z.strictObject({ ...dayInput, reason, stamp }),
    run: (context, { reopen, reason: why, stamp: shown, ...day }) =>
      settled(context, async (db) => {
        const review = await reviewDay(db, context.actor, { ...day, reopen });
        requireShown(shown, review);
        return (change) => {
          recordSignOff(change, reopen ? 'day.reopen' : 'day.signOff', { model: day.model, date: day.date }, why);
          return { ...day, run: review.run, signedOff: !reopen, warnings: review.warnings };
        };
      }),
  }),
};
