import { ArrowUp, Plus, X } from 'lucide-react';
import { use, useState, type ComponentProps, type ReactNode } from 'react';
import { Button, IconButton } from '../../parts/Button.tsx';
import { ConfirmDialog } from '../../parts/Dialog.tsx';
import { Field, Input, Select, type Option } from '../../parts/inputs.tsx';
import { FaultContext, FaultText, useFaultAt } from './faults.tsx';
import { listOf } from './part.ts';

/** The editor's controls. Each is bound to a part of the model, and an empty one leaves its part out. */

interface Bound<Value> {
  label: string;
  /** The label is for screen readers only, as in a table's cell. */
  bare?: boolean;
  part: { value: unknown; set: (next: Value | undefined) => void; path?: string };
}

type InputOptions = Pick<ComponentProps<'input'>, 'placeholder' | 'list'>;

/** A bare box has no room for a fault's words, so its row shows them. */
function Box({ label, bare, part, control }: Bound<never> & { control(isWrong: boolean): ReactNode }): ReactNode {
  const fault = useFaultAt(bare ? undefined : part.path);
  const isWrong = use(FaultContext)?.path === (part.path ?? '') || fault !== undefined;
  if (bare) return control(isWrong);
  return (
    <Field label={label} hint={fault && <FaultText fault={fault} />}>
      {control(isWrong)}
    </Field>
  );
}

export const TextBox = ({ part, label, bare, ...rest }: Bound<string> & InputOptions): ReactNode => (
  <Box
    {...{ part, label, bare }}
    control={(isWrong) => (
      <Input
        aria-label={label}
        aria-invalid={isWrong}
        value={String(part.value ?? '')}
        onChange={(text) => part.set(text || undefined)}
        {...rest}
      />
    )}
  />
);

/** A list, typed with `|` between its items, because headers and values may hold commas. */
export function ListBox({ part, ...rest }: Bound<string[]> & InputOptions): ReactNode {
  const itemsIn = (text = ''): string[] => text.split('|').flatMap((item) => item.trim() || []);
  const [typed, setTyped] = useState<string>();
  const stored = listOf(part.value as string[] | undefined).join(' | ');
  function set(text?: string): void {
    setTyped(text);
    part.set(itemsIn(text).length > 0 ? itemsIn(text) : undefined);
  }
  return <TextBox {...rest} part={{ ...part, value: itemsIn(typed).join(' | ') === stored ? typed : stored, set }} />;
}

/** `blank` names the choice of nothing. A value that is not among the options is still shown. */
export function Choice<Value extends string>(
  props: Bound<Value> & { options: readonly Option<string>[]; blank?: string },
): ReactNode {
  const { part, label, options, blank } = props;
  const value = String(part.value ?? '');
  const all = blank === undefined ? options : [{ value: '', label: blank }, ...options];
  const isKnown = all.some((option) => (typeof option === 'string' ? option : option.value) === value);
  return (
    <Box
      {...props}
      control={(isWrong) => (
        <Select
          aria-invalid={isWrong}
          aria-label={label}
          value={value}
          options={isKnown ? all : [{ value, label: value || 'Choose' }, ...all]}
          onChange={(next) => part.set((next || undefined) as Value | undefined)}
        />
      )}
    />
  );
}

export const Add = ({ what, onClick }: { what: string; onClick(): void }): ReactNode => (
  <Button compact variant="ghost" icon={Plus} onClick={onClick}>
    Add {what}
  </Button>
);

export const Remove = ({ what, part }: { what: string; part: { set: (next: undefined) => void } }): ReactNode => (
  <IconButton compact icon={X} label={`Remove ${what}`} onClick={() => part.set(undefined)} />
);

/** For a list whose order counts. */
export function MoveUp<Item>(props: {
  what: string;
  list: { value?: Item[]; set: (next: Item[]) => void };
  place: number;
}): ReactNode {
  const { what, list, place } = props;
  const items = list.value ?? [];
  const move = (): void => list.set(items.toSpliced(place - 1, 2, items[place], items[place - 1]));
  return <IconButton compact icon={ArrowUp} label={`Move ${what} up`} disabled={place === 0} onClick={move} />;
}

interface NameProps {
  what: string;
  taken: readonly string[];
  onName(name: string): void;
}

export function NameDialog({ what, taken, onName, onClose }: NameProps & { onClose(): void }): ReactNode {
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const isTaken = taken.some((other) => other.toLowerCase() === name.toLowerCase());
  return (
    <ConfirmDialog
      title={`Add ${what}`}
      confirm="Add"
      width={380}
      disabled={name === '' || isTaken}
      onConfirm={async () => onName(name)}
      onClose={onClose}
    >
      <Field label="Name" hint={isTaken && 'That name is taken.'}>
        <Input maxLength={200} value={typed} onChange={setTyped} />
      </Field>
    </ConfirmDialog>
  );
}

/** Adds something that others refer to by name, so the name is asked for first. */
export function AddNamed(props: NameProps): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Add what={props.what} onClick={() => setAsking(true)} />
      {isAsking && <NameDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}
