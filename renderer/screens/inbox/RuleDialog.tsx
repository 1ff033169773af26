import { FileSearch, FolderOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { InputOf, OutputOf } from '../../../core/app/map.ts';
import { bridge } from '../../parts/bridge.ts';
import { Button } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { pickFile } from '../../parts/files.ts';
import { canChooseFolders, USUAL_DUE } from '../../parts/inbox/every-morning.ts';
import { sweepNow } from '../../parts/inbox/sweeps.ts';
import { Field, Input, Segmented, Select } from '../../parts/inputs.tsx';
import { Notice } from '../../parts/states.tsx';
import { attempt } from '../../parts/toast.ts';
import { useQuery } from '../../parts/use-query.ts';

export type ListedRule = OutputOf<'inbox.list'>[number];
type Terms = InputOf<'inbox.add'>['rules'][number];

const BLANK: Terms = { name: '', folder: '', match: '', kind: 'model', due: USUAL_DUE };

const KINDS = [
  { value: 'model', label: 'A model' },
  { value: 'prices', label: 'Prices' },
  { value: 'ledger', label: 'The ledger' },
] as const;

const MARKETS = [
  { value: '', label: 'As the files say' },
  { value: 'da', label: 'Day-ahead' },
  { value: 'rt', label: 'Real-time' },
] as const;

function termsOf({ name, folder, match, kind, model, source, due, lag, since, market, options }: ListedRule): Terms {
  return { name, folder, match, kind, model, source, due, lag, since, market, options };
}

function Target({ terms, edit }: { terms: Terms; edit(change: Partial<Terms>): void }): ReactNode {
  const { kind, model = '', source = '', market = '' } = terms;
  const models = useQuery('models.list', {}).data?.map(({ name }) => name) ?? [];
  const sources = useQuery('inbox.sources', model ? { model } : undefined).data ?? [];
  const unchosen = { value: '', label: 'Choose' };
  return (
    <>
      <div className="field">
        <span className="field-label">The files go to</span>
        <Segmented
          label="The files go to"
          options={KINDS}
          value={kind}
          onChange={(chosen) => edit({ kind: chosen, model: undefined, source: undefined, market: undefined })}
        />
      </div>
      {kind === 'model' && (
        <div className="columns">
          <Field label="Model">
            <Select
              options={[unchosen, ...models]}
              value={model}
              onChange={(name) => edit({ model: name, source: undefined })}
            />
          </Field>
          <Field label="Source">
            <Select options={[unchosen, ...sources]} value={source} onChange={(name) => edit({ source: name })} />
          </Field>
        </div>
      )}
      {kind === 'prices' && (
        <Field label="Market">
          <Select options={MARKETS} value={market} onChange={(chosen) => edit({ market: chosen || undefined })} />
        </Field>
      )}
    </>
  );
}

export function RuleDialog({ rule, onClose }: { rule?: ListedRule; onClose(): void }): ReactNode {
  const [terms, setTerms] = useState(rule ? termsOf(rule) : BLANK);
  const [chosenFolder, setChosenFolder] = useState<string>();
  const edit = (change: Partial<Terms>): void => setTerms((current) => ({ ...current, ...change }));
  const isNameUsed = useQuery('inbox.list', {}, { once: true }).data?.some(
    ({ name }) => !rule && name === terms.name.trim(),
  );

  async function chooseSample(): Promise<void> {
    const sample = await pickFile('One of the files that come each morning');
    if (sample === undefined) return;
    const [{ name, folder, match, since, lag }] = await call('inbox.propose', { samples: [{ sample, kind: 'model' }] });
    edit({ sample, folder, match, since, lag, name: terms.name || name });
  }
  async function chooseFolder(): Promise<void> {
    const [folder] = await bridge.pick('watch', { title: 'The folder where the files land' });
    if (folder === undefined) return;
    setChosenFolder(folder);
    edit({ folder, sample: undefined });
  }
  async function save(): Promise<void> {
    await call('inbox.add', { rules: [terms] });
    void sweepNow();
  }
  const mayType = terms.folder === chosenFolder;
  const isWhole = terms.name.trim() && terms.folder && terms.match.trim() && (terms.kind !== 'model' || terms.source);
  return (
    <ConfirmDialog
      title={rule ? `Change the rule ${rule.name}` : 'Add a rule'}
      width={560}
      confirm={rule ? 'Save' : 'Add the rule'}
      command="inbox.add"
      disabled={!isWhole || isNameUsed}
      onConfirm={save}
      onClose={onClose}
    >
      <div className="row">
        {canChooseFolders && (
          <>
            <Button icon={FileSearch} onClick={() => attempt(chooseSample)}>
              Choose one of the files
            </Button>
            <Button icon={FolderOpen} onClick={() => attempt(chooseFolder)}>
              Choose the folder
            </Button>
          </>
        )}
        <span className="muted truncate" title={terms.folder}>
          {terms.folder}
        </span>
      </div>
      <div className="columns">
        <Field
          label="Files named"
          hint={mayType ? '* is any text, and {date} the business date.' : 'Choose the folder to type a pattern.'}
        >
          <Input readOnly={!mayType} value={terms.match} onChange={(match) => edit({ match })} />
        </Field>
        <Field label="Name of the rule">
          <Input readOnly={rule !== undefined} maxLength={100} value={terms.name} onChange={(name) => edit({ name })} />
        </Field>
      </div>
      {isNameUsed && <Notice tone="warning">Another rule has this name.</Notice>}
      <Target terms={terms} edit={edit} />
      <div className="row">
        <Field label="Late after" className="grow" hint="Blank for never.">
          <Input type="time" value={terms.due ?? ''} onChange={(due) => edit({ due: due || undefined })} />
        </Field>
        <Field label="Business days back" className="grow" hint="1 for yesterday's date.">
          <Input type="number" min={0} value={String(terms.lag ?? 0)} onChange={(lag) => edit({ lag: Number(lag) })} />
        </Field>
        <Field label="From the date" className="grow" hint="Blank for all.">
          <Input type="date" value={terms.since ?? ''} onChange={(since) => edit({ since: since || undefined })} />
        </Field>
      </div>
    </ConfirmDialog>
  );
}
