import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from './Button.tsx';
import { useDraft } from './drafts.ts';
import { isKey } from './hotkeys.ts';
import { Field, TextArea } from './inputs.tsx';
import { ProblemNote } from './states.tsx';
import { useAction } from './use-action.ts';

interface DialogProps {
  title: string;
  width?: number;
  footer?: ReactNode;
  onClose(): void;
  /** On Enter in a field, Ctrl-Enter anywhere, or a button of type `submit`. */
  onSubmit?(): void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. On closing, the focus goes back to where it was. */
export function Dialog({ title, width = 460, footer, onClose, onSubmit, children }: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="scrim" />
        <Radix.Content
          className="dialog"
          style={{ width }}
          aria-describedby={undefined}
          // A stray click must not throw a form away.
          onInteractOutside={(event) => onSubmit && event.preventDefault()}
          onCloseAutoFocus={() => document.activeElement === document.body && (opener as HTMLElement | null)?.focus()}
        >
          <form
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              onSubmit?.();
            }}
            onKeyDown={(event) => {
              if (!isKey(event.nativeEvent, 'mod+Enter')) return;
              event.preventDefault();
              event.stopPropagation();
              event.currentTarget.requestSubmit();
            }}
          >
            <Radix.Title className="dialog-title">{title}</Radix.Title>
            <div className="dialog-body">{children}</div>
            {footer && <div className="dialog-footer">{footer}</div>}
          </form>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ConfirmProps extends Omit<DialogProps, 'footer' | 'onSubmit'> {
  /** Says what will happen: "Post $1,204.50". */
  confirm: string;
  danger?: boolean;
  disabled?: boolean;
  /** Asks for a reason. What was typed survives closing the dialog, under `draft` or else the title. */
  reason?: 'required' | 'optional';
  reasonLabel?: string;
  draft?: string;
  /** The dialog closes when this succeeds, and shows the problem when it is refused. */
  onConfirm(reason: string): Promise<unknown>;
}

/** Asks once before something is done. With fields as children, it serves for any small form. */
export function ConfirmDialog(props: ConfirmProps): ReactNode {
  const { confirm, danger, disabled, reason, reasonLabel = 'Reason', draft, onConfirm, children, ...dialog } = props;
  const [text, setText, discard] = useDraft(`reason:${draft ?? dialog.title}`, '');
  const isReady = !disabled && (reason !== 'required' || text.trim() !== '');
  const action = useAction(async () => {
    await onConfirm(text.trim());
    discard();
    dialog.onClose();
  });
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{action.busy ? 'Hide' : 'Cancel'}</Button>
      <Button
        type="submit"
        variant={danger ? 'danger' : 'primary'}
        keys="mod+Enter"
        busy={action.busy}
        disabled={!isReady}
      >
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer} onSubmit={() => isReady && action.run()}>
      {children}
      <div className="dialog-pinned stack">
        {reason && (
          <Field label={reason === 'optional' ? `${reasonLabel} (optional)` : reasonLabel}>
            <TextArea value={text} onChange={setText} />
          </Field>
        )}
        <ProblemNote problem={action.problem} />
      </div>
    </Dialog>
  );
}
