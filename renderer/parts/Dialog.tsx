import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useEffect, useState, type ReactNode } from 'react';
import type { CommandName } from '../../core/app/map.ts';
import type { Problem } from '../../core/base/problem.ts';
import { Button, IconButton } from './Button.tsx';
import { useDraft } from './drafts.ts';
import { isKey } from './hotkeys.ts';
import { Field, TextArea } from './inputs.tsx';
import { askToSignIn, usePerson } from './sign-in.ts';
import { ProblemNote } from './states.tsx';
import { useAction } from './use-action.ts';
import { usePreview, type Preview } from './use-preview.ts';
import { useWorkspace } from './workspace.ts';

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
          onKeyDown={(event) => {
            if (!isKey(event.nativeEvent, 'mod+Enter')) return;
            event.preventDefault();
            event.stopPropagation();
            if (!event.repeat) event.currentTarget.querySelector('form')?.requestSubmit();
          }}
        >
          <form
            onSubmit={(event) => {
              event.preventDefault();
              event.stopPropagation();
              // The button is disabled while new figures are fetched, and keys pressed on it would then go nowhere.
              if (document.activeElement?.matches('[type=submit]')) event.currentTarget.parentElement?.focus();
              onSubmit?.();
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
  /** Asks for a reason. What a person typed survives closing the dialog, for them alone, under `draft` or else the title. */
  reason?: 'required' | 'optional';
  reasonLabel?: string;
  draft?: string;
  /** What it will run. Whoever may not run that is told so in place of the form. */
  command?: CommandName;
  /** Whose work it decides, if that needs a second person. */
  author?: string;
  /** Any other refusal that is known beforehand. It too takes the place of the form. */
  refusal?: Problem;
  /** The figures that it shows. Nothing can be confirmed without them, and a refusal brings the new ones. */
  preview?: Preview<unknown>;
  /** The dialog closes when this succeeds, and shows the problem when it is refused. */
  onConfirm(reason: string): Promise<unknown>;
}

/** With accounts on, has a person sign in before they fill in a change, and finds whether they may make it. */
function usePermission({ command, author, reason, onClose }: ConfirmProps): { isNobody: boolean; denial?: Problem } {
  const { accountsOn = false, signedIn = false } = useWorkspace() ?? {};
  const isGuarded = accountsOn && (command ?? reason) !== undefined;
  const { problem } = usePreview('accounts.may', isGuarded ? { command, author } : undefined);
  const hasDeclined = problem?.code === 'account.signIn';
  useEffect(() => void (hasDeclined && onClose()), [hasDeclined, onClose]);
  return { isNobody: isGuarded && !signedIn, denial: problem };
}

/** Asks once before something is done. With fields as children, it serves for any small form. */
export function ConfirmDialog(props: ConfirmProps): ReactNode {
  const { title, width, confirm, danger, reason, reasonLabel = 'Reason', preview, onConfirm, onClose } = props;
  const [text, setText, discard] = useDraft(`reason:${usePerson()}:${props.draft ?? title}`, '');
  const { isNobody, denial } = usePermission(props);
  const action = useAction(async () => {
    await onConfirm(text.trim()).catch((error: unknown) => {
      preview?.askAgain();
      throw error;
    });
    discard();
    onClose();
  });
  if (isNobody) return null;

  const refusal = denial ?? props.refusal;
  if (refusal) {
    const footer = (
      <>
        {refusal.code.startsWith('account.') && <Button onClick={askToSignIn}>Switch user</Button>}
        <Button onClick={onClose}>Cancel</Button>
      </>
    );
    return (
      <Dialog title={title} width={width} footer={footer} onSubmit={onClose} onClose={onClose}>
        <ProblemNote problem={refusal} />
      </Dialog>
    );
  }

  const isShown = !preview || (preview.data !== undefined && !preview.loading);
  const isReady = !props.disabled && isShown && (reason !== 'required' || text.trim() !== '');
  const footer = (
    <>
      <Button onClick={onClose}>{action.busy ? 'Hide' : 'Cancel'}</Button>
      <Button
        type="submit"
        variant={danger ? 'danger' : 'primary'}
        keys="mod+Enter"
        busy={action.busy}
        disabled={!isReady}
        // The second half of a double click must not agree to figures that the first half brought.
        onClick={(event) => event.detail > 1 && event.preventDefault()}
      >
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={title} width={width} footer={footer} onSubmit={() => isReady && action.run()} onClose={onClose}>
      {props.children}
      <div className="dialog-pinned stack">
        {reason && (
          <Field label={reason === 'optional' ? `${reasonLabel} (optional)` : reasonLabel}>
            <TextArea value={text} onChange={setText} />
          </Field>
        )}
        {!preview?.problem && <ProblemNote problem={action.problem} />}
      </div>
    </Dialog>
  );
}
