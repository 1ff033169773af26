import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { LIMITS } from '../base/limits.ts';
import type { FileAccess } from '../base/files/file-access.ts';
import { bytesOf, type SourceFile } from '../base/files/source-file.ts';
import type { Scripts } from './matching/scripts.ts';
import { messageOf, refuse } from '../base/problem.ts';
import { startScripts } from './scripts/start.ts';
import type { Plan } from './models/plan-types.ts';
import { parseModel, planModel } from './models/plan.ts';
import type { ModelBundle, ModelJson } from './models/schema.ts';

export const isModelFile = (model: string): boolean => model.toLowerCase().endsWith('.json');

async function textOf(file: SourceFile): Promise<string> {
  const fault = (cause: string, remedy: string): never =>
    refuse({ code: 'model.file', file: file.name, cause, remedy });
  if (file.size > LIMITS.modelBytes)
    fault("This is past Tieout's limit of 16 MiB for a model or a script.", 'Check the name.');
  const bytes = await buffer(bytesOf(file));
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return fault('This is not UTF-8 text.', 'Save it as UTF-8.');
  }
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const line = /\(line (\d+)/.exec(messageOf(error))?.[1];
    refuse({
      code: 'model.file',
      file,
      line: line === undefined ? undefined : Number(line),
      cause: `This is not JSON: ${messageOf(error)}.`,
      remedy: 'Look for a missing or extra comma, quote or bracket.',
    });
  }
}

/** Reads a model file and the scripts that it lists. */
export async function readBundle(files: FileAccess, path: string): Promise<ModelBundle> {
  const model = parseJson(await textOf(await files.read(path)), path);
  const scripts: ModelBundle['scripts'] = [];
  for (const name of parseModel(model, path).scripts ?? []) {
    scripts.push({ name, text: await textOf(await files.readBeside(path, name)) });
  }
  return { model: model as ModelJson, scripts };
}

const asFileName = (name: string): string => name.replace(/[\\/:*?"<>|]|^\./g, '-');

/** Writes a model file into a folder, with its scripts beside it, and gives its path. */
export async function writeBundle(files: FileAccess, folder: string, { model, scripts }: ModelBundle): Promise<string> {
  const file = `${asFileName(model.name)}.json`;
  const listed = scripts.length > 0 ? scripts.map(({ name }) => asFileName(name)) : undefined;
  await files.writeInto(folder, file, Buffer.from(`${JSON.stringify({ ...model, scripts: listed }, null, 2)}\n`));
  for (const { name, text } of scripts) await files.writeInto(folder, asFileName(name), Buffer.from(text));
  return join(folder, file);
}

/** Checks a bundle, and keeps its scripts running for as long as `work` lasts. `label` names it in a refusal. */
export async function withPlan<T>(
  bundle: ModelBundle,
  label: string,
  work: (plan: Plan, scripts: Scripts) => T | Promise<T>,
): Promise<T> {
  const scripts = await startScripts(bundle.scripts);
  try {
    return await work(planModel(bundle.model, label, scripts.functions), scripts);
  } finally {
    scripts.close();
  }
}

export const planOnly = (bundle: ModelBundle, label: string): Promise<Plan> => withPlan(bundle, label, (plan) => plan);

/** The bundle with other tolerances, by comparison name, in every matcher that has the comparison. */
export function withTolerances(bundle: ModelBundle, tolerances: readonly [string, string][]): ModelBundle {
  const model = structuredClone(bundle.model);
  const comparisons = model.matchers.flatMap(({ compare = [] }) => compare);
  for (const [name, tolerance] of tolerances) {
    const named = comparisons.filter((comparison) => comparison.name === name);
    if (named.length === 0) {
      refuse({
        code: 'run.tolerance',
        cause: `The model has no comparison named ${JSON.stringify(name)}.`,
        remedy: `Its comparisons are: ${[...new Set(comparisons.map((one) => one.name))].join(', ') || 'none'}.`,
      });
    }
    for (const comparison of named) comparison.tolerance = tolerance;
  }
  return { ...bundle, model };
}
