import { FileUp, Play } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Button, Link } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { classes } from '../../parts/classes.ts';
import { DropZone } from '../../parts/DropZone.tsx';
import { pickFiles, useFileDrop } from '../../parts/files.ts';
import { useCommand } from '../../parts/hotkeys.ts';
import { useJob } from '../../parts/jobs.ts';
import { Screen, SidePanel } from '../../parts/layout.tsx';
import { updateParams } from '../../parts/navigation.ts';
import { JobProgress, Notice, ProblemNote } from '../../parts/states.tsx';
import { attempt } from '../../parts/toast.ts';
import { useAction } from '../../parts/use-action.ts';
import type { Asking } from '../../parts/places/today.ts';
import { SignOffDialog } from '../../parts/breaks/SignOff.tsx';
import { forModel, useRunDraft, withFiles, type DraftFile, type Edit } from './draft.ts';
import { FileList } from './FileList.tsx';
import { FilePreview } from './FilePreview.tsx';
import { ForecastNotes } from './Forecast.tsx';
import { PriceFiles } from './PriceFiles.tsx';
import { ProposalCard } from './ProposalCard.tsx';
import { RunSettings } from './RunSettings.tsx';
import { calculate, keptFiles, reconcile, runFiles, runNewModel, showRun } from './start-run.ts';
import { useSetup, type Setup } from './use-setup.ts';
import './new-run.css';

interface Params {
  paths?: string[];
  model?: string;
  date?: string;
  isNewModel?: boolean;
  /** The model has just been saved, so with no files at hand its last date's are taken. */
  isAgain?: boolean;
  asking?: Asking;
}

function actionOf({ newModel, makesVersion, isWhatIf, cautions, onlyCalculates, forecast }: Setup): string {
  const [plain, remembering] = onlyCalculates ? ['Calculate', 'Remember and calculate'] : ['Run', 'Remember and run'];
  const verb = newModel ? 'Save model and run' : makesVersion ? remembering : plain;
  const hasGaps = forecast.data && forecast.data.missing.length + forecast.data.otherGaps.length > 0;
  return `${verb}${isWhatIf ? ' as a what-if' : cautions.length > 0 ? ' anyway' : hasGaps ? ' with gaps' : ''}`;
}

