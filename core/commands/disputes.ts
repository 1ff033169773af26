import * as z from 'zod';
import { choiceInput, eachOf, resolveChoice, settled, targetsOf, type Batch } from '../breaks/choice.ts';
import { recordDeed } from '../breaks/deeds.ts';
import { isOutstanding } from '../breaks/standing.ts';
import { checkSize, type Dossier } from '../disputes/dossier.ts';
import { excerptsOf } from '../disputes/excerpts.ts';
import { dossierOfBreaks } from '../disputes/of-breaks.ts';
import { dossierOfLines } from '../disputes/of-ledger.ts';
import { deadlinesOf, DEFAULT_DEADLINE, recordDispute, setDeadline, termsFor } from '../disputes/register.ts';
import { disputesOn } from '../disputes/standing.ts';
import { lineId } from '../ledger/inputs.ts';
import { loadBook } from '../ledger/load.ts';
import type { Change } from '../store/audit.ts';
import type { Db } from '../store/workspace.ts';
import { EASTERN, todayIn } from '../values/zone.ts';
import { mutation, query } from './command.ts';
import { date, nothing, path, words } from './inputs.ts';

/** Breaks, or rejected lines of the ledger. */
const about = z.union([z.strictObject({ breaks: choiceInput }), z.strictObject({ lines: z.array(lineId).min(1) })]);

async function gather(db: Db, subject: z.output<typeof about>): Promise<{ dossier: Dossier; batches: Batch[] }> {
  if ('lines' in subject) return { dossier: dossierOfLines(await loadBook(db), subject.lines), batches: [] };
  const batches = await resolveChoice(db, subject.breaks);
  checkSize(batches.reduce((count, { breaks }) => count + breaks.length, 0));
  return { dossier: dossierOfBreaks([...eachOf(batches)]), batches };
}

/** A break that is accepted or cleared keeps its state, and only gets the reference. */
function markDisputed(change: Change, batches: readonly Batch[], dispute: string): void {
  for (const waits of [true, false]) {
    const some = batches.map(({ list, breaks }) => ({
      list,
      breaks: breaks.filter((one) => isOutstanding(list.state[one]) === waits),
    }));
    if (some.some(({ breaks }) => breaks.length > 0))
      recordDeed(change, 'break.set', targetsOf(some), { ...(waits && { state: 'disputed' }), dispute });
  }
}

export const commands = {
  list: query({ input: nothing, run: ({ workspace, now }) => disputesOn(workspace.db, todayIn(EASTERN, now())) }),

  /** Whom a package would go to, for how much, and on what terms. */
  preview: query({
    input: z.strictObject({ about }),
    async run({ workspace: { db }, now }, input) {
      const { dossier } = await gather(db, input.about);
      const { party, amount, items } = dossier;
      return { party, amount, count: items.length, ...termsFor(db, dossier, todayIn(EASTERN, now()), {}) };
    },
  }),

  package: mutation({
    role: 'analyst',
    long: true,
    input: z.strictObject({ about, out: path, reference: words(60).optional(), due: date.optional() }),
    run: (context, input) =>
      settled(context, async (db) => {
        const [{ summaryPage }, { packageOf }] = await Promise.all([
          import('../disputes/summary.ts'),
          import('../disputes/package.ts'),
        ]);
        const { dossier, batches } = await gather(db, input.about);
        const terms = termsFor(db, dossier, todayIn(EASTERN, context.now()), input);
        const excerpts = await excerptsOf(db, dossier);
        const summary = summaryPage(terms, dossier, excerpts);
        await context.files.write(input.out, packageOf(terms, dossier, excerpts, summary));
        return (change) => {
          if (recordDispute(change, terms, dossier)) markDisputed(change, batches, terms.reference);
          return { ...terms, party: dossier.party, amount: dossier.amount, count: dossier.items.length, summary };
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
