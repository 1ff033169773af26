import type { ReactNode } from 'react';
import { Select } from '../../parts/inputs.tsx';
import { useQuery } from '../../parts/use-query.ts';

/** One of the GL periods that have postings, or none for all of them. */
export function PeriodSelect(props: { value: string | undefined; onChange(period?: string): void }): ReactNode {
  const periods = useQuery('ledger.periods', {}).data?.gl.toReversed() ?? [];
  return (
    <Select
      aria-label="GL period"
      value={props.value ?? ''}
      options={[{ value: '', label: 'Every period' }, ...periods.map(({ period }) => period)]}
      onChange={(period) => props.onChange(period || undefined)}
    />
  );
}
