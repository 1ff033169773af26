import type { GridApi } from 'ag-grid-community';
import { useRef, useState } from 'react';
import type { Page } from '../../../core/present/views/view.ts';
import type { Row } from './types.ts';

interface Place<P extends Page> {
  /** The current row's place in the view, which is known before the row itself has come. */
  position?: number;
  row?: Row<P>;
}

export interface Cursor<P extends Page> extends Place<P> {
  /** Marks the row at a place as current. */
  place(position: number): void;
  /** Makes a row current, or none, and brings the focus along if it is in a cell. */
  reset(row: Row<P> | undefined): void;
  /** Moves by so many rows, scrolls there and takes the focus. */
  move(rows: number): void;
  /** Asks the grid, whose report of a move may come after the next key. */
  focusedRow(): Row<P> | undefined;
  /** To be called when rows have come. */
  refresh(): void;
}

const isInCell = (): boolean => Boolean(document.activeElement?.closest('.ag-cell'));

export function useCursor<P extends Page>(
  api: GridApi<Row<P>> | undefined,
  keyColumn: string | undefined,
  isAuto: boolean,
): Cursor<P> {
  const [cursor, setCursor] = useState<Place<P>>({});
  const latest = useRef(cursor);
  const rowAt = (position: number): Row<P> | undefined =>
    api?.getDisplayedRowAtIndex(position)?.data ??
    (position === latest.current.position ? latest.current.row : undefined);
  const within = (position: number): number | undefined => {
    const count = api?.getDisplayedRowCount() ?? 0;
    return count === 0 ? undefined : Math.max(0, Math.min(position, count - 1));
  };

  function set(position: number | undefined, row: Row<P> | undefined): void {
    if (position !== latest.current.position || row !== latest.current.row)
      setCursor((latest.current = { position, row }));
  }

  function focusedPosition(): number | undefined {
    const cell = api?.getFocusedCell();
    return cell && !cell.rowPinned && isInCell() ? cell.rowIndex : latest.current.position;
  }

  /** Keys go by the focused cell, so it must never stay behind on a row that no longer looks current. */
  function carry(position: number | undefined, row: Row<P> | undefined): void {
    set(position, row);
    const cell = api?.getFocusedCell();
    if (!cell || cell.rowIndex === position) return;
    if (position !== undefined && isInCell()) api?.setFocusedCell(position, cell.column);
    else api?.clearFocusedCell();
  }

  function move(rows: number): void {
    const from = focusedPosition();
    const position = within(from === undefined ? 0 : from + rows);
    const column = api?.getFocusedCell()?.column ?? api?.getAllDisplayedColumns()[0];
    if (position === undefined || !column) return;
    api?.ensureIndexVisible(position);
    api?.setFocusedCell(position, column);
    set(position, rowAt(position));
  }

  /** Follows the row if it has moved. If it has gone, as when it was accepted, the next one takes its place. */
  function refresh(): void {
    const old = latest.current;
    if (old.position === undefined && !isAuto) return;
    const loaded: Row<P>[] = [];
    api?.forEachNode(({ data }) => data && loaded.push(data));
    const same = keyColumn && loaded.find((row) => row.get(keyColumn) === old.row?.get(keyColumn));
    const position = same ? same.position : within(old.position ?? 0);
    (position === old.position ? set : carry)(position, position === undefined ? undefined : rowAt(position));
  }

  return {
    ...cursor,
    place: (position) => set(position, rowAt(position)),
    reset: (row) => carry(row?.position, row),
    move,
    refresh,
    focusedRow: () => rowAt(focusedPosition() ?? -1),
  };
}
