import type { ReactNode } from 'react';
import type { PaymentTerms } from '../../../../core/engine/calculation/netting.ts';
import { Button } from '../../../parts/Button.tsx';
import { Card } from '../../../parts/layout.tsx';
import { AddNamed, Choice, Remove, TextBox } from '../boxes.tsx';
import { WholeChoice, wholesFrom } from '../choices.tsx';
import { FaultOf } from '../faults.tsx';
import { Pairs } from '../Pairs.tsx';
import { at, entriesOf, type Part } from '../part.ts';
import { namesOfType, type Calculation, type Fields } from '../shapes.ts';

const MONTHS_AFTER = wholesFrom(0, 12).map((value) => ({
  value,
  label: ['The month of delivery', 'The next month'].at(Number(value)) ?? `${value} months later`,
}));
const OTHERWISE = [
  { value: 'next', label: 'The next business day' },
  { value: 'previous', label: 'The business day before' },
  { value: 'same', label: 'That day all the same' },
];

/** `blanks` say what holds where nothing is chosen. */
const Terms = ({ part, blanks }: { part: Part<PaymentTerms | undefined>; blanks: string[] }): ReactNode => (
  <div className="boxes">
    <WholeChoice label="Due on day" blank={blanks[0]} options={wholesFrom(1, 31)} part={at(part, 'day')} />
    <WholeChoice label="Of" blank={blanks[1]} options={MONTHS_AFTER} part={at(part, 'monthsAfter')} />
    <Choice label="If banks are closed" blank={blanks[2]} options={OTHERWISE} part={at(part, 'otherwise')} />
  </div>
);

interface Props {
  calculation: Part<Calculation>;
  fieldsOf: (source: string) => Fields;
  invoice: Fields;
}

/** One figure for each counterparty and month: when it is due, and what its statement shows. */
export function Netting({ calculation, fieldsOf, invoice }: Props): ReactNode {
  const { keys, inputs } = calculation.value;
  const part = at(calculation, 'netting');
  if (!part.value) {
    const first = { input: Object.keys(inputs).at(0) ?? '', side: keys.at(-1) ?? '' };
    return (
      <Card title="Nothing is netted">
        <p className="muted">
          Netting adds deals up to one figure for each counterparty and month, with a due date and a statement. A copy
          of the model checkout is the quickest start.
        </p>
        <div>
          <Button onClick={() => part.set(first)}>Net by counterparty</Button>
        </div>
      </Card>
    );
  }
  const deal = fieldsOf(part.value.input);
  const [texts, termsFor] = [namesOfType(deal, 'code', 'text'), at(part, 'termsFor')];
  const addParty = (name: string): void => at(termsFor, name).set({});
  return (
    <>
      <Card
        title="Payment terms"
        actions={<AddNamed what="a counterparty's terms" taken={Object.keys(termsFor.value ?? {})} onName={addParty} />}
      >
        <Terms part={at(part, 'terms')} blanks={['Usual: 20', 'Usual: the next month', 'Usual: the next day open']} />
        {entriesOf(termsFor).map(([name, own]) => (
          <div key={name} className="stack tight" role="group" aria-label={name}>
            <div className="row">
              <strong>{name}</strong>
              <Remove what={`the terms of ${name}`} part={own} />
            </div>
            <Terms part={at(termsFor, name)} blanks={Array<string>(3).fill('As for the others')} />
          </div>
        ))}
      </Card>
      <Card title="The netting statement">
        <div className="boxes">
          <TextBox label="The desk's name" part={at(part, 'from')} />
        </div>
        <Pairs part={at(part, 'shows')} titles={['Column title', "The deal's field"]} />
      </Card>
      <Card title="The deals" actions={<Remove what="the netting" part={part} />}>
        <div className="boxes">
          <Choice label="Are the rows of" options={Object.keys(inputs)} part={at(part, 'input')} />
          <Choice label="Says BUY or SELL" options={keys} part={at(part, 'side')} />
          <Choice label="Its unit" blank="None" options={texts} part={at(part, 'unit')} />
          <Choice label="Its index's market" blank="None" options={texts} part={at(part, 'market')} />
          <Choice label="Its adder" blank="None" options={namesOfType(deal, 'decimal')} part={at(part, 'adder')} />
          <Choice
            label="The invoice's price"
            blank="None"
            options={namesOfType(invoice, 'decimal')}
            part={at(part, 'statedPrice')}
          />
        </div>
        <FaultOf part={part} />
      </Card>
    </>
  );
}
