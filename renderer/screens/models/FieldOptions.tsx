import type { ReactNode } from 'react';
import { Choice, ListBox, TextBox } from './boxes.tsx';
import { Flag } from './choices.tsx';
import { at, type Part } from './part.ts';
import { DATE_ORDERS, DECIMAL_MARKS, ENCODINGS } from '../../parts/models/reading-choices.ts';
import { namesOfType, takesOption, type Fields, type FieldSpec, type Layout } from './shapes.ts';

const INSTANTS = [
  { value: 'start', label: 'Instants that start the interval' },
  { value: 'end', label: 'Instants that end the interval' },
];

interface Props {
  field: Part<Partial<FieldSpec>>;
  type: FieldSpec['type'] | undefined;
  fields: Fields;
  mappings: string[];
}

/** The options that a field of this type can have, but for its column. */
export const FieldOptions = ({ field, type, fields, mappings }: Props): ReactNode => (
  <div className="boxes">
    {takesOption(type, 'mapping') && (
      <Choice label="Mapping" blank="None" options={mappings} part={at(field, 'mapping')} />
    )}
    {takesOption(type, 'factor') && (
      <TextBox label="Multiply by" placeholder="0.001 or -1" part={at(field, 'factor')} />
    )}
    {type === 'contract' && (
      <Choice
        label="Trade date, for Next Day and Bal Month"
        blank="No date"
        options={namesOfType(fields, 'date')}
        part={at(field, 'of')}
      />
    )}
    {takesOption(type, 'count') && (
      <>
        <Choice label="Hour of" blank="No date" options={namesOfType(fields, 'date')} part={at(field, 'of')} />
        <Choice
          label="Hours are"
          blank="Numbered from 1"
          options={[{ value: 'clock', label: 'Wall-clock labels' }]}
          part={{ ...at(field, 'count'), value: field.value.count === 'clock' ? 'clock' : undefined }}
        />
      </>
    )}
    {takesOption(type, 'instant') && (
      <Choice label="The column holds" blank={`Plain ${type}s`} options={INSTANTS} part={at(field, 'instant')} />
    )}
    {field.value.formula === undefined && <TextBox label="The same for every row" part={at(field, 'constant')} />}
    <ListBox label="Allowed values" placeholder="A | B" part={at(field, 'values')} />
    <TextBox label="Pattern" placeholder="^TRD-\d{8}$" part={at(field, 'pattern')} />
    {(field.value.instant ?? field.value.utc) && <Flag label="Instants are in UTC" part={at(field, 'utc')} />}
    <Flag label="Shown in the outputs" usual part={at(field, 'output')} />
  </div>
);

type Reading = Pick<Layout, 'dateOrder' | 'decimal' | 'encoding' | 'sheet' | 'records'>;

export function ReadingBoxes<Whole extends Reading>({ part }: { part: Part<Whole> }): ReactNode {
  const reading: Part<Reading> = { ...part, set: (next) => part.set(next as Whole) };
  return (
    <>
      <Choice label="Dates" blank="Auto" options={DATE_ORDERS} part={at(reading, 'dateOrder')} />
      <Choice label="Numbers" blank="Auto" options={DECIMAL_MARKS} part={at(reading, 'decimal')} />
      <Choice label="Encoding" blank="Auto" options={ENCODINGS} part={at(reading, 'encoding')} />
      <TextBox label="Sheet" placeholder="Auto" part={at(reading, 'sheet')} />
      <TextBox label="Records, in XML or JSON" placeholder="Auto" part={at(reading, 'records')} />
    </>
  );
}
