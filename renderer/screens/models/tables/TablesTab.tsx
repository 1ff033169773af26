import { lazy, Suspense, type ReactNode } from 'react';
import type { ModelJson } from '../../../../core/engine/models/schema.ts';
import { Chip } from '../../../parts/Badge.tsx';
import { updateParams } from '../../../parts/navigation.ts';
import { Loading } from '../../../parts/states.tsx';
import { AddNamed } from '../boxes.tsx';
import { at, entriesOf, type Part } from '../part.ts';
import type { ModelTable } from '../shapes.ts';

const TableCard = lazy(() => import('./TableCard.tsx'));

const choose = (table: string): void => updateParams({ table });

export function TablesTab({ model, chosen }: { model: Part<ModelJson>; chosen: string | undefined }): ReactNode {
  const all = at(model, 'tables');
  const tables = entriesOf<ModelTable>(all);
  const [name, table] = tables.find(([own]) => own === chosen) ?? tables.at(0) ?? [];
  function add(added: string): void {
    at(all, added).set({ rows: [] });
    choose(added);
  }
  return (
    <>
      <div className="row wrap">
        {tables.map(([own]) => (
          <Chip key={own} label={own} selected={own === name} onClick={() => choose(own)} />
        ))}
        {tables.length === 0 && (
          <p className="muted">A table holds rates or factors, by key and date, for a formula to look up.</p>
        )}
        <AddNamed what="a table" taken={tables.map(([own]) => own)} onName={add} />
      </div>
      <Suspense fallback={<Loading />}>{name && table && <TableCard key={name} name={name} table={table} />}</Suspense>
    </>
  );
}
