import type { ReactNode } from 'react';
import type { ModelBundle } from '../../../core/engine/models/schema.ts';
import { TextArea } from '../../parts/inputs.tsx';
import { Card } from '../../parts/layout.tsx';
import { AddNamed, Remove } from './boxes.tsx';
import { at, itemsOf, type Part } from './part.ts';

const EXAMPLE = `registerReconciliationFunction({
  name: 'half_cent',
  category: 'rule',
  required: true,
  function: (rule, { exact }) => new Decimal(exact.master[0]).minus(exact.matcher[0]).abs().lte('0.005'),
});
`;

export function ScriptsTab({ bundle }: { bundle: Part<ModelBundle> }): ReactNode {
  const { model, scripts } = bundle.value;
  const set = (next: ModelBundle['scripts']): void =>
    bundle.set({ model: { ...model, scripts: next.map(({ name }) => name) }, scripts: next });
  return (
    <>
      <div className="row">
        <p className="muted grow">
          Functions that a script registers appear in the lists of rules, filters and post-rules. Scripts run in a
          sandbox, with no files, network or clock.
        </p>
        <AddNamed
          what="a script"
          taken={scripts.map(({ name }) => name)}
          onName={(name) => set([...scripts, { name, text: scripts.length === 0 ? EXAMPLE : '' }])}
        />
      </div>
      {itemsOf({ value: scripts, set }).map((script) => {
        const { name, text } = script.value;
        return (
          <Card key={name} title={name} actions={<Remove what={name} part={script} />}>
            <TextArea
              className="mono script"
              aria-label={name}
              spellCheck={false}
              value={text}
              onChange={at(script, 'text').set}
            />
          </Card>
        );
      })}
    </>
  );
}
