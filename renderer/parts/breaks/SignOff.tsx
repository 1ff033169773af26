import { Lock, LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DayReport } from '../../../core/desk/today/overview.ts';
import { showTime } from '../../../core/base/values/display.ts';
import { Badge } from '../Badge.tsx';
import { Button } from '../Button.tsx';
import { call } from '../call.ts';
import { ConfirmDialog } from '../Dialog.tsx';
import { updateParams } from '../navigation.ts';
import { Notice } from '../states.tsx';
import { usePreview } from '../use-preview.ts';
import type { Asking } from '../places/today.ts';

export const SignOffButton = ({ day: { date, signOff } }: { day: DayReport }): ReactNode => (
  <>
    {signOff && (
      <Badge tone="good" icon={Lock} title={`${showTime(signOff.at)}: ${signOff.reason}`}>
        Signed off by {signOff.by}
      </Badge>
    )}
    <Button
      compact
      icon={signOff ? LockOpen : Lock}
      onClick={() => updateParams({ asking: { date, reopen: signOff !== undefined } })}
    >
      {signOff ? 'Reopen' : 'Sign off'}
    </Button>
  </>
);

export function SignOffDialog({ model, date, reopen }: Asking & { model: string }): ReactNode {
  const preview = usePreview('breaks.previewSignOff', { model, date, reopen });
  const verb = reopen ? 'Reopen' : 'Sign off';
  return (
    <ConfirmDialog
      title={`${verb} ${date} of ${model}`}
      confirm={verb}
      reason="required"
      preview={preview}
      refusal={preview.problem}
      onConfirm={(reason) => call('breaks.signOff', { model, date, reason, reopen, stamp: preview.data?.stamp })}
      onClose={() => updateParams({ asking: undefined })}
    >
      <p className="muted">
        {reopen
          ? 'Runs for this date will count again.'
          : `Run ${preview.data?.run ?? ''} will stand, and later runs for this date will be what-if. Its breaks can still be worked.`}
      </p>
      {preview.data?.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </ConfirmDialog>
  );
}
