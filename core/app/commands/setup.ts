import { basename } from 'node:path';
import * as z from 'zod';
import { signOffOf } from '../../recon/breaks/sign-offs.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';
import { calculatedPlan } from '../../recon/calculated/output.ts';
import { keptInputs } from '../../recon/reconcile.ts';
import { storedInputs, underCurrentNames } from '../../recon/runs/sources.ts';
import { environmentOf } from '../../recon/runs/environment.ts';
import { allInOrder } from '../../read/fields/load.ts';
import { planOnly } from '../../engine/bundle.ts';
import { bundleInput, modelVersion } from '../../engine/models/inputs.ts';
import { toleranceText } from '../../engine/models/plan-values.ts';
import { tryOnFiles } from '../../recon/trials/trial.ts';
import {
  addVersion,
  bundleOf,
  findVersion,
  modelNames,
  versionsOf,
  whyNotInForce,
} from '../../recon/models/versions.ts';
import { refuse } from '../../base/problem.ts';
import { listRuns, runOfDay, runSummary } from '../../recon/runs/store.ts';
import { guess, soundsLikeOurs } from '../../recon/setup/guess.ts';
import { withLayout } from '../../recon/setup/layout.ts';
import { PLAIN_SOURCES, propose, type Proposal, type ProposalRequest } from '../../recon/setup/propose.ts';
import { asWarning } from '../../recon/setup/questions.ts';
import { readAs } from '../../recon/setup/read-as.ts';
import { EASTERN } from '../../base/values/zone.ts';
import { mutation, query, type Context } from '../../store/command.ts';
import { date, path, readOptions } from '../../base/inputs.ts';

const chosenFile = z.strictObject({ path, options: readOptions.default({}) });
const chosenModel = { model: z.string(), version: modelVersion };

const correctedFile = chosenFile.extend({
  source: z.string(),
  layout: z.string().default(''),
  columns: z
    .array(
      z.union([
        z.strictObject({ field: z.string(), header: z.string() }),
        z.strictObject({ field: z.string(), constant: z.string() }),
      ]),
    )
    .default([]),
});

const opened = async <Chosen extends { path: string }>({ files }: Context, chosen: Chosen) => ({
  ...chosen,
  file: await files.read(chosen.path),
});

async function withCorrections(
  bundle: ModelBundle,
  name: string,
  files: z.output<typeof correctedFile>[],
): Promise<ModelBundle> {
  const plan = await planOnly(bundle, name);
  const model = files.reduce(
    (json, file) => withLayout(json, plan, { ...file, name: basename(file.path) }),
    bundle.model,
  );
  return { ...bundle, model };
}

const today = ({ now }: Context, timeZone = EASTERN): string =>
  new Intl.DateTimeFormat('en-CA', { timeZone }).format(now());

const twoFiles = z.strictObject({ ours: chosenFile, theirs: chosenFile });

async function proposeFor(
  context: Context,
  files: z.output<typeof twoFiles>,
  request: Pick<ProposalRequest, 'answers' | 'sources'>,
): Promise<Proposal> {
  context.progress('Reading files', 0);
  const [ours, theirs] = await allInOrder([opened(context, files.ours), opened(context, files.theirs)]);
  const taken = context.workspace.exists ? modelNames(context.workspace.db) : [];
  return propose({ ...request, inputs: { ours, theirs }, taken, date: today(context) }, context.progress);
}

