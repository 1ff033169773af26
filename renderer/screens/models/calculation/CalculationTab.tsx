import type { ReactNode } from 'react';
import type { ModelJson } from '../../../../core/engine/models/schema.ts';
import type { ModelLanguage } from '../../../../core/recon/trials/language.ts';
import { Chip } from '../../../parts/Badge.tsx';
import { Button } from '../../../parts/Button.tsx';
import { Card } from '../../../parts/layout.tsx';
import { updateParams } from '../../../parts/navigation.ts';
import { FaultOf } from '../faults.tsx';
import { at, type Part } from '../part.ts';
import type { Section } from '../places.ts';
import { namesOfType, type Calculation, type Fields } from '../shapes.ts';
import { Charges } from './Charges.tsx';
import { Determinants } from './Determinants.tsx';
import { Inputs } from './Inputs.tsx';
import { Lines } from './Lines.tsx';
import { Netting } from './Netting.tsx';

const SECTIONS = {
  charges: 'Charges',
  determinants: 'Determinants',
  inputs: 'Inputs',
  lines: 'Lines and rounding',
  netting: 'Netting',
};

const choose = (section: Section): void => updateParams({ section });

function firstCalculation(fields: Fields): Calculation {
  const fills = [
    [namesOfType(fields, 'date').at(0), 'day'],
    [namesOfType(fields, 'hour').at(0), 'hour'],
    [fields.has('amount') ? 'amount' : undefined, 'amount'],
  ];
  return {
    keys: namesOfType(fields, 'code').slice(0, 1),
    fills: Object.fromEntries(fills.filter(([field]) => field)),
    inputs: {},
    determinants: {},
    charges: [],
  };
}

interface Props {
  model: Part<ModelJson>;
  fieldsOf: (source: string) => Fields;
  language: ModelLanguage;
  chosen: Section | undefined;
}

export function CalculationTab({ model, fieldsOf, language, chosen = 'charges' }: Props): ReactNode {
  const { master, sources, matchers } = model.value;
  const part = at(model, 'calculation');
  function begin(): void {
    part.set(firstCalculation(fieldsOf(master)));
    choose('inputs');
  }
  if (!part.value) {
    return (
      <Card title={`${master} is read from files`}>
        <p className="muted">
          It can be calculated instead: the rows of other sources are spread over their hours, and each charge is a
          quantity times a price. For an ISO's bill, a copy of the model pjm is the quickest start.
        </p>
        <div>
          <Button onClick={begin}>Calculate {master}</Button>
        </div>
      </Card>
    );
  }
  const calculation = { ...part, value: part.value };
  const free = Object.keys(sources).filter(
    (name) => name !== master && !matchers.some(({ source }) => source === name),
  );
  return (
    <>
      <div className="row wrap">
        {Object.entries(SECTIONS).map(([id, label]) => (
          <Chip key={id} label={label} selected={id === chosen} onClick={() => choose(id as Section)} />
        ))}
      </div>
      <FaultOf part={part} />
      {chosen === 'charges' && <Charges calculation={calculation} />}
      {chosen === 'determinants' && <Determinants calculation={calculation} />}
      {chosen === 'inputs' && <Inputs calculation={calculation} sources={free} fieldsOf={fieldsOf} />}
      {chosen === 'netting' && (
        <Netting calculation={calculation} fieldsOf={fieldsOf} invoice={fieldsOf(matchers.at(0)?.source ?? '')} />
      )}
      {chosen === 'lines' && (
        <>
          <Lines language={language} calculation={calculation} master={master} fields={fieldsOf(master)} />
          <div>
            <Button onClick={() => part.set(undefined)}>Remove the calculation, and read {master} from files</Button>
          </div>
        </>
      )}
    </>
  );
}
