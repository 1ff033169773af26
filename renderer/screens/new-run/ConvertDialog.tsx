import { useState, type ReactNode } from 'react';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { fileName, saveAs } from '../../parts/files.ts';
import { Checkbox, Segmented } from '../../parts/inputs.tsx';
import { toast } from '../../parts/toast.ts';
import type { FileOptions } from './draft.ts';
import { forWindow } from './wording.ts';

const KINDS = [
  { value: 'csv', label: 'CSV' },
  { value: 'xlsx', label: 'Excel' },
  { value: 'parquet', label: 'Parquet' },
];

export function ConvertDialog(props: {
  path: string;
  options: FileOptions;
  hasSheets: boolean;
  onClose(): void;
}): ReactNode {
  const { path, options, hasSheets, onClose } = props;
  const [kind, setKind] = useState('csv');
  const [allSheets, setAllSheets] = useState(false);
  const name = fileName(path);

  async function convert(out: string): Promise<void> {
    const how = allSheets ? { ...options, sheet: undefined } : options;
    const { warnings } = await call(
      'files.convert',
      { file: path, out, options: how, allSheets },
      { label: `Converting ${name}` },
    );
    if (warnings.length > 0)
      toast(forWindow(warnings[0]), { tone: 'warning', detail: forWindow(warnings.slice(1, 4).join('\n')) });
  }
  return (
    <ConfirmDialog
      title={`Convert ${name}`}
      confirm="Save as…"
      onClose={onClose}
      onConfirm={() => saveAs('Save the table', `${name.replace(/\.\w+$/, '')}-table.${kind}`, convert)}
    >
      <p className="muted">One header and a row for each record, without titles or totals.</p>
      <Segmented label="Format" options={KINDS} value={kind} onChange={setKind} />
      {hasSheets && <Checkbox label="Join all sheets" checked={allSheets} onChange={setAllSheets} />}
    </ConfirmDialog>
  );
}
