import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { CommandName } from '../../core/app/map.ts';
import type { Problem } from '../../core/base/problem.ts';
import { Button, IconButton } from './Button.tsx';
import { classes } from './classes.ts';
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
  /** What it will hold is not known yet. It takes keys at once, but stays out of sight for a moment. */
  isPending?: boolean;
  onClose(): void;
  /** On Enter in a field, Ctrl-Enter anywhere, or a button of type `submit`. */
  onSubmit?(): void;
  children?: ReactNode;
}

/** The browser drops Enter in a field while the form's button is disabled. */
const isBlockedEnter = ({ key, target, currentTarget, defaultPrevented }: KeyboardEvent): boolean =>
  key === 'Enter' &&
  !defaultPrevented &&
  target instanceof HTMLInputElement &&
  currentTarget.querySelector('[type=submit]:disabled') !== null;

/** Open for as long as it is rendered. On closing, the focus goes back to where it was. */
export function Dialog({ title, width = 460, footer, isPending, onClose, onSubmit, children }: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="scrim" />
        <Radix.Content
          className={classes('dialog', isPending && 'dialog-pending')}
          style={{ width }}
          aria-describedby={undefined}
          // A stray click must not throw a form away.
          onInteractOutside={(event) => onSubmit && event.preventDefault()}
          onCloseAutoFocus={() => document.activeElement === document.body && (opener as HTMLElement | null)?.focus()}
          onKeyDown={(event) => {
            if (!isKey(event.nativeEvent, 'mod+Enter') && !isBlockedEnter(event)) return;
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

interface ConfirmProps extends Omit<DialogProps, 'footer' | 'isPending' | 'onSubmit'> {
  /** Says what will happen: "Post $1,204.50". */
  confirm: string;
  danger?: boolean;
  disabled?: boolean;
  /** Asks for a reason. What a person typed survives closing the dialog, for them alone, under `draft` or else the title. */
  reason?: 'required' | 'optional';
  reasonLabel?: string;
  /** The fields above the reason are rarely needed, so typing starts in it. */
  startsAtReason?: boolean;
  draft?: string;
  /** What it will run. Whoever may not run that is told so in place of the form. */
  command?: CommandName;
  /** Whose work it decides, if that needs a second person. */
  author?: string;
  /** Any other refusal that is known beforehand. It too takes the place of the form. */
  refusal?: Problem;
  /** The figures that it shows. Nothing can be confirmed without them, and a refusal brings the new ones. */
  preview?: Preview<unknown>;
  /** What a person agrees to, less what they type. With it, Enter during a reload acts if this comes back the same. */
  gist?: string;
  /** The dialog closes when this succeeds, and shows the problem when it is refused. */
  onConfirm(reason: string): Promise<unknown>;
}

/** With accounts on, has a person sign in before they fill in a change, and finds whether they may make it. */
function usePermission({ command, author, reason, onClose }: ConfirmProps): {
  isNobody: boolean;
  isAsking: boolean;
  denial?: Problem;
} {
  const { accountsOn = false, signedIn = false } = useWorkspace() ?? {};
  const isGuarded = accountsOn && (command ?? reason) !== undefined;
  const { problem, loading } = usePreview('accounts.may', isGuarded ? { command, author } : undefined);
  const hasDeclined = problem?.code === 'account.signIn';
  useEffect(() => void (hasDeclined && onClose()), [hasDeclined, onClose]);
  return { isNobody: isGuarded && !signedIn, isAsking: loading, denial: problem };
}

/** Asks once before something is done. With fields as children, it serves for any small form. */
export function ConfirmDialog(props: ConfirmProps): ReactNode {
  const { title, width, confirm, danger, reason, reasonLabel = 'Reason', preview, onConfirm, onClose } = props;
  const [text, setText, discard] = useDraft(`reason:${usePerson()}:${props.draft ?? title}`, '');
  const { isNobody, isAsking, denial } = usePermission(props);
  const action = useAction(async () => {
    await onConfirm(text.trim()).catch((error: unknown) => {
      preview?.askAgain();
      throw error;
    });
    discard();
    onClose();
  });
  const refusal = denial ?? props.refusal;
  const isLoading = isAsking || preview?.loading === true;
  const isShown = !preview || (preview.data !== undefined && !preview.loading);
  const isReady = !refusal && !props.disabled && isShown && (reason !== 'required' || text.trim() !== '');
  const [wasAnswered, setAnswered] = useState(false);
  if (!wasAnswered && !isLoading) setAnswered(true);

  const agreed = useRef<string>(undefined);
  function submit(): void {
    agreed.current = preview?.loading ? props.gist : undefined;
    if (isReady) void action.run();
  }
  useEffect(() => {
    if (agreed.current === undefined || preview?.loading) return;
    const isAgreed = agreed.current === props.gist;
    agreed.current = undefined;
    if (isAgreed) submit();
  });
  if (isNobody) return null;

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
    <Dialog title={title} width={width} footer={footer} isPending={!wasAnswered} onSubmit={submit} onClose={onClose}>
      {props.children}
      <div className="dialog-pinned stack">
        {reason && (
          <Field label={reason === 'optional' ? `${reasonLabel} (optional)` : reasonLabel}>
            <TextArea autoFocus={props.startsAtReason} value={text} onChange={setText} />
          </Field>
        )}
        {!preview?.problem && <ProblemNote problem={action.problem} />}
      </div>
    </Dialog>
  );
}
