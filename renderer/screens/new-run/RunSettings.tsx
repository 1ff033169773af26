import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { Link } from '../../parts/Button.tsx';
import { fileName } from '../../parts/files.ts';
import { Checkbox, Field, Input, Segmented, Select } from '../../parts/inputs.tsx';
import { navigate } from '../../parts/navigation.ts';
import { Notice } from '../../parts/states.tsx';
import { useWorkspace } from '../../parts/workspace.ts';
import { forModel, hasOptions, triesTolerances, type Choices, type Edit, type RunDraft } from './draft.ts';
import { PeriodField } from './PeriodField.tsx';
import { EveryMorning } from './EveryMorning.tsx';
import { dropName } from './start-run.ts';
import type { Setup } from './use-setup.ts';
import { WhatIfNotes } from './WhatIfNotes.tsx';

interface Props {
  setup: Setup;
  draft: RunDraft;
  edit: Edit;
}

/** A model's name is never blank, so these stand for no model. */
const [BY_FILES, NEW_MODEL] = ['', ' '];

function ModelChoice({ setup: { models, model, newModel, choices, files }, draft, edit }: Props): ReactNode {
  const options = [
    { value: BY_FILES, label: 'Whichever the files fit' },
    ...models,
    ...(files.length === 2 ? [{ value: NEW_MODEL, label: 'A new model for these files' }] : []),
  ];
  const choose = (name: string): void =>
    edit({
      ...forModel(draft, name === BY_FILES || name === NEW_MODEL ? undefined : name),
      isNewModel: name === NEW_MODEL,
    });
  const versions = choices?.versions.map(({ version, awaitsApproval }) => ({
    value: String(version),
    label: `${version === 0 ? 'Built in' : `Version ${version}`}${awaitsApproval ? ', awaits approval' : ''}`,
  }));
  const hint = model !== undefined && <Link onClick={() => navigate('models', { model })}>Open in the editor</Link>;
  return (
    <>
      <Field label="Model" hint={hint}>
        <Select options={options} value={newModel ? NEW_MODEL : (model ?? BY_FILES)} onChange={choose} />
      </Field>
      {newModel?.bundle && (
        <Field label="Name of the new model">
          <Input
            maxLength={200}
            value={draft.newName ?? newModel.bundle.model.name}
            onChange={(newName) => edit({ newName })}
          />
        </Field>
      )}
      {choices && versions && versions.length > 1 && (
        <Field label="Version">
          <Select
            options={versions}
            value={String(choices.version)}
            onChange={(version) => edit({ model, version: Number(version) })}
          />
        </Field>
      )}
    </>
  );
}

/** The one date that the files' names carry. */
function dateInNames({ files }: RunDraft): string | undefined {
  const found = files.flatMap(
    ({ path }) =>
      /(?<!\d)(20\d\d)[-_.]?(0[1-9]|1[0-2])[-_.]?(0[1-9]|[12]\d|3[01])(?!\d)/
        .exec(fileName(path))
        ?.slice(1)
        .join('-') ?? [],
  );
  return new Set(found).size === 1 ? found[0] : undefined;
}

function BusinessDate({ setup: { choices }, draft, edit }: Props): ReactNode {
  const named = dateInNames(draft);
  const date = draft.date ?? choices?.date ?? '';
  const set = (chosen: string): void => edit({ date: chosen || undefined, drop: [], isAgain: false });
  const hint = (
    <span className="stack tight">
      {named && named !== date && <Link onClick={() => set(named)}>Use {named}, as in the file names</Link>}
      {date === '' && 'Today, unless you choose another.'}
      {choices?.hasDayField &&
        (draft.date ? 'Rows of other days are left out.' : 'Choose a date to leave out the rows of other days.')}
    </span>
  );
  return (
    <Field label="Business date" hint={hint}>
      <Input type="date" max="9999-12-31" value={date} onChange={set} />
    </Field>
  );
}

function EarlierFiles({
  earlier,
  setup,
  draft,
  edit,
}: { earlier: NonNullable<Choices['earlier']> } & Props): ReactNode {
  const options = [
    {
      value: 'replace',
      label: setup.onlyCalculates ? 'Leave it alone' : setup.isWhatIf ? 'Without its files' : 'Replace its files',
    },
    { value: 'add', label: 'Add to them' },
  ];
  const keep = (name: string, isKept: boolean): void =>
    edit({ drop: isKept ? draft.drop.filter((other) => other !== name) : [...draft.drop, name] });
  return (
    <div className="field">
      <span className="field-label">
        This date has <Link onClick={() => navigate('results', { run: earlier.run })}>run {earlier.run}</Link> already
      </span>
      <Segmented
        label="The earlier files"
        options={options}
        value={draft.add ? 'add' : 'replace'}
        onChange={(choice) => edit({ add: choice === 'add' })}
      />
      {draft.add &&
        earlier.files.map((file, place) => (
          <Checkbox
            key={place}
            label={
              <span className="truncate" title={`${file.source}, ${counted(file.rows, 'row')}`}>
                Keep {file.name}
              </span>
            }
            checked={!draft.drop.includes(dropName(file))}
            onChange={(isKept) => keep(dropName(file), isKept)}
          />
        ))}
    </div>
  );
}

function WhatIf({ setup: { choices }, draft, edit }: Props): ReactNode {
  const isTrial = triesTolerances(draft);
  const tolerances = choices?.tolerances.map(([name, usual]) => (
    <Field key={name} label={`Try a ${name} tolerance`}>
      <Input
        className="num"
        placeholder={usual}
        value={draft.tolerances.get(name) ?? ''}
        onChange={(value) => edit({ tolerances: new Map(draft.tolerances).set(name, value) })}
      />
    </Field>
  ));
  return (
    <>
      <div className="field">
        <Checkbox
          label="What-if"
          checked={draft.whatIf || isTrial}
          disabled={isTrial}
          onChange={(whatIf) => edit({ whatIf })}
        />
        <span className="muted small">Touches no break and replaces no run.</span>
      </div>
      {(draft.whatIf || isTrial) && tolerances}
    </>
  );
}

export function RunSettings(props: Props): ReactNode {
  const { setup, draft, edit } = props;
  const { choices, files, model, newModel, makesVersion } = setup;
  const hasAccounts = useWorkspace()?.accountsOn;
  return (
    <>
      <ModelChoice {...props} />
      {choices?.takesPeriod && <PeriodField period={draft.period} edit={edit} />}
      {setup.onlyCalculates && (
        <p className="muted small">
          With no file for {choices?.others.join(' or ')}, the charges are worked out and stored, and nothing is
          compared.
        </p>
      )}
      {(!setup.onlyCalculates || choices?.lastDate !== undefined) && <BusinessDate {...props} />}
      {model !== undefined && choices && <WhatIfNotes model={model} choices={choices} />}
      {choices?.earlier && <EarlierFiles earlier={choices.earlier} {...props} />}
      {!setup.onlyCalculates && <WhatIf {...props} />}
      <EveryMorning draft={draft} edit={edit} />
      {model !== undefined && files.some((file) => hasOptions(file) && file.columns.length === 0) && (
        <Checkbox
          label="Remember how to read these files"
          checked={draft.remember}
          onChange={(remember) => edit({ remember })}
        />
      )}
      {makesVersion && (
        <Notice>
          {newModel ? 'The model will be saved' : `Your corrections will be saved in a new version of ${model}`}, so
          that next time these files need one click.
          {hasAccounts && ' Its runs are what-if until a second person approves it.'}
        </Notice>
      )}
    </>
  );
}
