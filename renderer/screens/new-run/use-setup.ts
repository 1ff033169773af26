import type { OutputOf } from '../../../core/commands/map.ts';
import type { Problem } from '../../../core/problem.ts';
import type { ModelJson } from '../../../core/models/schema.ts';
import { useHasUnfinishedDate } from '../../shared/DateInput.tsx';
import { useQuery, type Query } from '../../shared/use-query.ts';
import { readyFile, type Choices, type DraftFile, type ReadyFile, type RunDraft } from './draft.ts';
import { obstacleOf } from './start-run.ts';

export interface NewModel {
  proposal: Query<OutputOf<'setup.propose'>>;
  /** Ours, then theirs, as sources of the proposed model. */
  files: DraftFile[];
  /** The proposal under the name that the user gave it. */
  model: ModelJson | undefined;
}

/** All that follows from what the user has dropped and said. */
export interface Setup {
  models: string[];
  model: string | undefined;
  choices: Choices | undefined;
  files: ReadyFile[];
  /** Set while a model is being proposed for two files. */
  newModel: NewModel | undefined;
  isLooking: boolean;
  problem: Problem | undefined;
  /** Why Run cannot be pressed yet. */
  obstacle: string | undefined;
}

function useNewModel(draft: RunDraft, files: readonly ReadyFile[], isWanted: boolean): NewModel | undefined {
  const first =
    files.find(({ path }) => path === draft.ours) ?? files.find(({ placement }) => placement?.soundsLikeOurs);
  const pair = (first === files[1] ? files.toReversed() : files).map(({ path, options }) => ({ path, options }));
  const proposal = useQuery('setup.propose', isWanted ? { ours: pair[0], theirs: pair[1] } : undefined);
  if (!isWanted) return undefined;
  const proposed = proposal.data?.model;
  const sources = [proposed?.master, proposed?.matchers[0].source];
  return {
    proposal,
    files: pair.map(({ path }, index) => ({ path, options: {}, source: sources[index] })),
    model: proposed && { ...proposed, name: (draft.newName ?? proposed.name).trim() },
  };
}

function newModelObstacle({ proposal, model }: NewModel, taken: readonly string[]): string | undefined {
  if (!model) return proposal.problem ? 'No model could be proposed.' : 'Working out a model.';
  if (proposal.data?.problem) return 'The files cannot be read as they are.';
  if (model.name === '') return 'Give the model a name.';
  return taken.includes(model.name) ? `There is a model named ${model.name} already.` : undefined;
}

export function useSetup(draft: RunDraft): Setup {
  const models = useQuery('models.list', {}).data?.map(({ name }) => name) ?? [];
  const asked = draft.files.map(({ path, options, source }) => ({ path, options, source }));
  const guess = useQuery(
    'setup.guess',
    asked.length > 0 ? { files: asked, model: draft.model, version: draft.version } : undefined,
    { keep: true },
  );
  const files = draft.files.map((file) => readyFile(file, guess.data?.files));
  const isUnknown = draft.isNewModel || (guess.data?.model === null && draft.model === undefined);
  const isPair = files.length === 2 && files.every(({ placement }) => placement && !placement.problem);
  const newModel = useNewModel(draft, files, isUnknown && isPair);
  const model = isUnknown ? undefined : (draft.model ?? guess.data?.model ?? undefined);
  const { version, date } = draft;
  const choices = useQuery('setup.choices', model === undefined ? undefined : { model, version, date }, { keep: true });
  const hasUnfinishedDate = useHasUnfinishedDate();

  function obstacle(): string | undefined {
    if (hasUnfinishedDate) return 'Finish the business date.';
    if (guess.loading || choices.loading) return 'Looking at the files.';
    if (newModel) return newModelObstacle(newModel, models);
    if (choices.data && !guess.problem) return obstacleOf(draft, files, choices.data);
    return files.length === 0 ? 'Add the files to reconcile.' : 'Choose a model.';
  }
  const problem = guess.problem ?? choices.problem;
  return {
    models,
    model,
    choices: choices.data,
    files,
    newModel,
    isLooking: guess.loading,
    problem,
    obstacle: obstacle(),
  };
}
