import { useState, type ReactNode } from 'react';
import { bridge } from '../../parts/bridge.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { pickFolder, toastSaved } from '../../parts/files.ts';
import { Checkbox } from '../../parts/inputs.tsx';
import { toast } from '../../parts/toast.ts';

export function ExportRun({ run, onClose }: { run: number; onClose(): void }): ReactNode {
  const [xlsx, setXlsx] = useState(true);
  async function write(): Promise<void> {
    const out = await pickFolder(`Export run ${run}`, `run-${run}`);
    if (out === undefined) return;
    const { warnings } = await call('runs.export', { run, out, xlsx }, { label: `Exporting run ${run}` });
    toastSaved(out);
    if (warnings.length > 0)
      toast(`Run ${run} was exported with warnings`, { tone: 'warning', detail: warnings.join(' ') });
  }
  return (
    <ConfirmDialog
      title={`Export run ${run}`}
      confirm={bridge.kind === 'browser' ? 'Download as a zip' : 'Choose a folder'}
      onConfirm={write}
      onClose={onClose}
    >
      <p>
        Writes the reconciled rows and the exceptions as CSV and Parquet, the lineage of every input row, and a manifest
        with the hashes. For just the rows in view, use the export button above the grid.
      </p>
      <Checkbox label="Add an Excel workbook" checked={xlsx} onChange={setXlsx} />
    </ConfirmDialog>
  );
}
