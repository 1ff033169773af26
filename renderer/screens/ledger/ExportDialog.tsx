import { useState, type ReactNode } from 'react';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { saveAs } from '../../parts/files.ts';
import { Checkbox, Field, Select } from '../../parts/inputs.tsx';
import { PeriodSelect } from './PeriodSelect.tsx';

export const FORMATS = [
  { value: 'csv', label: 'CSV' },
  { value: 'xlsx', label: 'Excel workbook' },
  { value: 'parquet', label: 'Parquet' },
];

export function ExportDialog({ onClose }: { onClose(): void }): ReactNode {
  const [period, setPeriod] = useState<string>();
  const [format, setFormat] = useState('csv');
  const [all, setAll] = useState(false);
  const save = (): Promise<void> =>
    saveAs('Export the ledger', `ledger-${period ?? 'all'}.${format}`, (out) =>
      call('ledger.export', { out, period, all }, { label: 'Exporting the ledger' }),
    );
  return (
    <ConfirmDialog title="Export the ledger" confirm="Export" onConfirm={save} onClose={onClose}>
      <Field label="GL period">
        <PeriodSelect value={period} onChange={setPeriod} />
      </Field>
      <Field label="Format">
        <Select value={format} options={FORMATS} onChange={setFormat} />
      </Field>
      <Checkbox label="Also the lines that did not post" checked={all} onChange={setAll} />
    </ConfirmDialog>
  );
}
