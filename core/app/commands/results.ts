import * as z from 'zod';
import { contentFor } from '../../present/output/by-extension.ts';
import { filesRead, hasFilesOfDay } from '../../recon/results/about.ts';
import { comparisonOf, comparisonPage, type Comparison } from '../../recon/results/compare.ts';
import { explainLine } from '../../recon/results/explain.ts';
import { withEntries } from '../../recon/results/mapping.ts';
import { openMatcher, type Opened } from '../../recon/results/opened.ts';
import { gridOf, resultPage } from '../../recon/results/page.ts';
import { rivalsOf } from '../../recon/review/rivals.ts';
import { openRun, runSummary } from '../../recon/runs/store.ts';
import { readSettings, writeSetting } from '../../store/settings.ts';
import type { Db } from '../../store/workspace.ts';
import { pageInput, viewInput } from '../../present/views/view.ts';
import { mutation, query } from '../../store/command.ts';
import { path, words } from '../../base/inputs.ts';

const run = z.int({ error: 'must be the number of a run' }).min(1);
const ofMatcher = { run, matcher: z.string() };
const ofModel = { model: z.string(), matcher: z.string() };
const spelling = { from: z.string().min(1), to: z.string().min(1) };

type Place = { run: number; matcher: string };

const open = async (db: Db, place: Place): Promise<Opened> => openMatcher(await openRun(db, place.run), place.matcher);

const compare = async (db: Db, against: number, place: Place): Promise<Comparison> =>
  comparisonOf(await openRun(db, against), await openRun(db, place.run), place.matcher);

/** A view names columns, so it belongs to one matcher of one model. */
const viewsPrefix = ({ model, matcher }: { model: string; matcher: string }): string =>
  `view ${JSON.stringify([model, matcher])} `;

export const commands = {
  /** What the screen needs before it asks for rows. */
  show: query({
    input: z.strictObject({ run }),
    run: ({ workspace: { db } }, input) => runSummary(db, input.run),
  }),

  page: query({
    input: z.strictObject({ ...ofMatcher, ...pageInput }),
    run: async ({ workspace: { db } }, { view, start, count, ...place }) =>
      resultPage(await open(db, place), view, start, count),
  }),

  explain: query({
    input: z.strictObject({ ...ofMatcher, line: z.int().min(0) }),
    run: async ({ workspace: { db } }, { line, ...place }) => ({
      ...(await explainLine(await open(db, place), line)),
      ...place,
      line,
      canRunAgain: hasFilesOfDay(db, place.run),
    }),
  }),

  /** The sets that a subset pass could not choose between, for a row that stayed free. */
  rivals: query({
    input: z.strictObject({ ...ofMatcher, line: z.int().min(0) }),
    run: async ({ workspace: { db } }, { line, ...place }) => rivalsOf(db, await open(db, place), line),
  }),

  files: query({
    input: z.strictObject({ run }),
    run: async ({ workspace: { db } }, input) => filesRead(await openRun(db, input.run)),
  }),

  compare: query({
    input: z.strictObject({ ...ofMatcher, against: run, ...pageInput }),
    run: async ({ workspace: { db } }, { against, view, start, count, ...place }) =>
      comparisonPage(await compare(db, against, place), view, start, count),
  }),

  /** Writes a view of a run or, with `against`, of a comparison. The name's ending gives the format. */
  export: query({
    long: true,
    input: z.strictObject({
      ...ofMatcher,
      against: run.optional(),
      view: viewInput,
      columns: z.array(z.string()).min(1, 'must name a column'),
      out: path,
    }),
    async run({ workspace: { db }, files, progress }, { against, view, columns, out, ...place }) {
      progress('Opening the run', 0);
      const grid = against === undefined ? gridOf(await open(db, place)) : (await compare(db, against, place)).grid;
      progress('Writing', 0.3);
      await files.write(out, await contentFor(out, grid.sheet(view, columns)));
      return { rows: grid.lines(view).length };
    },
  }),

  /** The run's model with more entries in its mappings, for `models.save`. */
  withMappings: query({
    input: z.strictObject({
      run,
      entries: z
        .array(
          z.union([
            z.strictObject({ mapping: z.string(), ...spelling }),
            z.strictObject({ source: z.string(), field: z.string(), ...spelling }),
          ]),
        )
        .min(1),
    }),
    run({ workspace: { db } }, input) {
      const summary = runSummary(db, input.run);
      return { model: summary.model, date: summary.date, bundle: withEntries(db, summary, input.entries) };
    },
  }),

  views: query({
    input: z.strictObject(ofModel),
    run: ({ workspace: { db } }, input) =>
      [...readSettings(db, viewsPrefix(input))].map(([name, view]) => ({ name, view: viewInput.parse(view) })),
  }),

  /** Saves a view under a name or, given null, deletes it. */
  saveView: mutation({
    role: 'analyst',
    input: z.strictObject({ ...ofModel, name: words(80), view: viewInput.nullable() }),
    run: ({ change }, { name, view, ...owner }) =>
      change((made) => writeSetting(made, viewsPrefix(owner) + name, view)),
  }),
};
