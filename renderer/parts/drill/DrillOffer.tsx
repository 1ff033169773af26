import { ListTree } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Button } from '../Button.tsx';
import { useCommand } from '../hotkeys.ts';
import { useQuery } from '../use-query.ts';
import type { Drilled } from './types.ts';

/** The charts are loaded only for someone who drills. */
const Drill = lazy(async () => ({ default: (await import('./Drill.tsx')).Drill }));

interface RowOf {
  of: Drilled;
  row: number;
}

export function DrillOfRow({ of, row, onClose }: RowOf & { onClose(): void }): ReactNode {
  const place = useQuery('drill.place', { of, row }, { once: true }).data;
  return <Suspense>{place && <Drill of={of} place={place} onClose={onClose} />}</Suspense>;
}

/** Opens the drill of a row. Nothing, for a row that was not calculated. */
export function DrillOffer({ of, row }: RowOf): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const place = useQuery('drill.place', { of, row }, { keep: true }).data;
  const title = 'Show the calculation';
  useCommand({ title, icon: ListTree, keys: 'q', run: () => setOpen(true) }, Boolean(place));
  if (!place) return null;
  return (
    <div className="row">
      <Button icon={ListTree} keys="q" onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && <DrillOfRow of={of} row={row} onClose={() => setOpen(false)} />}
    </div>
  );
}
