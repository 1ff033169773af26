import type { ReactNode } from 'react';
import { Checkbox, Field, Input, Select } from '../inputs.tsx';
import { withOrWithout, type Correcting } from './review.ts';

const TYPED = ':typed';
/** What an invoice prints once, and each of its lines needs. */
const OUTSIDE = [
  { column: 'counterparty', title: 'Counterparty', example: 'As in your deals' },
  { column: 'month', title: 'Month', example: '2026-11' },
];

function OutsideValue({
  review,
  layout,
  correct,
  column,
  title,
  example,
}: Correcting & (typeof OUTSIDE)[number]): ReactNode {
  const said = layout.values.find((value) => value.column === column);
  const label = (said ?? review.values.find((value) => value.column === column))?.label;
  const say = (value: { label: string } | { text: string }): void =>
    correct({ values: [...layout.values.filter((other) => other !== said), { column, ...value }] });
  const printed = review.labelled.map((one) => ({ value: one.label, label: `${one.label}: ${one.text}` }));
  return (
    <div className="pdf-value">
      <Field label={title}>
        <Select
          options={[{ value: TYPED, label: column === 'month' ? 'Typed, for this file' : 'Typed' }, ...printed]}
          value={label ?? TYPED}
          onChange={(chosen) => say(chosen === TYPED ? { text: '' } : { label: chosen })}
        />
      </Field>
      {label === undefined && (
        <Input
          aria-label={`${title}, typed`}
          placeholder={example}
          value={said?.text ?? ''}
          onChange={(text) => say({ text })}
        />
      )}
    </div>
  );
}

/** What is said of the table as a whole, and of the party that prints it. */
export function LayoutForm(props: Correcting): ReactNode {
  const { review, layout, correct } = props;
  const { titles, tables, names, sumAt } = review;
  return (
    <div className="pdf-form">
      {OUTSIDE.filter(({ column }) => !names.some((name) => name.toLowerCase() === column)).map((outside) => (
        <OutsideValue key={outside.column} {...props} {...outside} />
      ))}
      <Field label="Column that adds up">
        <Select options={titles} value={titles[sumAt]} onChange={(sum) => correct({ sum })} />
      </Field>
      <fieldset className="field">
        <legend className="field-label">Reverse the sign of</legend>
        <div className="row">
          {review.numeric.map((title) => (
            <Checkbox
              key={title}
              label={title}
              checked={layout.reversed.includes(title)}
              onChange={(isOn) => correct({ reversed: withOrWithout(layout.reversed, title, isOn) })}
            />
          ))}
        </div>
      </fieldset>
      {tables.length > 1 && (
        <Field label="Table">
          <Select
            options={tables}
            value={review.heading}
            onChange={(heading) => correct({ heading, cuts: undefined })}
          />
        </Field>
      )}
      <Field label="Remember as the layout of" className="pdf-first">
        <Input
          placeholder="Nobody: this file only"
          value={layout.party}
          onChange={(party) => correct({ party, mark: layout.mark === layout.party ? party : layout.mark })}
        />
      </Field>
      {layout.party.trim() !== '' && (
        <Field label="Known by these words on page 1">
          <Input value={layout.mark} onChange={(mark) => correct({ mark })} />
        </Field>
      )}
    </div>
  );
}
