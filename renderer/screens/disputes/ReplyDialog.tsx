import { Paperclip, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DisputeStanding } from '../../../core/desk/disputes/standing.ts';
import { Button, IconButton } from '../../parts/Button.tsx';
import { call } from '../../parts/call.ts';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { useDraft } from '../../parts/drafts.ts';
import { fileName, pickFiles } from '../../parts/files.ts';
import { Field, TextArea } from '../../parts/inputs.tsx';
import { usePerson } from '../../parts/sign-in.ts';
import { attempt } from '../../parts/toast.ts';

export function ReplyDialog({ dispute, onClose }: { dispute: DisputeStanding; onClose(): void }): ReactNode {
  const { reference, party } = dispute;
  const [text, setText, discard] = useDraft(`reply:${usePerson()}:${reference}`, '');
  const [attach, setAttach] = useState<string[]>([]);
  const add = async (): Promise<void> => setAttach([...new Set([...attach, ...(await pickFiles('Attach files'))])]);
  return (
    <ConfirmDialog
      title={`Reply to ${reference}`}
      confirm="Record the reply"
      command="disputes.reply"
      disabled={text.trim() === ''}
      onConfirm={() => call('disputes.reply', { reference, text, attach }).then(discard)}
      onClose={onClose}
    >
      <Field label={`What ${party} said`}>
        <TextArea autoFocus rows={5} value={text} onChange={setText} />
      </Field>
      {attach.map((path) => (
        <div key={path} className="row">
          <span className="truncate grow">{fileName(path)}</span>
          <IconButton
            icon={X}
            label={`Remove ${fileName(path)}`}
            onClick={() => setAttach(attach.filter((other) => other !== path))}
          />
        </div>
      ))}
      <div className="row">
        <Button icon={Paperclip} onClick={() => attempt(add)}>
          Attach files
        </Button>
        <span className="muted small">They are kept in the workspace.</span>
      </div>
    </ConfirmDialog>
  );
}
