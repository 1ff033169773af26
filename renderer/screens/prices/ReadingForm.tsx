import type { ReactNode } from 'react';
import type { InputOf } from '../../../core/app/map.ts';
import { useDraft } from '../../parts/drafts.ts';
import { Field, Select } from '../../parts/inputs.tsx';

type Reading = Pick<InputOf<'prices.import'>, 'market' | 'component' | 'hours' | 'timezone'> &
  Pick<InputOf<'prices.cleanse'>, 'ties'> &
  NonNullable<InputOf<'prices.import'>['options']> & { names?: 'ids' };

type Choice = Exclude<keyof Reading, 'sheet'>;

/** For each choice: its label; what leaving it alone means; the other values. */
const CHOICES: Record<Choice, [label: string, unset: string, values: Record<string, string>]> = {
  market: ['Market', 'As the file says', { da: 'Day-ahead', rt: 'Real-time' }],
  names: ['Node names', 'As in the file', { ids: 'With their ids' }],
  component: ['A scrape holds', 'Total prices', { energy: 'Energy', congestion: 'Congestion', loss: 'Losses' }],
  ties: ['Equally new values that differ', 'Leave blank, as a conflict', { last: 'Take the later row' }],
  hours: [
    'Clock-change days',
    'In order, with a warning',
    { ordinal: 'In order: 1 to 23 or 25', clock: 'By the clock: 3 empty, repeat in 25' },
  ],
  timezone: [
    "A scrape's time zone",
    'Eastern',
    {
      'Etc/GMT+5': 'Eastern Standard all year',
      'America/Chicago': 'Central',
      'America/Denver': 'Mountain',
      'America/Los_Angeles': 'Pacific',
    },
  ],
  dateOrder: ['Dates such as 6/1/2026', 'As the file proves', { mdy: 'Month first', dmy: 'Day first' }],
  decimal: ['Decimal mark', 'As the file proves', { '.': 'Point', ',': 'Comma' }],
  encoding: ['Encoding', 'UTF-8', { 'windows-1252': 'Windows-1252', 'utf-16le': 'UTF-16' }],
};

interface Form {
  form: ReactNode;
  reading: Reading;
  /** The part of the input that `cleanse` and `import` share. */
  shared: Pick<InputOf<'prices.import'>, 'hours' | 'timezone' | 'options'>;
}

/** What a file cannot say about itself. `own` are the choices that only one tab has. */
export function useReadingForm(name: string, own: readonly Choice[]): Form {
  const [reading, setReading] = useDraft<Reading>(`prices:${name}:reading`, {});
  const { hours, timezone, dateOrder, decimal, encoding } = reading;
  const fields = [...own, ...(['hours', 'timezone', 'dateOrder', 'decimal', 'encoding'] as const)].map((choice) => {
    const [label, unset, values] = CHOICES[choice];
    return (
      <Field key={choice} label={label}>
        <Select<string>
          value={reading[choice] ?? ''}
          options={Object.entries({ '': unset, ...values }).map(([value, text]) => ({ value, label: text }))}
          onChange={(value) => setReading({ ...reading, [choice]: value || undefined })}
        />
      </Field>
    );
  });
  const changed = Object.values(reading).filter(Boolean).length;
  const form = (
    <details className="price-reading">
      <summary>How to read the files{changed > 0 && ` (${changed} set)`}</summary>
      <div className="columns">{fields}</div>
    </details>
  );
  return { form, reading, shared: { hours, timezone, options: { dateOrder, decimal, encoding } } };
}