export function NewRun({ params }: { params: Params }): ReactNode {
  const [draft, setDraft, discard] = useRunDraft();
  const edit: Edit = (change) => setDraft((current) => ({ ...current, ...change }));
  const editFile = (path: string, change: Partial<DraftFile>): void =>
    edit({ files: draft.files.map((file) => (file.path === path ? { ...file, ...change } : file)) });
  const add = (paths: string[]): void => setDraft((current) => withFiles(current, paths));
  async function takeStoredFiles(model: string): Promise<void> {
    const { lastDate } = await call('setup.choices', { model });
    if (lastDate !== undefined) edit({ date: lastDate, add: true, drop: [], isAgain: true });
  }
  const arrive = useEffectEvent(({ paths = [], model, date, isNewModel, isAgain }: Params) => {
    if (isNewModel) edit({ ...forModel(draft, undefined), isNewModel, files: [] });
    if (model !== undefined && model !== draft.model)
      edit({ ...forModel(draft, model), files: draft.files.map((file) => ({ ...file, columns: undefined })) });
    if (date !== undefined) edit({ date, drop: [] });
    if (isAgain && model !== undefined && draft.files.length === 0) void attempt(() => takeStoredFiles(model));
    add(paths);
    // Or coming back to this screen would bring them in again.
    updateParams({ paths: undefined, model: undefined, date: undefined, isNewModel: undefined, isAgain: undefined });
  });
  useEffect(() => arrive(params), []); // oxlint-disable-line react/exhaustive-deps

  const setup = useSetup(draft, edit);
  const { files, model, newModel, obstacle, cautions, choices } = setup;
  const kept = keptFiles(draft, choices);
  const [picked, pick] = useState<string>();
  const prices = files.filter(({ placement }) => placement?.isPrices).map(({ path }) => path);
  const previewed = files.filter(({ path }) => model === undefined || !prices.includes(path));
  const shown =
    previewed.find(({ path }) => path === picked) ??
    previewed.find(({ placement }) => placement?.problem || placement?.doubt || placement?.fits === false) ??
    previewed.at(0);
  const remove = (paths: string[]): void =>
    setDraft((current) => ({ ...current, files: current.files.filter(({ path }) => !paths.includes(path)) }));

  const start = useAction(async () => {
    const run = await (newModel?.bundle
      ? runNewModel(draft, newModel.bundle, newModel, edit)
      : runFiles(draft, model ?? '', files, edit, setup.onlyCalculates ? calculate : reconcile));
    discard();
    showRun(run);
  });
  const job = useJob(setup.onlyCalculates ? 'calculations.calculate' : 'runs.reconcile');
  const isRunning = start.busy || job !== undefined;
  const choose = (): Promise<void> => attempt(async () => add(await pickFiles('Files to reconcile')));
  useCommand({ title: 'Add files', icon: FileUp, keys: 'o', run: choose }, !isRunning);
  useCommand({ title: 'Run', icon: Play, keys: 'mod+Enter', run: start.run }, !obstacle && !isRunning);
  const { over, dropProps } = useFileDrop(add);

  const footer = (
    <div className="stack tight grow">
      <JobProgress job={job} />
      {!isRunning && obstacle && (
        <span className="muted small" role="status">
          {obstacle}
        </span>
      )}
      {!job && (
        <Button
          variant="primary"
          icon={Play}
          keys="mod+Enter"
          busy={isRunning}
          disabled={!isRunning && obstacle !== undefined}
          onClick={() => start.run()}
        >
          {actionOf(setup)}
        </Button>
      )}
    </div>
  );
  const actions = files.length + kept.length > 0 && !isRunning && (
    <>
      <Button variant="ghost" onClick={discard}>
        Clear
      </Button>
      <Button icon={FileUp} keys="o" onClick={choose}>
        Add files
      </Button>
    </>
  );
  return (
    <Screen title="New run" actions={actions} fill>
      <div className="split">
        <div className={classes('run-files stack grow scroll padded', over && 'over')} inert={isRunning} {...dropProps}>
          <ProblemNote problem={start.problem ?? setup.problem} />
          {cautions.map((caution) => (
            <Notice key={caution} tone="warning">
              {caution}
            </Notice>
          ))}
          {setup.rivals.length > 0 && (
            <Notice tone="warning">
              These files are taken for <strong>{model}</strong>, but suit other models as well.{' '}
              {setup.rivals.map((rival) => (
                <p key={rival}>
                  <Link onClick={() => edit({ model: rival })}>Use {rival}</Link>
                </p>
              ))}
            </Notice>
          )}
          <PriceFiles paths={prices} onImported={remove} />
          <ForecastNotes forecast={setup.forecast} onAdd={choose} />
          {kept.length > 0 && (
            <Notice>
              This run reads the stored files of {choices?.date}: {kept.map(({ name }) => name).join(', ')}.
            </Notice>
          )}
          {files.length === 0 ? (
            <DropZone
              title="Files to reconcile"
              hint="Drop your own file and the other side's here, or click to choose them. For an ISO's bill, drop schedules, meters and prices with it. CSV, Excel, PDF, XML, JSON, EDI, FIX and zip all work."
              onFiles={add}
            />
          ) : (
            <FileList setup={setup} draft={draft} edit={edit} editFile={editFile} shown={shown} onShow={pick} />
          )}
          {files.length > 0 && !model && !newModel && !setup.isLooking && (
            <Notice>
              No model knows these files. Given exactly two readable files, yours and the other side's, Tieout proposes
              one. Or choose a model, and say which column is which.
            </Notice>
          )}
          {newModel && <ProposalCard newModel={newModel} />}
          {shown?.placement && !isRunning && (
            <FilePreview
              key={shown.path}
              file={shown}
              model={model}
              version={draft.version}
              onChange={(change) => {
                pick(shown.path);
                editFile(shown.path, change);
              }}
            />
          )}
        </div>
        <SidePanel title="Settings" width={300} footer={footer}>
          <div className="stack" inert={isRunning}>
            <RunSettings setup={setup} draft={draft} edit={edit} />
          </div>
        </SidePanel>
      </div>
      {params.asking && model !== undefined && <SignOffDialog model={model} {...params.asking} />}
    </Screen>
  );
}
