import { useEffect, useEffectEvent } from 'react';
import { quoted, type Problem } from '../../../core/base/problem.ts';
import type { View } from '../../../core/present/views/view.ts';
import { attempt, toast } from '../toast.ts';
import { WHOLE_VIEW, type FetchPage } from './types.ts';

/** A saved view may name a field that the model has since lost. The rest of the view still applies, and the user is told. */
export function useKnownColumns(
  problem: Problem | undefined,
  fetchPage: FetchPage,
  view: View,
  setView: (view: View) => void,
): void {
  const mend = useEffectEvent(async () => {
    const { columns } = await fetchPage(WHOLE_VIEW, 0, 0);
    const isKnown = ({ column }: { column: string }): boolean => columns.some(({ id }) => id === column);
    const lost = [...view.filters, ...view.sort].filter((part) => !isKnown(part));
    if (lost.length === 0) return;
    setView({ ...view, filters: view.filters.filter(isKnown), sort: view.sort.filter(isKnown) });
    const fields = new Set(lost.map(({ column }) => quoted(column.slice(column.indexOf('.') + 1))));
    toast(`This table has no ${[...fields].join(' or ')}`, {
      tone: 'warning',
      detail: 'The view is shown without that filter or sort.',
    });
  });
  useEffect(() => void (problem?.code === 'view.column' && attempt(mend)), [problem]);
}