export const commands = {
  guess: query({
    long: true,
    input: z.strictObject({
      files: z.array(chosenFile.extend({ source: z.string().optional() })),
      model: z.string().optional(),
      version: modelVersion,
    }),
    async run(context, { files, ...chosen }) {
      context.progress('Looking at the files', 0);
      const dropped = await allInOrder(files.map((one) => opened(context, one)));
      const found = await guess(context.workspace.db, dropped, chosen);
      return {
        ...found,
        files: found.files.map((placed, index) => ({
          ...placed,
          path: files[index].path,
          sha256: dropped[index].file.sha256,
          soundsLikeOurs: soundsLikeOurs(basename(files[index].path)),
        })),
      };
    },
  }),

  /** What a run of a model on a date can be told. */
  choices: query({
    input: z.strictObject({ ...chosenModel, date: date.optional() }),
    async run(context, input) {
      const { db } = context.workspace;
      const found = findVersion(db, input.model, input.version);
      const { master, matchers, sources, timezone, calculation } = await planOnly(bundleOf(db, found), found.name);
      const day = input.date ?? today(context, timezone);
      const earlier = runOfDay(db, found.name, day);
      const tolerances = matchers.flatMap(({ compare }) =>
        compare.filter(({ how }) => how !== 'equal').map((one) => [one.name, toleranceText(one.tolerance)] as const),
      );
      return {
        version: found.version,
        versions: versionsOf(db, found.name),
        whyWhatIf: whyNotInForce(db, found),
        master: master.name,
        /** The sources that the master is calculated from, if it is. */
        inputs: calculation && [...calculation.inputs.keys()],
        takesPeriod: calculation !== undefined || matchers.some(({ grain }) => grain),
        others: [...new Set(matchers.map(({ source }) => source.name))],
        hasDayField: [...sources.values()].some((source) => source.day !== undefined),
        tolerances: [...new Map(tolerances)],
        date: day,
        signOff: signOffOf(db, found.name, day),
        lastDate: listRuns(db, found.name).find(({ whatIf }) => !whatIf)?.date,
        earlier: earlier === null ? undefined : { run: earlier, files: runSummary(db, earlier).files },
      };
    },
  }),

  /** What a calculation of these files, with those that are kept of an earlier run, would lack. */
  forecast: query({
    long: true,
    input: z.strictObject({
      ...chosenModel,
      files: z.array(correctedFile),
      kept: z.strictObject({ run: z.int().min(1), drop: z.array(z.string()) }).optional(),
      period: z.string().optional(),
    }),
    async run(context, { model, version, files, kept, period }) {
      const { db } = context.workspace;
      context.progress('Looking for gaps', 0);
      const corrected = files.filter(({ columns }) => columns.length > 0);
      const bundle = await withCorrections(bundleOf(db, findVersion(db, model, version)), model, corrected);
      const plan = calculatedPlan(await planOnly(bundle, model));
      const earlier = kept ? underCurrentNames(plan, storedInputs(db, keptInputs(db, kept.run, kept.drop))) : [];
      const given = await allInOrder(files.map((one) => opened(context, one)));
      const { forecast } = await import('../../recon/setup/missing-prices.ts');
      return forecast(plan, [...earlier, ...given], environmentOf(db, plan), period);
    },
  }),

  read: query({
    long: true,
    input: z.strictObject({ ...chosenModel, file: correctedFile }),
    async run(context, { model, version, file: chosen }) {
      const { db } = context.workspace;
      context.progress('Reading for the preview', 0);
      const { file } = await opened(context, chosen);
      return readAs(db, bundleOf(db, findVersion(db, model, version)), file, { ...chosen, name: file.name });
    },
  }),

  /** Keeps corrections as layouts, in a new version of the model. */
  remember: mutation({
    role: 'analyst',
    input: z.strictObject({ ...chosenModel, files: z.array(correctedFile).min(1) }),
    async run({ workspace: { db }, change }, { model, version, files }) {
      const newest = versionsOf(db, model).length;
      const bundle = await withCorrections(bundleOf(db, findVersion(db, model, version)), model, files);
      const names = files.map((file) => basename(file.path));
      await planOnly(bundle, model);
      return change((made) => {
        if (versionsOf(made.db, model).length !== newest)
          refuse({ code: 'model.changed', cause: 'Someone has just changed the model.', remedy: 'Try again.' });
        return addVersion(made, bundle, 'saved', `How to read ${names.join(', ')}`);
      });
    },
  }),

  propose: query({
    long: true,
    input: twoFiles.extend({ answers: z.array(z.tuple([z.string(), z.string()])).default([]) }),
    run: (context, { answers, ...files }) =>
      proposeFor(context, files, { answers: { given: new Map(answers), otherwise: 'plain' } }),
  }),

  /** Writes the best reading of two files as a model file. Nobody is asked, so the questions are warnings. */
  proposeFile: query({
    long: true,
    input: twoFiles.extend({ out: path }),
    async run(context, { out, ...files }) {
      const answers = { given: new Map<string, string>(), otherwise: 'best' } as const;
      const { problem, ...proposal } = await proposeFor(context, files, { answers, sources: PLAIN_SOURCES });
      if (problem) refuse(problem);
      await context.files.write(out, `${JSON.stringify(proposal.model, null, 2)}\n`);
      return { ...proposal, out, warnings: [...proposal.questions.map(asWarning), ...proposal.warnings] };
    },
  }),

  /** Tries a model that has no run yet. */
  try: query({
    long: true,
    input: z.strictObject({ bundle: bundleInput, files: z.array(chosenFile.extend({ source: z.string() })) }),
    async run(context, { bundle, files }) {
      const inputs = await allInOrder(files.map((one) => opened(context, one)));
      const day = { date: today(context), onlyThatDay: false };
      const { matchers, warnings } = await tryOnFiles(
        bundle,
        inputs,
        (plan) => ({ ...day, environment: environmentOf(context.workspace.db, plan) }),
        context.progress,
      );
      return { matchers: matchers.map((after) => ({ name: after.name, after })), warnings };
    },
  }),
};
