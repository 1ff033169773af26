import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import { counted } from '../../../core/base/problem.ts';
import { call } from '../../parts/call.ts';
import { fileName } from '../../parts/files.ts';
import { navigate, useNavigation } from '../../parts/navigation.ts';
import { toast } from '../../parts/toast.ts';
import {
  correctionOf,
  hasOptions,
  type Choices,
  type DraftFile,
  type Edit,
  type ReadyFile,
  type RunDraft,
} from './draft.ts';
import type { NewModel } from './use-new-model.ts';

/** What keeps these files from being run; undefined if nothing does. */
export function obstacleOf(draft: RunDraft, files: readonly ReadyFile[], choices: Choices): string | undefined {
  const unread = files.find(({ placement }) => placement?.problem);
  if (unread) return `${fileName(unread.path)} cannot be read.`;
  const unmapped = files.find(({ lacking }) => lacking.length > 0);
  if (unmapped) return `Choose ${counted(unmapped.lacking.length, 'more column')} of ${fileName(unmapped.path)}.`;
  const given = [...files, ...keptFiles(draft, choices)].map(({ source }) => source);
  const lacking = [[choices.master], choices.others].find((names) => !names.some((name) => given.includes(name)));
  const orKeep =
    choices.earlier && !draft.add ? ', or choose "Add to them" and untick the file that this one corrects' : '';
  return lacking && `Add a file for ${lacking.join(' or ')}${orKeep}.`;
}

export const dropName = ({ source, name }: { source: string; name: string }): string => `${source}=${name}`;

/** The stored files of the date's earlier run that this one reads too. */
export const keptFiles = (draft: RunDraft, choices: Choices | undefined): NonNullable<Choices['earlier']>['files'] =>
  draft.add ? (choices?.earlier?.files ?? []).filter((file) => !draft.drop.includes(dropName(file))) : [];

/** The files whose corrections go into the model. Columns must; the ways of reading may hold for this run alone. */
export const toRemember = (draft: RunDraft, files: readonly ReadyFile[]): ReadyFile[] =>
  files.filter((file) => file.columns.length > 0 || (draft.remember && hasOptions(file)));

async function reconcile(draft: RunDraft, model: string, files: readonly DraftFile[]): Promise<number> {
  const { version, date, whatIf, add } = draft;
  const { run } = await call(
    'runs.reconcile',
    {
      model,
      version,
      date,
      whatIf,
      add,
      drop: add ? draft.drop : [],
      tolerances: [...draft.tolerances].filter(([, value]) => value.trim() !== ''),
      files: files.map(({ path, options, source = '' }) => ({ path, options, source })),
    },
    { label: `Reconciling ${model}` },
  );
  return run;
}

export async function runFiles(
  draft: RunDraft,
  model: string,
  files: readonly ReadyFile[],
  edit: Edit,
): Promise<number> {
  const corrected = toRemember(draft, files);
  if (corrected.length === 0) return reconcile(draft, model, files);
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
  return reconcile({ ...draft, version }, model, settled);
}

export async function runNewModel(
  draft: RunDraft,
  bundle: ModelBundle,
  { files, onSaved }: NewModel,
  edit: Edit,
): Promise<number> {
  const reason = `Proposed from ${files.map(({ path }) => fileName(path)).join(' and ')}`;
  const { name, version } = await call('models.save', { bundle, reason });
  edit({ model: name, isNewModel: false, adjusted: undefined, files });
  onSaved();
  return reconcile({ ...draft, version }, name, files);
}

/** Opens a finished run, unless the user has gone on to other work. */
export function showRun(run: number): void {
  const open = (): void => navigate('results', { run });
  if (useNavigation.getState().place.screen === 'new-run') open();
  else toast(`Run ${run} is ready`, { action: { label: 'Open', run: open } });
}
