import type { ReactNode } from 'react';
import { Card } from '../../../parts/layout.tsx';
import { Add, AddNamed, Choice, MoveUp, Remove } from '../boxes.tsx';
import { Flag } from '../choices.tsx';
import { FaultOf } from '../faults.tsx';
import { FormulaBox } from '../formula/FormulaBox.tsx';
import { at, entriesOf, itemsOf, needed, type Part } from '../part.ts';
import type { Calculation } from '../shapes.ts';
import { focusLast } from './focus-last.ts';

type Parts = Calculation['determinants'][string];

function PartsOf({ name, parts, inputs }: { name: string; parts: Part<Parts>; inputs: string[] }): ReactNode {
  return itemsOf(parts).map((part, place) => {
    const sources = [part.value.input];
    return (
      <div key={place} className="stack tight model-item" role="group" aria-label={`Part ${place + 1} of ${name}`}>
        <div className="part-row">
          <Choice label="Rows of" options={inputs} part={at(part, 'input')} />
          <FormulaBox
            label="Where"
            placeholder="Every row"
            site={{ kind: 'row', sources, isTest: true }}
            part={at(part, 'where')}
          />
          {parts.value.length > 1 ? <Remove what={`part ${place + 1} of ${name}`} part={part} /> : <span />}
          <FormulaBox label="At the node" placeholder="None" site={{ kind: 'row', sources }} part={at(part, 'node')} />
          <FormulaBox
            label="Quantity in each hour"
            site={{ kind: 'hour', sources, determinant: name, part: place }}
            part={needed(at(part, 'quantity'))}
          />
        </div>
        <Flag label="Price a whole hour interval by interval" part={at(part, 'byInterval')} />
        <FaultOf part={part} />
      </div>
    );
  });
}

export function Determinants({ calculation }: { calculation: Part<Calculation> }): ReactNode {
  const all = at(calculation, 'determinants');
  const inputs = Object.keys(calculation.value.inputs);
  const inOrder = {
    value: Object.entries(calculation.value.determinants),
    set: (next: [string, Parts][]) => all.set(Object.fromEntries(next)),
  };
  const newPart = { input: inputs.at(0) ?? '', quantity: '' };
  function add(name: string): void {
    at(all, name).set([newPart]);
    focusLast('select');
  }
  return (
    <>
      <div className="row">
        <p className="muted grow">
          A determinant is a quantity for each hour: the sum of its parts. It can name those above it.
        </p>
        <AddNamed what="a determinant" taken={inOrder.value.map(([name]) => name)} onName={add} />
      </div>
      {entriesOf<Parts>(all).map(([name, parts], place) => (
        <Card
          key={name}
          title={name}
          actions={
            <>
              <Add what="a part" onClick={() => parts.set([...parts.value, newPart])} />
              <MoveUp what={name} list={inOrder} place={place} />
              <Remove what={`the determinant ${name}`} part={parts} />
            </>
          }
        >
          <PartsOf {...{ name, parts, inputs }} />
          <FaultOf part={parts} />
        </Card>
      ))}
    </>
  );
}
