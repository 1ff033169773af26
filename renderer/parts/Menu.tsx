import { Check, type LucideIcon } from 'lucide-react';
import { DropdownMenu, Popover as RadixPopover } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Keys } from './Button.tsx';
import { classes } from './classes.ts';
import { attempt } from './toast.ts';

export interface MenuItem {
  title: string;
  icon?: LucideIcon;
  keys?: string;
  /** Makes it a switch, which leaves the menu open. */
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  /** A refusal is shown as a toast. */
  run(): unknown;
}

type Align = 'start' | 'end';

function Item({ title, icon: Icon, keys, checked, danger, disabled, run }: MenuItem): ReactNode {
  const Tag = checked === undefined ? DropdownMenu.Item : DropdownMenu.CheckboxItem;
  return (
    <Tag
      className={classes('menu-item', danger && 'danger')}
      disabled={disabled}
      {...(checked !== undefined && { checked })}
      onSelect={(event) => {
        if (checked !== undefined) event.preventDefault();
        void attempt(run);
      }}
    >
      {checked === undefined ? Icon && <Icon /> : <Check visibility={checked ? 'visible' : 'hidden'} />}
      <span className="grow truncate">{title}</span>
      {keys && <Keys keys={keys} />}
    </Tag>
  );
}

/** A menu under the button that is its child. An item may be `'line'`, or false to leave it out. */
export function Menu(props: {
  items: readonly (MenuItem | 'line' | false | undefined)[];
  align?: Align;
  children: ReactElement;
}): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{props.children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align={props.align ?? 'end'} sideOffset={4} collisionPadding={8}>
          {props.items.map((item, place) =>
            item === 'line' ? (
              <DropdownMenu.Separator key={place} className="menu-line" />
            ) : (
              item && <Item key={place} {...item} />
            ),
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface PopoverProps {
  label: string;
  trigger: ReactElement;
  align?: Align;
  open?: boolean;
  onOpenChange?(open: boolean): void;
  children: ReactNode;
}

export function Popover({ label, trigger, align = 'start', children, ...state }: PopoverProps): ReactNode {
  return (
    <RadixPopover.Root {...state}>
      <RadixPopover.Trigger asChild>{trigger}</RadixPopover.Trigger>
      <RadixPopover.Portal>
        <RadixPopover.Content className="popover" aria-label={label} align={align} sideOffset={4} collisionPadding={8}>
          {children}
        </RadixPopover.Content>
      </RadixPopover.Portal>
    </RadixPopover.Root>
  );
}
