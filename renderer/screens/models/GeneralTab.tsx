import type { ReactNode } from 'react';
import type { ModelJson } from '../../../core/models/schema.ts';
import { Card } from '../../shared/layout.tsx';
import { Choice, TextBox } from './boxes.tsx';
import { at, type Part } from './part.ts';

const ZONES = ['UTC', ...Intl.supportedValuesOf('timeZone')];

export function GeneralTab({ model }: { model: Part<ModelJson> }): ReactNode {
  const alerts = at(model, 'alerts');
  const count = at(alerts, 'unmatchedExternalCritical');
  const setCount = (text = ''): void => void (/^\d{0,9}$/.test(text) && count.set(text ? Number(text) : undefined));
  return (
    <>
      <Card title="The model">
        <div className="stack">
          <TextBox label="What it is for" part={at(model, 'description')} />
          <div className="boxes">
            <Choice
              label="Our side, the master"
              options={Object.keys(model.value.sources)}
              part={at(model, 'master')}
            />
            <Choice
              label="Time zone of days and hours"
              blank="US Eastern"
              options={ZONES}
              part={at(model, 'timezone')}
            />
          </div>
        </div>
      </Card>
      <Card title="Alerts">
        <div className="stack">
          <div className="boxes">
            <TextBox label="Warn above a break rate of" placeholder="0.01" part={at(alerts, 'breakRateWarn')} />
            <TextBox label="Critical above a break rate of" placeholder="0.05" part={at(alerts, 'breakRateCritical')} />
            <TextBox
              label="Warn above an exception rate of"
              placeholder="0.05"
              part={at(alerts, 'exceptionRateWarn')}
            />
            <TextBox label="Critical above unmatched of theirs" placeholder="10" part={{ ...count, set: setCount }} />
          </div>
          <p className="muted small">Rates are shares: 0.05 is 5%.</p>
        </div>
      </Card>
    </>
  );
}
