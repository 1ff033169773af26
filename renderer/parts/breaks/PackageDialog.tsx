import { useState, type ReactNode } from 'react';
import type { InputOf } from '../../../core/app/map.ts';
import type { Outline } from '../../../core/desk/disputes/draft.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney } from '../../../core/base/values/display.ts';
import { call } from '../call.ts';
import { ConfirmDialog } from '../Dialog.tsx';
import { pickSave, savePdf, toastSaved } from '../files.ts';
import { Checkbox, Field, Input } from '../inputs.tsx';
import { Facts } from '../layout.tsx';
import { Loaded, Notice, ProblemNote } from '../states.tsx';
import { usePreview } from '../use-preview.ts';

type Request = InputOf<'disputes.preview'>;

function Claim({ outline }: { outline: Outline }): ReactNode {
  const { party, isUnnamed, amount, count, partners, reference, revision, warnings } = outline;
  const claimed: [string, string] = ['Amount claimed', `${showMoney(amount)}, on ${counted(count, 'item')}`];
  return (
    <>
      <Facts facts={isUnnamed ? [claimed] : [['To', party], claimed]} />
      {partners > 0 && (
        <Notice>
          {counted(partners, 'more break comes', 'more breaks come')} along, as the other half of a shift, an alias or a
          wrong code. The claim is the net.
        </Notice>
      )}
      {revision > 1 && (
        <Notice>
          This is revision {revision} of {reference}.
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

interface Props extends Pick<Request, 'about'> {
  /** The terms of a dispute whose package is made again. */
  initial?: Omit<Request, 'about'>;
  onClose(): void;
}

/** For breaks, or for lines of the ledger. */
export function PackageDialog({ about, initial = {}, onClose }: Props): ReactNode {
  const [typed, setTyped] = useState(initial);
  const [wantsPdf, setWantsPdf] = useState(false);
  const given = Object.entries(typed).filter(([, text]) => text?.trim());
  // The stamp holds the package to the breaks that the dialog shows, so a filter's count may move until then.
  const chosen =
    'breaks' in about && 'view' in about.breaks ? { breaks: { ...about.breaks, count: undefined } } : about;
  const request: Request = { about: chosen, ...Object.fromEntries(given) };
  const preview = usePreview('disputes.preview', request, { keep: true });
  const { data, problem } = preview;
  // The form outlasts a refusal of what is typed in it.
  const [form, setForm] = useState(data);
  if (data && data !== form) setForm(data);

  async function save(): Promise<void> {
    const out = await pickSave('Save the dispute package', `${data?.reference}.zip`);
    if (out === undefined) return;
    const sent = await call('disputes.package', { ...request, out, stamp: data?.stamp }, { label: 'Packing' });
    toastSaved(out);
    if (wantsPdf) await savePdf('Save the summary', `${sent.reference}.pdf`, sent.summary);
  }
  const box = (name: keyof typeof typed, usual = '') => ({
    value: typed[name] ?? usual,
    onChange: (text: string) => setTyped({ ...typed, [name]: text }),
  });
  return (
    <ConfirmDialog
      title="Dispute package"
      confirm="Save the package"
      command="disputes.package"
      preview={preview}
      gist={data && JSON.stringify([data.party, data.amount, data.count, data.partners, data.revision, data.warnings])}
      refusal={given.length === 0 || !form ? problem : undefined}
      disabled={form?.isUnnamed && request.to === undefined}
      onConfirm={save}
      onClose={onClose}
    >
      <Loaded query={{ ...preview, data: form, problem: undefined }}>
        {(outline) => (
          <>
            {outline.isUnnamed && (
              <Field
                label="Whom are these rows for?"
                hint="The model does not say. If a column holds the name that you type, every row must have it."
              >
                <Input autoFocus {...box('to')} />
              </Field>
            )}
            {problem ? <ProblemNote problem={problem} /> : <Claim outline={outline} />}
            <div className="row">
              <Field label="Reference" className="grow">
                <Input
                  autoFocus={!outline.isUnnamed}
                  placeholder={outline.reference}
                  {...box('reference', outline.reference)}
                />
              </Field>
              <Field label="Reply due" className="grow">
                <Input type="date" required {...box('due', outline.due)} />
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
