import { useState, type ReactNode } from 'react';
import type { InputOf } from '../../../core/commands/map.ts';
import { counted } from '../../../core/problem.ts';
import { showMoney } from '../../../core/values/display.ts';
import { call } from '../../shared/call.ts';
import { ConfirmDialog } from '../../shared/Dialog.tsx';
import { pickSave, savePdf, toastSaved } from '../../shared/files.ts';
import { Checkbox, Field, Input } from '../../shared/inputs.tsx';
import { Facts } from '../../shared/layout.tsx';
import { Loaded } from '../../shared/states.tsx';
import { useQuery } from '../../shared/use-query.ts';

/** For breaks, or for rejected lines of the ledger. */
export function PackageDialog({ about, onClose }: InputOf<'disputes.preview'> & { onClose(): void }): ReactNode {
  const query = useQuery('disputes.preview', { about }, { once: true });
  const [typed, setTyped] = useState<{ reference?: string; due?: string }>({});
  const [wantsPdf, setWantsPdf] = useState(false);
  async function save(): Promise<void> {
    const out = await pickSave('Save the dispute package', `${typed.reference ?? query.data?.reference}.zip`);
    if (out === undefined) return;
    const { reference, summary } = await call('disputes.package', { about, out, ...typed }, { label: 'Packing' });
    toastSaved(out);
    if (wantsPdf) await savePdf('Save the summary', `${reference}.pdf`, summary);
  }
  return (
    <ConfirmDialog
      title="Dispute package"
      confirm="Save the package"
      disabled={!query.data}
      onConfirm={save}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ party, amount, count, reference, due }) => (
          <>
            <Facts
              facts={[
                ['To', party],
                ['Amount claimed', `${showMoney(amount)}, on ${counted(count, 'item')}`],
              ]}
            />
            <div className="row">
              <Field label="Reference" className="grow">
                <Input
                  autoFocus
                  value={typed.reference ?? reference}
                  onChange={(text) => setTyped({ ...typed, reference: text })}
                />
              </Field>
              <Field label="Reply due" className="grow">
                <Input type="date" value={typed.due ?? due} onChange={(text) => setTyped({ ...typed, due: text })} />
              </Field>
            </div>
            <Checkbox label="Also save the summary as a PDF" checked={wantsPdf} onChange={setWantsPdf} />
            <p className="muted small">
              It holds a summary, a workbook, a CSV and just these source rows. It holds no notes and no other rows.
            </p>
          </>
        )}
      </Loaded>
    </ConfirmDialog>
  );
}
