import { useMemo, useState } from 'react';
import type { Page, View } from '../../../core/views/view.ts';
import { attempt } from '../toast.ts';
import type { Row, Selection } from './types.ts';

export interface Selecting {
  /** Undefined while nothing is selected. */
  selection: Selection | undefined;
  has(row: Row): boolean;
  /** With `extend`, selects everything from the row last toggled to this one. */
  toggle(row: Row, extend?: boolean): void;
  selectAll(): void;
  clear(): void;
}

type Chosen = { all: View; count: number } | { rows: ReadonlyMap<number, Row>; anchor: number } | undefined;

export function useSelection(
  view: View,
  page: Page | undefined,
  fetchRange: (start: number, count: number) => Promise<Row[]>,
): Selecting {
  // A selection belongs to the answer that it was made in: after a reload, the same places may hold other rows.
  const [state, setState] = useState<{ page?: Page; chosen?: Chosen }>({});
  const chosen = state.page === page ? state.chosen : undefined;
  const setChosen = (next: Chosen): void => setState({ page, chosen: page && next });
  const shown = page?.shown ?? 0;
  const selection = useMemo((): Selection | undefined => {
    if (!chosen) return undefined;
    if ('all' in chosen) return { kind: 'all', view: chosen.all, count: chosen.count };
    const rows = [...chosen.rows.values()].sort((a, b) => a.position - b.position);
    return { kind: 'rows', rows, count: rows.length };
  }, [chosen]);

  async function toggle(row: Row, extend: boolean): Promise<void> {
    const isAll = chosen !== undefined && 'all' in chosen;
    const before = isAll ? await fetchRange(0, shown) : (chosen?.rows.values() ?? []);
    const rows = new Map([...before].map((each) => [each.position, each]));
    if (extend && chosen && !isAll) {
      const start = Math.min(chosen.anchor, row.position);
      const range = await fetchRange(start, Math.abs(chosen.anchor - row.position) + 1);
      for (const each of range) rows.set(each.position, each);
    } else if (!rows.delete(row.position)) {
      rows.set(row.position, row);
    }
    setChosen(rows.size > 0 ? { rows, anchor: row.position } : undefined);
  }

  return {
    selection,
    has: (row) => chosen !== undefined && ('all' in chosen || chosen.rows.has(row.position)),
    toggle: (row, extend = false) => void attempt(() => toggle(row, extend)),
    selectAll: () => setChosen(shown > 0 ? { all: view, count: shown } : undefined),
    clear: () => setChosen(undefined),
  };
}
