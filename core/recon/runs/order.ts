import { isModelFile, readBundle } from '../../engine/bundle.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';
import type { ReadOptions } from '../../read/fields/field.ts';
import type { Change } from '../../store/audit.ts';
import type { WriteContext } from '../../store/command.ts';
import {
  addVersion,
  bundleOf,
  findVersion,
  versionOfFile,
  whyNotInForce,
  type ModelVersion,
} from '../models/versions.ts';
import { RULES, VERSION } from '../../base/version.ts';
import type { Scripts } from '../../engine/matching/scripts.ts';
import type { Recipe } from './run.ts';
import type { SourceInput } from './sources.ts';

export interface RunOrder {
  /** A model's name, or the path of a `.json` file. */
  model: string;
  version?: number;
  files: { source: string; path: string; options: ReadOptions }[];
  date?: string;
  /** A month, a day or `FROM..TO`. */
  period?: string;
  tolerances: [name: string, value: string][];
  whatIf: boolean;
  /** Keep the files of the date's earlier run, but for those named in `drop`. */
  add: boolean;
  drop: string[];
  out?: string;
  xlsx?: boolean;
}

export interface ChosenModel {
  bundle: ModelBundle;
  /** Absent for a model file, whose version is settled when the run is stored. */
  version?: ModelVersion;
}

export async function chooseModel(
  { workspace, files }: WriteContext,
  { model, version }: Pick<RunOrder, 'model' | 'version'>,
): Promise<ChosenModel> {
  if (isModelFile(model)) return { bundle: await readBundle(files, model) };
  const found = findVersion(workspace.db, model, version);
  return { bundle: bundleOf(workspace.db, found), version: found };
}

/** The run's model version, and why its runs do not count, if they do not. A changed file is a new version. */
export function settleVersion(
  change: Change,
  { bundle, version }: ChosenModel,
  isTrial: boolean,
): [number | null, string?] {
  const found = version
    ? findVersion(change.db, version.name, version.version)
    : (versionOfFile(change.db, bundle) ?? (isTrial ? undefined : addVersion(change, bundle, 'file')));
  return found ? [found.version, whyNotInForce(change.db, found)] : [null];
}

/** What the recipe of a run and that of a calculation have in common. */
export const madeFrom = (
  scripts: Scripts,
  inputs: readonly SourceInput[],
): Pick<Recipe, 'functions' | 'inputs' | 'engine' | 'rules'> => ({
  functions: [...scripts.functions].map(([name, { category, required }]) => [name, { category, required }]),
  inputs: inputs.map(({ source, file: { name, sha256, guide }, options = {} }) => ({
    source,
    name,
    sha256,
    options,
    guide,
  })),
  engine: VERSION,
  rules: RULES,
});
