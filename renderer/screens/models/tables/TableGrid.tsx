import { ClientSideRowModelModule, createGrid, TextEditorModule, type GridApi } from 'ag-grid-community';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { hasOverlay } from '../../../parts/hotkeys.ts';
import { columnsOf, optionsOf, type GridEditing, type GridLine } from './grid-options.ts';

interface Props extends GridEditing {
  label: string;
  columns: string[];
  lines: GridLine[];
  /** Counts the requests to go to the wrong cell. */
  visits: number;
}

/** The grid is not drawn by React, whose cell editors come a moment late and so lose a fast typist's first key. */
export function TableGrid(props: Props): ReactNode {
  const { label, columns, lines, wrong, visits, onCells } = props;
  const parent = useRef<HTMLDivElement>(null);
  const grid = useRef<GridApi<GridLine>>(undefined);
  const latest = useEffectEvent(() => props);

  const paste = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData('text') ?? '';
    const focused = document.activeElement;
    const isInGrid = parent.current?.contains(focused);
    if (hasOverlay() || text.trim() === '' || (focused?.matches('input') && !(isInGrid && /[\t\n]/.test(text)))) return;
    event.preventDefault();
    grid.current?.stopEditing(true);
    const at = isInGrid ? grid.current?.getFocusedCell() : undefined;
    onCells(text, true, at ? { row: lines[at.rowIndex].place, column: Number(at.column.getColId()) || 0 } : undefined);
  });
  useEffect(() => {
    const modules = [ClientSideRowModelModule, TextEditorModule];
    const api = parent.current
      ? createGrid(
          parent.current,
          optionsOf(() => latest()),
          { modules },
        )
      : undefined;
    const listener = (event: ClipboardEvent): void => paste(event);
    grid.current = api;
    document.addEventListener('paste', listener);
    return () => {
      document.removeEventListener('paste', listener);
      api?.destroy();
    };
  }, []);

  const names = JSON.stringify(columns);
  useEffect(
    () =>
      grid.current?.setGridOption(
        'columnDefs',
        columnsOf(latest().columns, () => latest()),
      ),
    [names],
  );
  useEffect(() => grid.current?.setGridOption('rowData', lines), [lines]);
  useEffect(() => grid.current?.refreshCells(), [wrong?.row, wrong?.column]);

  const visit = useEffectEvent(() => {
    const index = lines.findIndex(({ place }) => place === wrong?.row);
    if (index < 0) return;
    grid.current?.ensureIndexVisible(index, 'middle');
    grid.current?.setFocusedCell(index, String(Math.max(0, columns.indexOf(wrong?.column ?? ''))));
  });
  useEffect(() => (visits > 0 ? visit() : undefined), [visits]);

  return (
    <div className="table-grid" role="group" aria-label={label}>
      <div ref={parent} />
    </div>
  );
}
