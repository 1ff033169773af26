import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes.ts';
import { showKeys, useCommand } from './hotkeys.ts';
import type { PaletteCommand } from './screen.ts';
import { attempt } from './toast.ts';

interface Props extends ComponentProps<'button'> {
  variant?: 'primary' | 'danger' | 'ghost';
  compact?: boolean;
  icon?: LucideIcon;
  /** Shows a spinner, and ignores clicks without losing the focus. */
  busy?: boolean;
  /** A hotkey to teach. Bind it with `useHotkey` or `useCommand`. */
  keys?: string;
}

export const Keys = ({ keys }: { keys: string }): ReactNode => <kbd aria-hidden>{showKeys(keys)}</kbd>;

export function Button({ variant, compact, icon: Icon, busy, keys, className, children, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={classes('button', variant, compact && 'compact', className)}
      aria-busy={busy}
      {...rest}
      onClick={busy ? (event) => event.preventDefault() : rest.onClick}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
      {keys && <Keys keys={keys} />}
    </button>
  );
}

export function IconButton({ label, keys, ...rest }: Props & { icon: LucideIcon; label: string }): ReactNode {
  const title = keys ? `${label} (${showKeys(keys)})` : label;
  return (
    <Button
      variant="ghost"
      aria-label={label}
      title={title}
      {...rest}
      className={classes('icon-only', rest.className)}
    />
  );
}

/** A button whose command is also on its key and in the palette. */
export function CommandButton(props: PaletteCommand & { disabled?: boolean; primary?: boolean }): ReactNode {
  const { title, icon, keys, disabled, primary } = props;
  const run = (): unknown => attempt(props.run);
  useCommand({ title, icon, keys, run }, !disabled);
  return (
    <Button variant={primary ? 'primary' : undefined} icon={icon} keys={keys} disabled={disabled} onClick={run}>
      {title}
    </Button>
  );
}

/** A figure or name that opens something. */
export const Link = (props: ComponentProps<'button'>): ReactNode => (
  <button type="button" {...props} className={classes('link', props.className)} />
);
