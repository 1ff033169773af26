import type { GridApi } from 'ag-grid-community';
import { useState } from 'react';
import type { Page } from '../../../core/views/view.ts';
import type { Row } from './types.ts';

export interface Cursor<P extends Page> {
  /** The current row's place in the view, which is known before the row itself has come. */
  position: number | undefined;
  row: Row<P> | undefined;
  /** Marks a row as current, or none. */
  place(position: number | undefined): void;
  /** Moves by so many rows, scrolls there and takes the focus. */
  move(rows: number): void;
  /** Asks the grid, whose report of a move may come after the next key. */
  focusedRow(): Row<P> | undefined;
  /** To be called when rows have come. */
  refresh(): void;
}

export function useCursor<P extends Page>(api: GridApi<Row<P>> | undefined, keyColumn: string | undefined): Cursor<P> {
  const [cursor, setCursor] = useState<{ position?: number; row?: Row<P> }>({});
  const rowAt = (position: number): Row<P> | undefined => api?.getDisplayedRowAtIndex(position)?.data;
  const within = (position: number): number | undefined => {
    const count = api?.getDisplayedRowCount() ?? 0;
    return count === 0 ? undefined : Math.max(0, Math.min(position, count - 1));
  };

  function place(position: number | undefined): void {
    const row = position === undefined ? undefined : rowAt(position);
    setCursor((old) => (old.position === position && old.row === row ? old : { position, row }));
  }

  function focusedPosition(): number | undefined {
    const cell = api?.getFocusedCell();
    return cell && !cell.rowPinned && document.activeElement?.closest('.ag-cell') ? cell.rowIndex : cursor.position;
  }

  function move(rows: number): void {
    const from = focusedPosition();
    const position = within(from === undefined ? 0 : from + rows);
    const column = api?.getFocusedCell()?.column ?? api?.getAllDisplayedColumns()[0];
    if (position === undefined || !column) return;
    api?.ensureIndexVisible(position);
    api?.setFocusedCell(position, column);
    place(position);
  }

  /** Follows the row if it has moved. If it has gone, as when it was accepted, the next one takes its place. */
  function refresh(): void {
    const loaded: Row<P>[] = [];
    api?.forEachNode(({ data }) => data && loaded.push(data));
    setCursor((old) => {
      if (old.position === undefined) return old;
      const same = keyColumn && loaded.find((row) => row.get(keyColumn) === old.row?.get(keyColumn));
      const position = same ? same.position : within(old.position);
      const row = loaded.find((candidate) => candidate.position === position);
      return position === old.position && row === old.row ? old : { position, row };
    });
  }

  return {
    position: cursor.position,
    row: cursor.row,
    place,
    move,
    refresh,
    focusedRow: () => rowAt(focusedPosition() ?? -1),
  };
}
