import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import { counted, refuse } from '../../../core/base/problem.ts';
import { call } from '../../parts/call.ts';
import { fileName } from '../../parts/files.ts';
import { doEveryMorning } from '../../parts/inbox/every-morning.ts';
import { navigate, useNavigation } from '../../parts/navigation.ts';
import { attempt, toast } from '../../parts/toast.ts';
import {
  correctionOf,
  hasOptions,
  triesTolerances,
  type Choices,
  type DraftFile,
  type Edit,
  type ReadyFile,
  type RunDraft,
} from './draft.ts';
import type { NewModel } from './use-new-model.ts';

/** What keeps these files from being run; undefined if nothing does. */
export function obstacleOf(draft: RunDraft, files: readonly ReadyFile[], choices: Choices): string | undefined {
  const { inputs } = choices;
  if (files.some(({ placement }) => placement?.isPrices)) return 'Import the price files first, or remove them.';
  const doubted = files.find(({ placement }) => placement?.doubt);
  if (doubted) return `Choose the source of ${fileName(doubted.path)}.`;
  const unread = files.find(({ placement }) => placement?.problem);
  if (unread) return `${fileName(unread.path)} cannot be read.`;
  const unmapped = files.find(({ lacking }) => lacking.length > 0);
  if (unmapped) return `Choose ${counted(unmapped.lacking.length, 'more column')} of ${fileName(unmapped.path)}.`;
  const given = [...files, ...keptFiles(draft, choices)].map(({ source }) => source);
  const sides = isCalculationOnly(draft, files, choices) ? [] : [inputs ?? [choices.master], choices.others];
  const lacking = sides.find((names) => !names.some((name) => given.includes(name)));
  const orKeep =
    choices.earlier && !draft.add ? ', or choose "Add to them" and untick the file that this one corrects' : '';
  return lacking && `Add a file for ${lacking.join(' or ')}${orKeep}.`;
}

/** The model calculates, and there is no statement to hold the result against. */
export const isCalculationOnly = (
  draft: RunDraft,
  files: readonly ReadyFile[],
  choices: Choices | undefined,
): boolean =>
  files.length > 0 &&
  keptFiles(draft, choices).length === 0 &&
  files.every(({ source = '', placement }) => placement?.isPrices || choices?.inputs?.includes(source));

export const dropName = ({ source, name }: { source: string; name: string }): string => `${source}=${name}`;

/** The stored files of the date's earlier run that this one reads too. */
export const keptFiles = (draft: RunDraft, choices: Choices | undefined): NonNullable<Choices['earlier']>['files'] =>
  draft.add ? (choices?.earlier?.files ?? []).filter((file) => !draft.drop.includes(dropName(file))) : [];

/** The files whose corrections go into the model. Columns must; the ways of reading may hold for this run alone. */
export const toRemember = (draft: RunDraft, files: readonly ReadyFile[]): ReadyFile[] =>
  files.filter((file) => file.columns.length > 0 || (draft.remember && hasOptions(file)));

export type Made = { run: number } | { calculation: number };
type Maker = (draft: RunDraft, model: string, files: readonly DraftFile[]) => Promise<Made>;

const named = (files: readonly DraftFile[]) =>
  files.map(({ path, options, source = '' }) => ({ path, options, source }));

/** The run is stored by now, so a rule that is refused is only reported. */
async function makeRules(draft: RunDraft, model: string, files: readonly DraftFile[], run?: number): Promise<void> {
  const due = draft.dueEachMorning;
  if (due === undefined || files.length === 0 || draft.whatIf || triesTolerances(draft)) return;
  const samples = files.map(({ path, options, source }) => ({
    kind: 'model' as const,
    sample: path,
    options,
    model,
    source,
  }));
  await attempt(() => doEveryMorning({ run, samples }, due));
}

export const calculate: Maker = async (draft, model, files) => {
  const { version, period } = draft;
  const order = { model, version, period, files: named(files) };
  const { calculation, warnings } = await call('calculations.calculate', order, { label: `Calculating ${model}` });
  await makeRules(draft, model, files);
  if (calculation !== null) return { calculation };
  refuse({ code: 'calculation.whatIf', cause: warnings.at(-1) ?? '', remedy: 'Choose the version that is in force.' });
};

export async function reconcile(draft: RunDraft, model: string, files: readonly DraftFile[]): Promise<Made> {
  const { version, date, period, whatIf, add } = draft;
  const { run } = await call(
    'runs.reconcile',
    {
      model,
      version,
      date,
      period,
      whatIf,
      add,
      drop: add ? draft.drop : [],
      tolerances: [...draft.tolerances].filter(([, value]) => value.trim() !== ''),
      files: named(files),
    },
    { label: `Reconciling ${model}` },
  );
  await makeRules(draft, model, files, run);
  return { run };
}

export async function runFiles(
  draft: RunDraft,
  model: string,
  files: readonly ReadyFile[],
  edit: Edit,
  make: Maker,
): Promise<Made> {
  const corrected = toRemember(draft, files);
  if (corrected.length === 0) return make(draft, model, files);
  const { version } = await call('setup.remember', {
    model,
    version: draft.version,
    files: corrected.map(correctionOf),
  });
  toast(
    `Version ${version} of ${model} remembers how to read ${corrected.map(({ path }) => fileName(path)).join(', ')}`,
  );
  const settled = files.map((file) => ({
    path: file.path,
    source: file.source,
    options: corrected.includes(file) ? {} : file.options,
  }));
  // If the run is now refused or cancelled, the next try must not save the same again.
  edit({ model, version: undefined, files: settled });
  return make({ ...draft, version }, model, settled);
}

export async function runNewModel(
  draft: RunDraft,
  bundle: ModelBundle,
  { files, onSaved }: NewModel,
  edit: Edit,
): Promise<Made> {
  const reason = `Proposed from ${files.map(({ path }) => fileName(path)).join(' and ')}`;
  const { name, version } = await call('models.save', { bundle, reason });
  edit({ model: name, isNewModel: false, adjusted: undefined, files });
  onSaved();
  return reconcile({ ...draft, version }, name, files);
}

/** Opens a finished run, unless the user has gone on to other work. */
export function showRun(made: Made): void {
  const open = (): void => navigate('results', made);
  const name = 'run' in made ? `Run ${made.run}` : `Calculation ${made.calculation}`;
  if (useNavigation.getState().place.screen === 'new-run') open();
  else toast(`${name} is ready`, { action: { label: 'Open', run: open } });
}
