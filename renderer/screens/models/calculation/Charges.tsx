import type { ReactNode } from 'react';
import { Card } from '../../../parts/layout.tsx';
import { AddNamed, Choice, Remove, TextBox } from '../boxes.tsx';
import { FaultOf } from '../faults.tsx';
import { FormulaBox } from '../formula/FormulaBox.tsx';
import { at, itemsOf, needed, type Part } from '../part.ts';
import type { Calculation } from '../shapes.ts';
import { focusLast } from './focus-last.ts';

function Charge({
  charge,
  calculation,
}: {
  charge: Part<Calculation['charges'][number]>;
  calculation: Calculation;
}): ReactNode {
  const { name, determinant } = charge.value;
  const parts = new Map(Object.entries(calculation.determinants)).get(determinant) ?? [];
  const sources = parts.map(({ input }) => input);
  return (
    <div className="stack tight model-item" role="group" aria-label={name}>
      <div className="charge-row">
        <TextBox label="Name" part={at(charge, 'name')} />
        {calculation.keys.map((key) => (
          <FormulaBox
            key={key}
            label={key}
            placeholder="The row's own"
            site={{ kind: 'row', sources }}
            part={at(at(charge, 'keys'), key)}
          />
        ))}
        <Choice
          label="Quantity: the determinant"
          options={Object.keys(calculation.determinants)}
          part={at(charge, 'determinant')}
        />
        <Remove what={`the charge ${name}`} part={charge} />
      </div>
      <FormulaBox label="Price" site={{ kind: 'hour', sources, determinant }} part={needed(at(charge, 'price'))} />
      <FaultOf part={charge} />
    </div>
  );
}

export function Charges({ calculation }: { calculation: Part<Calculation> }): ReactNode {
  const list = at(calculation, 'charges');
  const { charges, determinants } = calculation.value;
  function add(name: string): void {
    list.set([...charges, { name, determinant: Object.keys(determinants).at(0) ?? '', price: '' }]);
    focusLast('.cm-content');
  }
  return (
    <Card
      title="Each charge is a determinant times a price"
      actions={<AddNamed what="a charge" taken={charges.map(({ name }) => name)} onName={add} />}
    >
      {itemsOf(list).map((charge, place) => (
        <Charge key={place} charge={charge} calculation={calculation.value} />
      ))}
      <FaultOf part={list} />
    </Card>
  );
}
