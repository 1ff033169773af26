import { Search } from 'lucide-react';
import { ToggleGroup } from 'radix-ui';
import { useRef, type ComponentProps, type ReactNode } from 'react';
import { Keys } from './Button.tsx';
import { classes } from './classes.ts';
import { DateInput } from './DateInput.tsx';
import { useHotkey } from './hotkeys.ts';

/** Each input's `onChange` receives the value itself. Name each with a `Field` around it, or with `aria-label`. */
type Controlled<Tag extends 'input' | 'textarea' | 'select', Value> = Omit<
  ComponentProps<Tag>,
  'value' | 'onChange'
> & {
  value: Value;
  onChange(value: Value): void;
};

export type Option<Value extends string> = Value | { value: Value; label: string };

const spelled = <Value extends string>(options: readonly Option<Value>[]): { value: Value; label: string }[] =>
  options.map((option) => (typeof option === 'string' ? { value: option, label: option } : option));

export function Field(props: { label: string; hint?: ReactNode; className?: string; children: ReactNode }): ReactNode {
  return (
    <div className={classes('field', props.className)}>
      <label>
        <span className="field-label">{props.label}</span>
        {props.children}
      </label>
      {props.hint && <span className="muted small">{props.hint}</span>}
    </div>
  );
}

/** With `type="date"`, `onChange` receives only a whole ISO date, or nothing. */
export function Input(props: Controlled<'input', string>): ReactNode {
  if (props.type === 'date') return <DateInput {...props} />;
  const { onChange, className, ...rest } = props;
  return <input className={classes('input', className)} onChange={(event) => onChange(event.target.value)} {...rest} />;
}

export const TextArea = ({ onChange, className, ...rest }: Controlled<'textarea', string>): ReactNode => (
  <textarea
    rows={3}
    className={classes('input', className)}
    onChange={(event) => onChange(event.target.value)}
    {...rest}
  />
);

export function Select<Value extends string>(
  props: Controlled<'select', Value> & { options: readonly Option<Value>[] },
): ReactNode {
  const { options, onChange, className, ...rest } = props;
  return (
    <select
      className={classes('input', className)}
      onChange={(event) => onChange(event.target.value as Value)}
      {...rest}
    >
      {spelled(options).map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Checkbox(props: {
  label: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  const { label, onChange, ...rest } = props;
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
      {label}
    </label>
  );
}

/** One of a few choices, all in view. */
export function Segmented<Value extends string>(props: {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange(value: Value): void;
}): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      className="segmented"
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => value && props.onChange(value as Value)}
    >
      {spelled(props.options).map(({ value, label }) => (
        <ToggleGroup.Item key={value} value={value}>
          {label}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

/** A search box that `/` jumps to. */
export function SearchInput({ hotkey = true, ...rest }: Controlled<'input', string> & { hotkey?: boolean }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useHotkey(['/', 'mod+f'], () => input.current?.select(), hotkey);
  return (
    <span className="search">
      <Search />
      <Input ref={input} type="search" placeholder="Search" aria-label="Search" maxLength={500} {...rest} />
      {hotkey && rest.value === '' && <Keys keys="/" />}
    </span>
  );
}
