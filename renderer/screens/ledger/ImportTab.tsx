import { useState, type ReactNode } from 'react';
import type { InputOf, OutputOf } from '../../../core/app/map.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showNumber } from '../../../core/base/values/display.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { useDraft } from '../../parts/drafts.ts';
import { DropZone } from '../../parts/DropZone.tsx';
import { fileName } from '../../parts/files.ts';
import { viewOf } from '../../parts/grid/types.ts';
import { Field, Input, Select } from '../../parts/inputs.tsx';
import { Facts, Stat } from '../../parts/layout.tsx';
import { navigate } from '../../parts/navigation.ts';
import { Loaded } from '../../parts/states.tsx';
import { usePreview } from '../../parts/use-preview.ts';
import { DATE_ORDERS, DECIMAL_MARKS, ENCODINGS } from '../../parts/models/reading-choices.ts';
import { openLines } from '../../parts/places/ledger.ts';
import { Warnings } from '../../parts/ledger/Warnings.tsx';
import './ledger.css';

type Options = NonNullable<InputOf<'ledger.import'>['options']>;
type Outcome = OutputOf<'ledger.import'> & { files: string[] };

const CHOICES = [
  ['dateOrder', 'Dates', DATE_ORDERS],
  ['decimal', 'Numbers', DECIMAL_MARKS],
  ['encoding', 'Encoding', ENCODINGS],
] as const;

const names = (files: readonly string[]): string => files.map(fileName).join(', ');

function ImportDialog(props: { files: string[]; onDone(outcome: Outcome): void; onClose(): void }): ReactNode {
  const { files, onDone, onClose } = props;
  const [options, setOptions] = useState<Options>({});
  const set = (name: keyof Options, value: string): void => setOptions({ ...options, [name]: value || undefined });
  const query = usePreview('ledger.previewImport', { files, options });
  const { data } = query;
  async function post(): Promise<void> {
    const done = await call('ledger.import', { files, options, stamp: data?.stamp }, { label: 'Importing statements' });
    onDone({ ...done, files });
  }
  return (
    <ConfirmDialog
      title="Import statements"
      confirm={data?.postings ? `Post ${showMoney(data.net, { signed: true })}` : 'Import'}
      command="ledger.import"
      preview={query}
      width={560}
      onConfirm={post}
      onClose={onClose}
    >
      <strong className="words">{names(files)}</strong>
      <Loaded query={query}>
        {({ posted, net, gross, held, conflict, invalid, superseded, duplicate }) => (
          <Facts
            facts={[
              ['Will post', `${counted(posted, 'line')}: ${showMoney(net)} net, ${showMoney(gross)} gross`],
              ['Will wait for an approver', held > 0 && counted(held, 'line')],
              ['In conflict', conflict > 0 && counted(conflict, 'line')],
              ['Unreadable, and kept', invalid > 0 && counted(invalid, 'line')],
              ['Superseded', superseded > 0 && counted(superseded, 'line')],
              ['Known already', duplicate > 0 && counted(duplicate, 'line')],
            ]}
          />
        )}
      </Loaded>
      {data && <Warnings warnings={data.warnings} />}
      <details>
        <summary>How to read the files</summary>
        <div className="columns proof">
          {CHOICES.map(([name, label, choices]) => (
            <Field key={name} label={label}>
              <Select
                value={options[name] ?? ''}
                options={[{ value: '', label: 'Auto' }, ...choices]}
                onChange={(value) => set(name, value)}
              />
            </Field>
          ))}
          <Field label="Sheet">
            <Input placeholder="Auto" value={options.sheet ?? ''} onChange={(value) => set('sheet', value)} />
          </Field>
        </div>
      </details>
    </ConfirmDialog>
  );
}

function Result({ outcome }: { outcome: Outcome }): ReactNode {
  const { files, posted, net, held, conflict, duplicate, superseded, invalid, warnings } = outcome;
  const count = (label: string, lines: number, onClick: () => void, isNotable = true): ReactNode => (
    <Stat
      label={label}
      value={showNumber(lines)}
      tone={lines > 0 && isNotable ? 'warning' : undefined}
      onClick={lines > 0 ? onClick : undefined}
    />
  );
  return (
    <section className="stack" aria-label="The last import">
      <h2 className="words">Imported {names(files)}</h2>
      <div className="columns proof">
        <Stat
          label="Posted"
          value={showNumber(posted)}
          hint={`${showMoney(net, { signed: true })} net`}
          onClick={() => openLines({ status: 'posted' })}
        />
        {count('Held', held, () => navigate('approvals'))}
        {count('In conflict', conflict, () => navigate('approvals', { view: viewOf({ reason: 'conflict' }) }))}
        {count('Invalid', invalid, () => openLines({ status: 'invalid' }))}
        {count('Superseded', superseded, () => openLines({ status: 'superseded' }), false)}
        <Stat label="Known already" value={showNumber(duplicate)} />
      </div>
      <Warnings warnings={warnings} />
    </section>
  );
}

export function ImportTab(): ReactNode {
  const [files, setFiles] = useState<string[]>();
  const [outcome, setOutcome] = useDraft<Outcome | undefined>('ledger import', undefined);
  return (
    <div className="stack padded">
      <DropZone
        title="Import PJM statements"
        hint="A PJM bill, or a table with cycle, operating day, posting date, node, amount and revision sequence"
        onFiles={setFiles}
      />
      {outcome && <Result outcome={outcome} />}
      {files && <ImportDialog files={files} onDone={setOutcome} onClose={() => setFiles(undefined)} />}
    </div>
  );
}
