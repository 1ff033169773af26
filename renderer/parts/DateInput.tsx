import { CalendarDays } from 'lucide-react';
import { useId, useLayoutEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { create } from 'zustand';
import { classes } from './classes.ts';
import { readTypedDate } from './typed-date.ts';
import './date-input.css';

const useUnfinished = create<number>(() => 0);

/**
 * Whether a date box on the screen shows something other than the date that it last handed on.
 * A form is held back by the box's own validity. A button outside any form asks this.
 */
export const useHasUnfinishedDate = (): boolean => useUnfinished((boxes) => boxes > 0);

type Props = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & { value: string; onChange(date: string): void };

/** A text box, because the browser's date box hands on a date at every key: the years 2, 20 and 202 before 2026. */
export function DateInput({ value, onChange, className, ...rest }: Props): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  const calendar = useRef<HTMLInputElement>(null);
  const noteId = useId();
  const [isFocused, setFocused] = useState(false);
  const [wasSent, setSent] = useState(false);
  const [typed, setTyped] = useState<string>();
  const [seen, setSeen] = useState(value);
  if (seen !== value) {
    setSeen(value);
    // An empty box may be answered with a default, which must neither land under the user's fingers nor hide a wrong date.
    if (!isFocused && seen !== '') setTyped(undefined);
  }
  const reading = typed === undefined ? undefined : readTypedDate(typed, rest.required);
  const fault = reading?.fault;
  const isWrong = reading?.fault !== undefined && !(reading.isPartial && isFocused && !wasSent);

  useLayoutEffect(() => {
    box.current?.setCustomValidity(fault ?? '');
    if (fault === undefined) return undefined;
    useUnfinished.setState((boxes) => boxes + 1);
    return () => useUnfinished.setState((boxes) => boxes - 1);
  }, [fault]);

  function type(text: string): void {
    const read = readTypedDate(text, rest.required);
    setSent(false);
    setTyped(read.fault === undefined && read.date !== '' ? undefined : text);
    if (read.fault === undefined) onChange(read.date);
  }
  return (
    <span className={classes('date-input', className)}>
      <input
        {...rest}
        ref={box}
        type="text"
        className="input"
        placeholder="mm/dd/yyyy"
        autoComplete="off"
        aria-invalid={isWrong}
        aria-describedby={fault && noteId}
        value={typed ?? value}
        onChange={(event) => type(event.target.value)}
        onInvalid={(event) => {
          // The note below stands in for the browser's bubble.
          event.preventDefault();
          event.currentTarget.focus();
          setTyped(typed ?? value);
          setSent(true);
        }}
        onMouseDown={(event) => {
          if (document.activeElement === event.currentTarget) return;
          // The first click selects the whole date, so that typing replaces it.
          event.preventDefault();
          event.currentTarget.focus();
        }}
        onFocus={(event) => {
          setFocused(true);
          event.target.select();
        }}
        onBlur={() => {
          setFocused(false);
          if (fault === undefined) setTyped(undefined);
        }}
      />
      {/* For the mouse alone: the keyboard has the box. */}
      <CalendarDays
        onClick={(event) => {
          event.preventDefault();
          if (!rest.disabled) calendar.current?.showPicker();
        }}
      />
      <input
        ref={calendar}
        type="date"
        aria-hidden
        tabIndex={-1}
        value={value}
        onChange={(event) => type(event.target.value)}
      />
      {fault && (
        <span id={noteId} className="small" role={isWrong ? 'alert' : undefined}>
          {fault}
        </span>
      )}
    </span>
  );
}
