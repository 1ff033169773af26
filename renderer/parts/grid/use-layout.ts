import type { Column } from 'ag-grid-community';
import type { GridColumn } from '../../../core/present/views/view.ts';
import { usePreference } from '../drafts.ts';
import type { ColumnLook, ShownColumn } from './types.ts';

/** What the user did to a grid's columns. Pairs, because a column's id may be any text. */
interface Saved {
  hidden: [id: string, hidden: boolean][];
  widths: [id: string, width: number][];
  order: string[];
}

const UNTOUCHED: Saved = { hidden: [], widths: [], order: [] };

export interface Layout {
  /** In the user's order, hidden ones included. */
  columns: ShownColumn[];
  setHidden(id: string, hidden: boolean): void;
  saveWidths(resized: readonly Column[]): void;
  saveOrder(all: readonly Column[]): void;
  reset(): void;
}

export function useLayout(
  gridId: string,
  given: readonly GridColumn[],
  look: ((column: GridColumn) => ColumnLook | undefined) | undefined,
): Layout {
  const [saved, save] = usePreference(`grid.${gridId}`, UNTOUCHED);
  const hidden = new Map(saved.hidden);
  const widths = new Map(saved.widths);
  const looked = given
    .map((column): ShownColumn => {
      const own = look?.(column);
      return {
        ...column,
        ...own,
        title: own?.title ?? column.title,
        hidden: hidden.get(column.id) ?? own?.hidden ?? false,
        ...(widths.has(column.id) && { width: widths.get(column.id), grow: false }),
      };
    })
    .filter((column) => !column.omit);
  // Columns that the user has ordered trade places among themselves, and any new ones stay where they were given.
  const ordered = saved.order.flatMap((id) => looked.filter((column) => column.id === id));
  return {
    columns: looked.map((column) => (saved.order.includes(column.id) && ordered.shift()) || column),
    setHidden: (id, isHidden) => save({ ...saved, hidden: [...hidden.set(id, isHidden)] }),
    saveWidths(resized) {
      for (const column of resized) widths.set(column.getColId(), column.getActualWidth());
      save({ ...saved, widths: [...widths] });
    },
    saveOrder: (all) => save({ ...saved, order: all.map((column) => column.getColId()) }),
    reset: () => save(UNTOUCHED),
  };
}
