import * as z from 'zod';
import { readBundle, withPlan, writeBundle } from '../../engine/bundle.ts';
import { bundleInput, modelVersion } from '../../engine/models/inputs.ts';
import { planModel } from '../../engine/models/plan.ts';
import { renamed } from '../../engine/models/rename.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';
import {
  addVersion,
  approveVersion,
  bundleOf,
  findVersion,
  modelNames,
  rejectVersion,
  versionsOf,
  type ModelVersion,
} from '../../recon/models/versions.ts';
import { problemOf } from '../../base/problem.ts';
import { SIDES } from '../../recon/results/pairs.ts';
import { storedInputs } from '../../recon/runs/sources.ts';
import { listRuns, recipeOf } from '../../recon/runs/store.ts';
import { formulaSite } from '../../recon/trials/sample-types.ts';
import { startScripts } from '../../engine/scripts/start.ts';
import type { Db } from '../../store/workspace.ts';
import { mutation, query, type WriteContext } from '../../store/command.ts';
import { nothing, path, readOptions, reason, words } from '../../base/inputs.ts';

const named = { name: z.string(), version: modelVersion };

const newestUnless = (db: Db, name: string, version: number | undefined): ModelVersion =>
  findVersion(db, name, version ?? versionsOf(db, name).at(0)?.version);

async function save(context: WriteContext, checked: ModelBundle, label: string, why?: string): Promise<ModelVersion> {
  await withPlan(checked, label, () => undefined);
  return context.change((change) => addVersion(change, checked, 'saved', why));
}

export const commands = {
  list: query({
    input: nothing,
    run: ({ workspace: { db } }) =>
      modelNames(db).map((name) => {
        const version = findVersion(db, name);
        const { description = '', master, matchers } = bundleOf(db, version).model;
        return { ...version, description, master, sources: [...new Set(matchers.map(({ source }) => source))] };
      }),
  }),

  pending: query({
    input: nothing,
    run: ({ workspace: { db } }) =>
      modelNames(db).flatMap((name) => versionsOf(db, name).filter(({ awaitsApproval }) => awaitsApproval)),
  }),

  show: query({
    input: z.strictObject(named),
    run({ workspace: { db } }, { name, version }) {
      const found = findVersion(db, name, version);
      return { ...found, bundle: bundleOf(db, found), versions: versionsOf(db, name) };
    },
  }),

  try: query({
    long: true,
    input: z.strictObject({ bundle: bundleInput, run: z.int().min(1) }),
    async run({ workspace, progress }, input) {
      const { tryOnRun } = await import('../../recon/trials/trial.ts');
      return (await tryOnRun(workspace.db, input.run, input.bundle, progress)).trial;
    },
  }),

  /** For the editor: the custom functions, which it lists even while the model has a fault. */
  check: query({
    input: z.strictObject({ bundle: bundleInput }),
    async run(_, { bundle }) {
      const scripts = await startScripts(bundle.scripts);
      const functions = Array.from(scripts.functions, ([name, { category }]) => [name, category] as const);
      try {
        planModel(bundle.model, 'The model', scripts.functions);
        return { functions, fault: undefined };
      } catch (error) {
        return { functions, fault: problemOf(error) };
      } finally {
        scripts.close();
      }
    },
  }),

  language: query({ input: nothing, run: async () => (await import('../../recon/trials/language.ts')).LANGUAGE }),

  /** For the editor: what was typed or pasted into a table, as a model writes it. */
  readCells: query({
    input: z.strictObject({
      text: z.string(),
      isPaste: z.boolean(),
      keys: z.array(z.string()),
      column: z.int().min(0),
      reading: z
        .strictObject({ order: z.enum(['mdy', 'dmy']), mark: z.enum(['.', ',']), isShare: z.boolean() })
        .partial()
        .optional(),
    }),
    run: async (_, entered) => (await import('../../recon/trials/table-cells.ts')).readCells(entered),
  }),

  /** For the editor: one formula of a draft, on the rows of some files or else of a run. */
  sample: query({
    input: z.strictObject({
      model: bundleInput.shape.model,
      site: formulaSite,
      formula: z.string(),
      run: z.int().min(1).optional(),
      files: z.array(z.object({ path, source: z.string(), options: readOptions.default({}) })).optional(),
    }),
    async run({ workspace: { db }, files }, { model, site, formula, run, files: chosen }) {
      const { sampleFormula } = await import('../../recon/trials/sample.ts');
      const read = chosen?.map(async (one) => ({ ...one, file: await files.read(one.path) }));
      const given = (await Promise.all(read ?? [])).map((one) => ({
        source: one.source,
        key: JSON.stringify([one.file.sha256, one.file.name, one.options]),
        open: () => one,
      }));
      const stored = (chosen || !run ? [] : recipeOf(db, run).inputs).map((one) => ({
        source: one.source,
        key: JSON.stringify(one),
        open: () => storedInputs(db, [one])[0],
      }));
      return sampleFormula(db, model, site, formula, [...given, ...stored]);
    },
  }),

  /** For the side panel: a formula with the values of one row of a run. */
  worked: query({
    input: z.strictObject({
      run: z.int().min(1),
      matcher: z.string(),
      side: z.enum(SIDES),
      row: z.int().min(0),
      field: z.string(),
    }),
    run: async ({ workspace: { db } }, cell) => (await import('../../recon/trials/worked.ts')).workedFormula(db, cell),
  }),

  /** For the editor: a draft with a field, source or mapping renamed. It stores nothing. */
  rename: query({
    input: z.strictObject({
      bundle: bundleInput,
      what: z.union([
        z.strictObject({ kind: z.literal('field'), source: z.string() }),
        z.strictObject({ kind: z.enum(['source', 'mapping']) }),
      ]),
      from: z.string(),
      to: words(200),
    }),
    run({ workspace: { db } }, { bundle, what, ...names }) {
      const hasRuns = listRuns(db, bundle.model.name).length > 0;
      return { ...bundle, model: renamed(bundle.model, what, { ...names, hasRuns }) };
    },
  }),

  read: query({ input: z.strictObject({ file: path }), run: ({ files }, { file }) => readBundle(files, file) }),

  export: query({
    input: z.strictObject({ bundle: bundleInput, out: path }),
    run: ({ files }, { bundle, out }) => writeBundle(files, out, bundle),
  }),

  save: mutation({
    role: 'analyst',
    input: z.strictObject({ bundle: bundleInput, reason: reason.optional() }),
    run: (context, input) => save(context, input.bundle, 'The model', input.reason),
  }),

  saveFile: mutation({
    role: 'analyst',
    input: z.strictObject({ file: path, reason: reason.optional() }),
    run: async (context, input) => save(context, await readBundle(context.files, input.file), input.file, input.reason),
  }),

  approve: mutation({
    role: 'approver',
    input: z.strictObject({ ...named, reason: reason.optional() }),
    run: ({ change, actor }, { name, version, reason: why }) =>
      change((made) => approveVersion(made, actor, newestUnless(made.db, name, version), why)),
  }),

  reject: mutation({
    role: 'analyst',
    input: z.strictObject({ ...named, reason }),
    run: ({ change, actor }, { name, version, reason: why }) =>
      change((made) => rejectVersion(made, actor, newestUnless(made.db, name, version), why)),
  }),
};
