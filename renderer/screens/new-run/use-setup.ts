import type { Problem } from '../../../core/base/problem.ts';
import { useHasUnfinishedDate } from '../../parts/DateInput.tsx';
import type { Forecast } from '../../../core/recon/setup/missing-prices.ts';
import { useQuery, type Query } from '../../parts/use-query.ts';
import { useWorkspace } from '../../parts/workspace.ts';
import { cautionsOf } from './cautions.ts';
import {
  correctionOf,
  readyFile,
  triesTolerances,
  type Choices,
  type Edit,
  type ReadyFile,
  type RunDraft,
} from './draft.ts';
import { isCalculationOnly, obstacleOf, toRemember } from './start-run.ts';
import { newModelObstacle, useNewModel, type NewModel } from './use-new-model.ts';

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
  /** The run saves a version of its model first. */
  makesVersion: boolean;
  /** The run will not count, whether or not that was asked for. */
  isWhatIf: boolean;
  /** There is no statement, so the charges are only worked out. */
  onlyCalculates: boolean;
  /** Other models that suit the files as well. */
  rivals: string[];
  forecast: Query<Forecast>;
  cautions: string[];
  /** Why Run cannot be pressed yet. */
  obstacle: string | undefined;
}

export function useSetup(draft: RunDraft, edit: Edit): Setup {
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
  const newModel = useNewModel(draft, edit, files, isUnknown && isPair, models);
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
  const hasAccounts = useWorkspace()?.accountsOn ?? false;
  const makesVersion = newModel !== undefined || (model !== undefined && toRemember(draft, files).length > 0);
  const isNotInForce = makesVersion ? hasAccounts : choices.data?.whyWhatIf !== undefined;
  const isWhatIf = draft.whatIf || triesTolerances(draft) || isNotInForce || choices.data?.signOff !== undefined;
  // Under a new model each file is a side of its own.
  const sided = newModel ? files.map((file) => ({ ...file, source: file.path })) : files;
  const waitsFor = obstacle();
  const earlier = draft.add ? choices.data?.earlier : undefined;
  const kept = earlier && { run: earlier.run, drop: draft.drop };
  const order = { version, kept, period: draft.period, files: files.map(correctionOf) };
  const isForecast = model !== undefined && choices.data?.inputs !== undefined && waitsFor === undefined;
  const forecast = useQuery('setup.forecast', isForecast ? { model, ...order } : undefined);
  const onlyCalculates = isCalculationOnly(draft, files, choices.data);
  return {
    onlyCalculates,
    rivals: guess.data?.rivals ?? [],
    forecast,
    makesVersion,
    isWhatIf: isWhatIf && !onlyCalculates,
    cautions: cautionsOf(draft, sided, choices.data, isWhatIf || onlyCalculates),
    models,
    model,
    choices: choices.data,
    files,
    newModel,
    isLooking: guess.loading,
    problem,
    obstacle: waitsFor,
  };
}
