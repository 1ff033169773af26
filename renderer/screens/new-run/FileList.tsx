import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../core/base/problem.ts';
import { Badge } from '../../parts/Badge.tsx';
import { IconButton } from '../../parts/Button.tsx';
import { fileName } from '../../parts/files.ts';
import { Select } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { Table } from '../../parts/Table.tsx';
import type { DraftFile, Edit, ReadyFile, RunDraft } from './draft.ts';
import type { Setup } from './use-setup.ts';

function FileState({ file, hasModel }: { file: ReadyFile; hasModel: boolean }): ReactNode {
  const { placement, lacking, columns, layout } = file;
  if (!placement) return <Badge>Looking</Badge>;
  if (placement.isPrices && hasModel) return <Badge tone="info">To import</Badge>;
  if (placement.doubt) return <Badge tone="warning">Choose the source</Badge>;
  if (placement.problem) return <Badge tone="critical">Cannot be read</Badge>;
  if (placement.isEmpty) return <Badge tone="warning">No rows</Badge>;
  if (!hasModel) return <Badge tone="info">New layout</Badge>;
  if (lacking.length > 0) return <Badge tone="warning">{counted(lacking.length, 'column')} to choose</Badge>;
  if (columns.length > 0) return <Badge tone="info">Check the columns</Badge>;
  return (
    <Badge tone="good" title={layout && `Layout: ${layout}`}>
      {placement.toldBy ? `Told by ${placement.toldBy}` : layout ? 'Known layout' : 'Ready'}
    </Badge>
  );
}

interface Props {
  setup: Setup;
  draft: RunDraft;
  edit: Edit;
  editFile(path: string, change: Partial<DraftFile>): void;
  shown: ReadyFile | undefined;
  onShow(path: string): void;
}

export function FileList({ setup, draft, edit, editFile, shown, onShow }: Props): ReactNode {
  const { files, model, choices, newModel } = setup;

  function sourceOf({ path, source, placement }: ReadyFile): ReactNode {
    const label = `Source of ${fileName(path)}`;
    if (newModel) {
      const [ours, theirs] = newModel.files;
      const sides = [
        { value: 'ours', label: 'Our book' },
        { value: 'theirs', label: 'The other side' },
      ];
      return (
        <Select
          aria-label={label}
          options={sides}
          value={path === ours.path ? 'ours' : 'theirs'}
          disabled={newModel.trial !== undefined}
          onChange={() => edit({ ours: theirs.path })}
        />
      );
    }
    if (!choices || source === undefined) return null;
    if (placement?.isPrices) return 'Prices';
    const ours = choices.inputs ?? [{ value: choices.master, label: `${choices.master} (our book)` }];
    const question = placement?.doubt ? [{ value: '', label: `${placement.doubt.join(' or ')}?` }] : [];
    return (
      <Select
        aria-label={label}
        options={[...question, ...ours, ...choices.others]}
        value={placement?.doubt ? '' : source}
        onChange={(chosen) => editFile(path, { source: chosen || undefined, columns: undefined })}
      />
    );
  }

  const remove = ({ path }: ReadyFile): ReactNode => (
    <IconButton
      icon={X}
      label={`Remove ${fileName(path)}`}
      onClick={() => edit({ files: draft.files.filter((file) => file.path !== path) })}
    />
  );
  return (
    <Card flush className="file-list">
      <Table
        label="Files"
        rows={files}
        onOpen={({ path }) => onShow(path)}
        isCurrent={(file) => file === shown}
        columns={[
          { title: 'File', cell: ({ path }) => <strong title={path}>{fileName(path)}</strong> },
          { title: 'Source', width: 210, cell: sourceOf },
          { title: 'State', width: 170, cell: (file) => <FileState file={file} hasModel={model !== undefined} /> },
          { title: '', width: 40, cell: remove },
        ]}
      />
    </Card>
  );
}
