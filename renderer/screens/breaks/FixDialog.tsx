import type { ReactNode } from 'react';
import type { OutputOf } from '../../../core/app/map.ts';
import type { TrialCount } from '../../../core/recon/trials/trial-effect.ts';
import { counted } from '../../../core/base/problem.ts';
import { showMoney, showNumber } from '../../../core/base/values/display.ts';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Stat } from '../../parts/layout.tsx';
import { Loaded, Notice } from '../../parts/states.tsx';
import { toast } from '../../parts/toast.ts';
import { usePreview } from '../../parts/use-preview.ts';

type Fix = OutputOf<'breaks.previewFix'>;

const openDates = ({ dates }: Fix): string[] => dates.filter(({ signedOff }) => !signedOff).map(({ date }) => date);

async function apply(id: string, fix: Fix): Promise<void> {
  const { model, stamp, isSaved } = fix;
  const { version, awaitsApproval } = await call('breaks.saveFix', { id, stamp });
  const saved = `${isSaved ? 'Ran' : 'Saved'} version ${version} of ${model}`;
  if (awaitsApproval)
    return void toast(saved, { detail: 'Once a second person approves it in Models, run the dates again.' });
  let cleared = 0;
  for (const date of openDates(fix)) {
    const { breaks } = await call(
      'runs.reconcile',
      { model, version, date, add: true },
      { label: `Running ${date} again` },
    );
    cleared += breaks?.cleared ?? 0;
  }
  const detail = openDates(fix).length > 0 ? `${counted(cleared, 'break')} cleared.` : 'Reopen a date to run it again.';
  toast(saved, { detail });
}

const hintOf = ({ dollars }: TrialCount): string | undefined => dollars && `${showMoney(dollars)} gross`;

function Preview({ fix }: { fix: Fix }): ReactNode {
  const { evidence, change, cleared, made, dates, isSaved, version, obstacle } = fix;
  const locked = dates.filter(({ signedOff }) => signedOff).map(({ date }) => date);
  return (
    <>
      <p className="muted">{evidence}.</p>
      <p>
        <strong>{change}.</strong>
      </p>
      {isSaved && (
        <Notice tone={obstacle ? 'warning' : 'info'}>
          Version {version} has this change, but these breaks are from a run without it.
          {obstacle && ` Running again would not count yet, because ${obstacle}.`}
        </Notice>
      )}
      <div className="columns" style={{ gridTemplateColumns: '1fr 1fr' }}>
        <Stat
          label="Breaks cleared"
          value={showNumber(cleared.count)}
          hint={hintOf(cleared)}
          tone={cleared.count > 0 ? 'good' : undefined}
        />
        <Stat
          label="Breaks made"
          value={showNumber(made.count)}
          hint={hintOf(made)}
          tone={made.count > 0 ? 'critical' : undefined}
        />
      </div>
      {made.count > 0 && (
        <Notice tone="warning">It breaks rows that tie today. A corrected file may be the better cure.</Notice>
      )}
      {locked.length > 0 && (
        <Notice>
          Signed off, so left as it is and not counted here: {locked.join(', ')}. Once an approver reopens a date in
          Today, it can be run again from here.
        </Notice>
      )}
      <p className="muted small">
        Tried on the stored files of {dates.map(({ date }) => date).join(', ')}. It also applies to every later run.
      </p>
    </>
  );
}

function confirmText(fix: Fix | undefined): string {
  const count = fix ? openDates(fix).length : 0;
  if (count === 0) return fix?.isSaved ? 'Run again' : 'Save a new version';
  return `${fix?.isSaved ? 'Run' : 'Save, and run'} ${counted(count, 'date')} again`;
}

export function FixDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const query = usePreview('breaks.previewFix', { id });
  const fix = query.data;
  return (
    <ConfirmDialog
      title="Fix it in the model"
      confirm={confirmText(fix)}
      command="breaks.saveFix"
      preview={query}
      refusal={query.problem}
      disabled={fix?.isSaved && (fix.obstacle !== undefined || openDates(fix).length === 0)}
      onConfirm={async () => fix && apply(id, fix)}
      onClose={onClose}
    >
      <Loaded query={query}>{(data) => <Preview fix={data} />}</Loaded>
    </ConfirmDialog>
  );
}
