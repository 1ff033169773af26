import type { ReactNode } from 'react';
import type { HolidayJson } from '../../../../core/engine/calendars/schema.ts';
import { Input, Select } from '../../../parts/inputs.tsx';
import { Add, Choice, Remove, TextBox } from '../boxes.tsx';
import { WEEKDAYS, WholeChoice, wholesFrom } from '../choices.tsx';
import { FaultOf } from '../faults.tsx';
import { at, itemsOf, type Part } from '../part.ts';

type AnyHoliday = Partial<{ name: string; month: number; day: number; weekday: string; nth: number; date: string }>;

const MONTH_NAMES = new Intl.DateTimeFormat('en-US', { month: 'long', timeZone: 'UTC' });
const MONTHS = wholesFrom(1, 12).map((value) => ({
  value,
  label: MONTH_NAMES.format(Date.UTC(2000, Number(value) - 1)),
}));
const NTH = [
  ...['First', 'Second', 'Third', 'Fourth'].map((label, place) => ({ value: String(place + 1), label })),
  { value: '-1', label: 'Last' },
];
const KINDS = [
  { value: 'day', label: 'A date of each year' },
  { value: 'weekday', label: 'A weekday of a month' },
  { value: 'date', label: 'One date' },
] as const;

function Holiday({ holiday }: { holiday: Part<AnyHoliday> }): ReactNode {
  const { name, month = 1, date } = holiday.value;
  const kind = KINDS.find(({ value }) => value in holiday.value)?.value ?? 'date';
  const starts = { day: { month, day: 1 }, weekday: { month, weekday: 'Mon', nth: 1 }, date: { date: '' } };
  return (
    <div role="group" aria-label={name}>
      <div className="holiday-row">
        <TextBox bare label="Name" placeholder="Name" part={at(holiday, 'name')} />
        <Select
          aria-label="Falls on"
          value={kind}
          options={KINDS}
          onChange={(next) => holiday.set({ name, ...starts[next] })}
        />
        <div className="row tight">
          {kind === 'weekday' && (
            <>
              <WholeChoice bare label="Which" options={NTH} part={at(holiday, 'nth')} />
              <Choice bare label="Weekday" options={WEEKDAYS} part={at(holiday, 'weekday')} />
            </>
          )}
          {kind !== 'date' && <WholeChoice bare label="Month" options={MONTHS} part={at(holiday, 'month')} />}
          {kind === 'day' && <WholeChoice bare label="Day" options={wholesFrom(1, 31)} part={at(holiday, 'day')} />}
          {kind === 'date' && (
            <Input type="date" aria-label="Date" value={date ?? ''} onChange={at(holiday, 'date').set} />
          )}
        </div>
        <Remove what={name ?? 'the holiday'} part={holiday} />
      </div>
      <FaultOf part={holiday} />
    </div>
  );
}

export const Holidays = ({ list }: { list: Part<HolidayJson[]> }): ReactNode => (
  <div className="stack tight">
    {itemsOf(list).map((holiday, place) => (
      <Holiday key={place} holiday={{ ...holiday, set: (next) => holiday.set(next as HolidayJson | undefined) }} />
    ))}
    <div>
      <Add what="a holiday" onClick={() => list.set([...list.value, { name: 'Holiday', month: 1, day: 1 }])} />
    </div>
  </div>
);
