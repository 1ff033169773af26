import type { ReactNode } from 'react';
import type { ModelJson } from '../../../core/engine/models/schema.ts';
import { Card } from '../../parts/layout.tsx';
import { AddNamed, Remove } from './boxes.tsx';
import { Pairs } from './Pairs.tsx';
import { at, entriesOf, type Part } from './part.ts';
import { Rename } from './Rename.tsx';

export function MappingsTab({ model }: { model: Part<ModelJson> }): ReactNode {
  const all = at(model, 'mappings');
  const mappings = entriesOf(all);
  return (
    <>
      <div className="row">
        <p className="muted grow">
          A mapping turns other spellings into yours, ignoring case. Two columns pasted from Excel add many at once.
        </p>
        <AddNamed what="a mapping" taken={mappings.map(([name]) => name)} onName={(name) => at(all, name).set({})} />
      </div>
      {mappings.map(([name, mapping]) => (
        <Card
          key={name}
          title={name}
          actions={
            <>
              <Rename what={{ kind: 'mapping' }} name={name} />
              <Remove what={`the mapping ${name}`} part={mapping} />
            </>
          }
        >
          <Pairs part={at(all, name)} titles={['Spelling', 'Meaning']} />
        </Card>
      ))}
    </>
  );
}
