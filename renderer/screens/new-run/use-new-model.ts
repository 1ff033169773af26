import type { OutputOf } from '../../../core/app/map.ts';
import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import { counted } from '../../../core/base/problem.ts';
import { toast } from '../../parts/toast.ts';
import { useQuery, type Query } from '../../parts/use-query.ts';
import { useModelDrafts } from '../../parts/models/drafts.ts';
import type { DraftFile, Edit, ReadyFile, RunDraft } from './draft.ts';

/** A model that is being made for two files. */
export interface NewModel {
  proposal: Query<OutputOf<'setup.propose'>>;
  /** Set once the proposal has been changed in the editor: what the changed model makes of the files. */
  trial: Query<OutputOf<'setup.try'>> | undefined;
  /** Ours, then theirs, as sources of the model. */
  files: DraftFile[];
  /** With the user's edits, and under the name that the user gave it. */
  bundle: ModelBundle | undefined;
  /** Why there is no model to edit or save yet. */
  unsettled: string | undefined;
  answer(question: string, answer: string): void;
  adjust(): void;
  dropEdits(): void;
  /** Forgets the editor's draft, once the model is saved. */
  onSaved(): void;
}

function whyUnsettled({ data, loading }: NewModel['proposal']): string | undefined {
  if (loading) return 'Working out a model.';
  if (!data) return 'No model could be proposed.';
  const open = data.questions.filter(({ isOpen }) => isOpen).length;
  return open > 0 ? `Answer ${counted(open, 'question')} about the proposed model.` : undefined;
}

export function useNewModel(
  draft: RunDraft,
  edit: Edit,
  given: readonly ReadyFile[],
  isWanted: boolean,
  taken: readonly string[],
): NewModel | undefined {
  const first =
    given.find(({ path }) => path === draft.ours) ?? given.find(({ placement }) => placement?.soundsLikeOurs);
  const pair = (first === given[1] ? given.toReversed() : given).map(({ path, options }) => ({ path, options }));
  const question = { ours: pair[0], theirs: pair[1], answers: [...draft.answers] };
  const proposal = useQuery('setup.propose', isWanted ? question : undefined, { keep: true });

  const drafts = useModelDrafts();
  const inEditor = draft.adjusted && drafts.all.get(draft.adjusted.model.name);
  const edited = inEditor && JSON.stringify(inEditor.bundle) !== JSON.stringify(draft.adjusted) && inEditor.bundle;
  const bundle = edited || (proposal.data && { model: proposal.data.model, scripts: [] });
  const sources = [bundle?.model.master, bundle?.model.matchers.at(0)?.source];
  const files = pair.map((file, index) => ({ ...file, source: sources[index] ?? '' }));
  const trial = useQuery('setup.try', isWanted && edited ? { bundle: edited, files } : undefined);
  if (!isWanted) return undefined;

  const typedName = draft.newName?.trim();
  const freeName = typedName && !taken.includes(typedName) ? typedName : undefined;
  const forget = (): void => draft.adjusted && drafts.discard(draft.adjusted.model.name);
  return {
    proposal,
    trial: edited ? trial : undefined,
    files,
    bundle: bundle && { ...bundle, model: { ...bundle.model, name: (draft.newName ?? bundle.model.name).trim() } },
    unsettled: edited ? undefined : whyUnsettled(proposal),
    answer: (text, answer) => edit({ answers: new Map(draft.answers).set(text, answer) }),
    adjust() {
      if (!bundle) return;
      if (!edited) forget();
      const opened = edited || { ...bundle, model: { ...bundle.model, name: freeName ?? bundle.model.name } };
      edit({ files, ours: files[0].path, adjusted: edited ? draft.adjusted : opened });
      drafts.open(opened, files);
    },
    dropEdits() {
      forget();
      const action = inEditor && { label: 'Undo', run: () => drafts.set(inEditor.bundle.model.name, inEditor) };
      toast('Discarded the edits', { action });
    },
    onSaved: forget,
  };
}

export function newModelObstacle(newModel: NewModel, taken: readonly string[]): string | undefined {
  const { proposal, trial, bundle, unsettled } = newModel;
  if (unsettled !== undefined || !bundle) return unsettled;
  if (trial?.loading) return 'Trying the model.';
  if (trial ? trial.problem : proposal.data?.problem) return 'The model cannot be run on these files as it is.';
  const { name } = bundle.model;
  if (name === '') return 'Give the model a name.';
  return taken.includes(name) ? `There is a model named ${name} already.` : undefined;
}
