import { useState, type ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { saveAs } from '../../parts/files.ts';
import { Field, Select } from '../../parts/inputs.tsx';

type Summary = OutputOf<'calculations.list'>[number];

const GRAINS = [
  { value: 'hour', label: 'Hour' },
  { value: 'day', label: 'Day' },
  { value: 'month', label: 'Month' },
] as const;

const FORMATS = [
  { value: 'xlsx', label: 'Excel workbook' },
  { value: 'csv', label: 'CSV' },
  { value: 'parquet', label: 'Parquet' },
] as const;

export function ExportCalculation({ summary, onClose }: { summary: Summary; onClose(): void }): ReactNode {
  const { calculation, model, from, to } = summary;
  const [by, setBy] = useState(summary.by);
  const [format, setFormat] = useState<(typeof FORMATS)[number]['value']>('xlsx');
  const save = (): Promise<void> =>
    saveAs('Export the calculation', `${model}-${from}-to-${to}-by-${by}.${format}`, (out) =>
      call('calculations.export', { calculation, by, out }, { label: 'Exporting' }),
    );
  return (
    <ConfirmDialog title={`Export calculation ${calculation}`} confirm="Export" onConfirm={save} onClose={onClose}>
      <Field label="A row for each">
        <Select<typeof by> value={by} options={GRAINS} onChange={setBy} />
      </Field>
      <Field label="Format">
        <Select<typeof format> value={format} options={FORMATS} onChange={setFormat} />
      </Field>
    </ConfirmDialog>
  );
}
