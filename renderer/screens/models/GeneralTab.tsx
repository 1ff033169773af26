import { useState, type ReactNode } from 'react';
import type { ModelJson } from '../../../core/engine/models/schema.ts';
import { Checkbox } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { Choice, TextBox } from './boxes.tsx';
import { TIME_ZONES } from './choices.tsx';
import { FaultOf } from './faults.tsx';
import { at, type Part } from './part.ts';

const shifted = (text: string, factor: number): string => String(Number((Number(text) * factor).toPrecision(12)));

/** A share, typed as a percentage. What is no percentage goes on as typed, for the model's check to name. */
function RateBox(props: { label: string; usual: string; part: Part<string | number | undefined> }): ReactNode {
  const { label, usual, part } = props;
  const [typed, setTyped] = useState(part.value === undefined ? '' : `${shifted(String(part.value), 100)}%`);
  function set(text = ''): void {
    const percent = /^\s*(\d+\.?\d*)\s*%?\s*$/.exec(text)?.[1];
    setTyped(text);
    part.set(percent === undefined ? text || undefined : shifted(percent, 0.01));
  }
  return <TextBox label={label} placeholder={usual} part={{ ...part, value: typed, set }} />;
}

export function GeneralTab({ model }: { model: Part<ModelJson> }): ReactNode {
  const money = at(model, 'money');
  const alerts = at(model, 'alerts');
  const count = at(alerts, 'unmatchedExternalCritical');
  const setCount = (text = ''): void => void (/^\d{0,9}$/.test(text) && count.set(text ? Number(text) : undefined));
  return (
    <>
      <Card title="The model">
        <div className="stack">
          <TextBox label="What it is for" part={at(model, 'description')} />
          <div className="boxes wide">
            <Choice
              label="Our side, the master"
              options={Object.keys(model.value.sources)}
              part={at(model, 'master')}
            />
            <Choice
              label="Time zone of days and hours"
              blank="US Eastern"
              options={TIME_ZONES}
              part={at(model, 'timezone')}
            />
            <Choice
              label="A contract's winter"
              blank="October to March"
              options={[{ value: 'us-gas', label: 'November to March (US gas)' }]}
              part={{ ...at(model, 'seasons'), value: model.value.seasons === 'us-gas' ? 'us-gas' : undefined }}
            />
          </div>
          <Checkbox
            label="Its figures are money"
            checked={money.value ?? true}
            onChange={(isMoney) => money.set(isMoney ? undefined : false)}
          />
          <FaultOf part={money} />
        </div>
      </Card>
      <Card title="Alerts">
        <div className="stack">
          <div className="boxes wide">
            <RateBox label="Warn above a break rate of" usual="1%" part={at(alerts, 'breakRateWarn')} />
            <RateBox label="Critical above a break rate of" usual="5%" part={at(alerts, 'breakRateCritical')} />
            <RateBox label="Warn above an exception rate of" usual="5%" part={at(alerts, 'exceptionRateWarn')} />
            <TextBox label="Critical above unmatched of theirs" placeholder="10" part={{ ...count, set: setCount }} />
            <TextBox label="Warn of one result above, in dollars" placeholder="10000" part={at(alerts, 'impactWarn')} />
          </div>
          <p className="muted small">Rates are percentages.</p>
        </div>
      </Card>
    </>
  );
}
