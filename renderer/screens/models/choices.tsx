import type { ReactNode } from 'react';
import { Checkbox, type Option } from '../../parts/inputs.tsx';
import { Choice } from './boxes.tsx';
import { FaultOf } from './faults.tsx';
import type { Part } from './part.ts';

export const TIME_ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];

export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

export const wholesFrom = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, step) => String(first + step));

/** A choice among whole numbers. */
export function WholeChoice<Whole extends number>(props: {
  label: string;
  bare?: boolean;
  blank?: string;
  options: readonly Option<string>[];
  part: Part<Whole | undefined>;
}): ReactNode {
  const set = (text?: string): void => props.part.set(text === undefined ? undefined : (Number(text) as Whole));
  return <Choice {...props} part={{ ...props.part, set }} />;
}

/** A yes or no, which is left out of the model while it is the usual one. */
export function Flag(props: { label: string; usual?: boolean; part: Part<boolean | undefined> }): ReactNode {
  const { label, usual = false, part } = props;
  return (
    <div>
      <Checkbox
        label={label}
        checked={part.value ?? usual}
        onChange={(is) => part.set(is === usual ? undefined : is)}
      />
      <FaultOf part={part} />
    </div>
  );
}

/** Any of some names, in the order in which they are ticked. */
export function Ticks<Name extends string>(props: {
  label: string;
  options: readonly Option<Name>[];
  part: Part<Name[] | undefined>;
}): ReactNode {
  const { label, options, part } = props;
  const ticked = part.value ?? [];
  const labels = new Map(
    options.map((option): [Name, string] =>
      typeof option === 'string' ? [option, option] : [option.value, option.label],
    ),
  );
  return (
    <div className="field" role="group" aria-label={label}>
      <span className="field-label">{label}</span>
      <div className="row wrap">
        {[...new Set([...labels.keys(), ...ticked])].map((name) => (
          <Checkbox
            key={name}
            label={labels.get(name) ?? name}
            checked={ticked.includes(name)}
            onChange={(isIn) => part.set(isIn ? [...ticked, name] : ticked.filter((own) => own !== name))}
          />
        ))}
      </div>
      <FaultOf part={part} />
    </div>
  );
}
