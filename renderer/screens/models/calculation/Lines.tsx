import type { ReactNode } from 'react';
import type { ModelLanguage } from '../../../../core/recon/trials/language.ts';
import { Card } from '../../../parts/layout.tsx';
import { Choice, TextBox } from '../boxes.tsx';
import { Flag, Ticks, WholeChoice } from '../choices.tsx';
import { FaultOf } from '../faults.tsx';
import { at, type Part } from '../part.ts';
import { namesOfType, type Calculation, type Fields } from '../shapes.ts';

const FILL_WORDS = new Map([
  ['day', 'The day'],
  ['month', "The month's first day"],
  ['hour', 'The hour ending'],
  ['hours', 'The count of its hours'],
  ['quantity', 'The quantity'],
  ['amount', 'The amount'],
  ['grain', 'Whether it is an hour, a day or a month'],
  ['gap', 'Why the amount is blank'],
]);
const ROUNDINGS = [
  { value: 'day', label: 'Each day' },
  { value: 'month', label: 'Each month' },
];
const INTERVALS = [
  { value: '4', label: '15 minutes' },
  { value: '2', label: '30 minutes' },
];

/** How the charges are added up, and what they put in the master's fields. */
export function Lines({
  calculation,
  master,
  fields,
  language,
}: {
  calculation: Part<Calculation>;
  master: string;
  fields: Fields;
  language: ModelLanguage;
}): ReactNode {
  const { keys, charges, round, intervalsPerHour } = calculation.value;
  const fills = at(calculation, 'fills');
  const output = at(calculation, 'output');
  const columns = at(output, 'columns');
  function setKeys(next: string[] = []): void {
    const kept = (own = {}): Record<string, string> =>
      Object.fromEntries(Object.entries<string>(own).filter(([key]) => next.includes(key)));
    calculation.set({
      ...calculation.value,
      keys: next,
      charges: charges.map((charge) => ({ ...charge, keys: kept(charge.keys) })),
    });
  }
  return (
    <>
      <Card title="Prices and rounding">
        <div className="boxes">
          <TextBox label="Prices of the ISO" placeholder="Any" part={at(calculation, 'iso')} />
          <WholeChoice
            label="An interval is"
            blank="5 minutes"
            options={INTERVALS}
            part={{
              ...at(calculation, 'intervalsPerHour'),
              value: intervalsPerHour === 12 ? undefined : intervalsPerHour,
            }}
          />
          <Choice
            label="Round to the cent"
            blank="Each hour"
            options={ROUNDINGS}
            part={{ ...at(calculation, 'round'), value: round === 'hour' ? undefined : round }}
          />
        </div>
        <Flag
          label="A line has every hour, at zero where there is nothing to charge"
          part={at(calculation, 'everyHour')}
        />
      </Card>
      <Card title={`The lines of ${master}`}>
        <Ticks
          label="One line for each"
          options={namesOfType(fields, 'code', 'text')}
          part={{ ...at(calculation, 'keys'), set: setKeys }}
        />
        <div className="boxes">
          {[...fields]
            .filter(([name]) => !keys.includes(name))
            .map(([name, { type }]) => (
              <Choice
                key={name}
                label={`${name} takes`}
                blank="Nothing"
                options={Object.entries(language.fills).flatMap(([value, fits]) =>
                  fits === type ? { value, label: FILL_WORDS.get(value) ?? value } : [],
                )}
                part={at(fills, name)}
              />
            ))}
        </div>
        <FaultOf part={fills} />
      </Card>
      <Card title="The file of expected charges">
        <Ticks
          label="Its columns, in the order ticked; with none, every field"
          options={[...fields.keys()]}
          part={{ ...columns, set: (next) => columns.set(next?.length ? next : undefined) }}
        />
        <div className="boxes">
          <Choice
            label="A row for"
            blank="What is rounded"
            options={[{ value: 'hour', label: 'Each hour' }, ...ROUNDINGS]}
            part={at(output, 'by')}
          />
        </div>
      </Card>
    </>
  );
}
