import { useState, type ReactNode } from 'react';
import type { Series } from '../../../core/prices/series.ts';
import { counted } from '../../../core/base/problem.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { saveAs } from '../../parts/files.ts';
import { Field, Input, Select } from '../../parts/inputs.tsx';
import { toast } from '../../parts/toast.ts';
import { SeriesSelect } from './SeriesSelect.tsx';
import { useSeries } from './use-series.ts';

/** Exports the series on show, or another of its node's, for that node or for all that have it. */
export function ExportDialog(props: { node: string; shown: Series | undefined; onClose(): void }): ReactNode {
  const { node, shown, onClose } = props;
  const [wanted, setWanted] = useState(shown);
  const own = useSeries(node, wanted);
  const [form, setForm] = useState({ nodes: 'all', from: '', to: '', format: 'csv' });
  const bound = (name: keyof typeof form): { value: string; onChange(value: string): void } => ({
    value: form[name],
    onChange: (value) => setForm({ ...form, [name]: value }),
  });

  async function write(out: string, { market, component, minutes: interval, iso }: Series): Promise<void> {
    const nodes = form.nodes === 'all' ? [] : [node];
    const days = { from: form.from || undefined, to: form.to || undefined };
    const input = { out, market, component, interval, iso, nodes, ...days };
    const { rows, warnings } = await call('prices.export', input, { label: 'Exporting prices' });
    if (warnings.length > 0) toast(`${counted(rows, 'row')} written`, { tone: 'warning', detail: warnings.join(' ') });
  }
  async function save(): Promise<void> {
    const { chosen } = own;
    if (chosen) await saveAs('Export prices', `${chosen.title}.${form.format}`, (out) => write(out, chosen.series));
  }

  return (
    <ConfirmDialog title="Export prices" confirm="Export" disabled={!own.chosen} onConfirm={save} onClose={onClose}>
      <p className="muted">A row for each node and day, with a column for each hour.</p>
      <Field label="Prices">
        <SeriesSelect label="Prices" {...own} onChange={setWanted} />
      </Field>
      <Field label="Nodes">
        <Select
          {...bound('nodes')}
          options={[
            { value: 'all', label: 'Every node that has these prices' },
            { value: 'one', label: `Only ${node}` },
          ]}
        />
      </Field>
      <div className="row">
        <Field label="First day (optional)" className="grow">
          <Input type="date" {...bound('from')} />
        </Field>
        <Field label="Last day (optional)" className="grow">
          <Input type="date" {...bound('to')} />
        </Field>
      </div>
      <Field label="Format">
        <Select
          {...bound('format')}
          options={[
            { value: 'csv', label: 'CSV' },
            { value: 'xlsx', label: 'Excel workbook' },
            { value: 'parquet', label: 'Parquet' },
          ]}
        />
      </Field>
    </ConfirmDialog>
  );
}
