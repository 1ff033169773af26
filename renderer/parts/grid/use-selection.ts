import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { Page, View } from '../../../core/present/views/view.ts';
import { attempt } from '../toast.ts';
import { withKeysHeld } from '../type-ahead.ts';
import { fetchRows } from './copy.ts';
import type { FetchPage, Row, Selection } from './types.ts';

export interface Selecting {
  /** Undefined while nothing is selected. */
  selection: Selection | undefined;
  has(row: Row): boolean;
  /** With `extend`, selects everything from the row last toggled to this one. */
  toggle(row: Row, extend?: boolean): void;
  selectAll(): void;
  clear(): void;
}

type Chosen = 'all' | { rows: ReadonlyMap<string, Row>; anchor: number } | undefined;

interface Rows {
  view: View;
  source: unknown;
  /** The answer to this view, once it has come. */
  page: Page | undefined;
  fetchPage: FetchPage;
  keyColumn: string;
}

/** A selection goes by the rows' keys, so it outlives a reload or a sort. It ends with the filter that it was made in. */
export function useSelection({ view, source, page, fetchPage, keyColumn }: Rows): Selecting {
  const scope = JSON.stringify([source, view.filters, view.search]);
  const [state, setState] = useState<{ scope?: string; chosen?: Chosen }>({});
  if (state.chosen && (state.scope !== scope || page?.shown === 0)) setState({});
  const { chosen } = state;
  // Until a view is answered, "all that match" would mean rows that nobody has seen.
  const setChosen = (next: Chosen): void => setState({ scope, chosen: page && next });
  const shown = page?.shown ?? 0;
  const selection = useMemo((): Selection | undefined => {
    if (!chosen || shown === 0) return undefined;
    if (chosen === 'all') return { kind: 'all', view, count: shown };
    return { kind: 'rows', rows: [...chosen.rows.values()], count: chosen.rows.size };
  }, [chosen, shown, view]);
  const keyed = (rows: Iterable<Row>): Map<string, Row> =>
    new Map([...rows].sort((a, b) => a.position - b.position).map((row) => [row.get(keyColumn), row]));

  /** Reads the chosen rows afresh. Those that have left the view no longer look selected, and so are not. */
  const reread = useEffectEvent(async () => {
    if (typeof chosen !== 'object') return;
    const filters = [...view.filters, { column: keyColumn, test: 'is' as const, values: [...chosen.rows.keys()] }];
    const fresh = keyed(await withKeysHeld(() => fetchRows(fetchPage, { ...view, filters }, 0, chosen.rows.size)));
    setState((now) => {
      if (typeof now.chosen !== 'object' || now.scope !== scope) return now;
      const staying = [...now.chosen.rows].flatMap(([key, row]): [string, Row][] => {
        const same = chosen.rows.has(key) ? fresh.get(key) : row;
        return same ? [[key, { ...same, position: row.position }]] : [];
      });
      return staying.length > 0 ? { scope, chosen: { ...now.chosen, rows: new Map(staying) } } : {};
    });
  });
  useEffect(() => void (page && attempt(reread)), [page]);

  async function toggle(row: Row, extend: boolean): Promise<void> {
    const range = (start: number, count: number): Promise<Row[]> =>
      withKeysHeld(() => fetchRows(fetchPage, view, start, count));
    const rows = keyed(chosen === 'all' ? await range(0, shown) : (chosen?.rows.values() ?? []));
    let added = [row];
    if (extend && typeof chosen === 'object')
      added = await range(Math.min(chosen.anchor, row.position), Math.abs(chosen.anchor - row.position) + 1);
    else if (rows.delete(row.get(keyColumn))) added = [];
    const all = keyed([...rows.values(), ...added]);
    setChosen(all.size > 0 ? { rows: all, anchor: row.position } : undefined);
  }

  return {
    selection,
    has: (row) => chosen === 'all' || (chosen?.rows.has(row.get(keyColumn)) ?? false),
    toggle: (row, extend = false) => void attempt(() => toggle(row, extend)),
    selectAll: () => setChosen('all'),
    clear: () => setChosen(undefined),
  };
}
