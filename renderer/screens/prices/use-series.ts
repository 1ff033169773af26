import type { OutputOf } from '../../../core/app/map.ts';
import type { Series } from '../../../core/prices/series.ts';
import { useQuery } from '../../parts/use-query.ts';

export type StoredSeries = OutputOf<'prices.series'>[number];

const likeness = (a: Series, b: Series | undefined): number =>
  (['component', 'market', 'minutes', 'iso'] as const).reduce((sum, key) => 2 * sum + Number(a[key] === b?.[key]), 0);

/** A node's series, and the one of them that is most like `wanted`, which may be another node's. */
export function useSeries(
  node: string | undefined,
  wanted: Series | undefined,
): { all: StoredSeries[]; chosen: StoredSeries | undefined; loading: boolean } {
  const { data: all = [], loading } = useQuery('prices.series', node ? { node } : undefined, { keep: true });
  const chosen = all.toSorted((a, b) => likeness(b.series, wanted) - likeness(a.series, wanted)).at(0);
  return { all, chosen, loading };
}
