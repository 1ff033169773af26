import type { OutputOf } from '../../../core/app/map.ts';
import { useQuery } from '../../parts/use-query.ts';

export type LastRun = OutputOf<'runs.list'>[number];

/** The run that a draft is tried on: its model's last or, while a copy has none, the original's. */
export function useLastRun(model: string, original: string | undefined): LastRun | undefined {
  const own = useQuery('runs.list', { model }).data;
  const borrowed = useQuery('runs.list', own?.length === 0 && original ? { model: original } : undefined).data;
  return (borrowed ?? own)?.toSorted((a, b) => Number(a.whatIf) - Number(b.whatIf) || b.run - a.run).at(0);
}
