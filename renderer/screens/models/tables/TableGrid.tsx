import {
  ClientSideRowModelModule,
  TextEditorModule,
  type CellKeyDownEvent,
  type ColDef,
  type GridApi,
  type ICellRendererParams,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { X } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { IconButton } from '../../../parts/Button.tsx';
import { GRID_OPTIONS } from '../../../parts/grid/options.ts';
import { hasOverlay } from '../../../parts/hotkeys.ts';
import type { TableRow } from '../shapes.ts';
import type { GridCell } from './use-table-edits.ts';

const MODULES = [ClientSideRowModelModule, TextEditorModule];
const REMOVE = 'remove';

/** A row with its place in the table. The last, which has no cells, is for adding one. */
export interface GridLine {
  place: number;
  cells?: TableRow;
}

interface Props {
  label: string;
  columns: string[];
  lines: GridLine[];
  /** The cell that the model's check refuses, or with no column the row. */
  wrong: { row: number; column?: string } | undefined;
  /** Counts the requests to go to that cell. */
  visits: number;
  /** With no start, the cells are new rows. */
  onCells: (text: string, isPaste: boolean, start?: GridCell) => void;
  onRemove: (row: number) => void;
}

const RemoveCell = ({ data, onRemove }: ICellRendererParams<GridLine> & Pick<Props, 'onRemove'>): ReactNode =>
  data?.cells && (
    <IconButton
      compact
      icon={X}
      tabIndex={-1}
      label={`Remove row ${data.place + 1}`}
      onClick={() => onRemove(data.place)}
    />
  );

export default function TableGrid({ label, columns, lines, wrong, visits, onCells, onRemove }: Props): ReactNode {
  const [api, setApi] = useState<GridApi<GridLine>>();
  // The grid keeps its columns, and with them its focus, only while their definitions stay the same.
  const [latest] = useState({ wrong, onRemove });
  useEffect(() => void Object.assign(latest, { wrong, onRemove }));
  useEffect(() => api?.refreshCells(), [api, wrong?.row, wrong?.column]);

  const names = JSON.stringify(columns);
  const columnDefs = useMemo((): ColDef<GridLine>[] => {
    const editable = (JSON.parse(names) as string[]).map((column, place): ColDef<GridLine> => ({
      colId: String(place),
      headerName: column,
      editable: true,
      flex: 1,
      minWidth: 100,
      type: column === 'value' ? 'rightAligned' : undefined,
      valueGetter: ({ data }) => (data?.cells && Object.hasOwn(data.cells, column) ? String(data.cells[column]) : ''),
      cellClassRules: {
        'cell-wrong': ({ data }) => data?.place === latest.wrong?.row && (latest.wrong?.column ?? column) === column,
      },
    }));
    return [
      {
        headerName: 'Row',
        width: 64,
        cellClass: 'muted',
        valueGetter: ({ data }) => (data?.cells ? data.place + 1 : 'New'),
      },
      ...editable,
      {
        colId: REMOVE,
        headerName: 'Remove',
        width: 72,
        cellRenderer: RemoveCell,
        valueGetter: ({ data }) => data?.cells !== undefined,
        cellRendererParams: { onRemove: (row: number) => latest.onRemove(row) },
      },
    ];
  }, [names, latest]);

  const visit = useEffectEvent(() => {
    const index = lines.findIndex(({ place }) => place === wrong?.row);
    if (index < 0) return;
    api?.ensureIndexVisible(index, 'middle');
    api?.setFocusedCell(index, String(Math.max(0, columns.indexOf(wrong?.column ?? ''))));
  });
  useEffect(() => (visits > 0 ? visit() : undefined), [visits]);

  const paste = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData('text') ?? '';
    const focused = document.activeElement;
    const isInGrid = Boolean(focused?.closest('.table-grid'));
    if (hasOverlay() || (focused?.matches('input') && !(isInGrid && /[\t\n]/.test(text)))) return;
    if (text.trim() === '') return;
    event.preventDefault();
    api?.stopEditing(true);
    const at = isInGrid ? api?.getFocusedCell() : undefined;
    const column = Number(at?.column.getColId());
    onCells(
      text,
      true,
      at ? { row: lines[at.rowIndex].place, column: column < columns.length ? column : 0 } : undefined,
    );
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent): void => paste(event);
    document.addEventListener('paste', listener);
    return () => document.removeEventListener('paste', listener);
  }, []);

  function onKey({ event, column, data }: CellKeyDownEvent<GridLine>): void {
    const isPress = event instanceof KeyboardEvent && ['Enter', ' ', 'Delete'].includes(event.key);
    if (isPress && column.getColId() === REMOVE && data?.cells) onRemove(data.place);
  }

  return (
    <div className="table-grid" role="group" aria-label={label}>
      <AgGridReact<GridLine>
        modules={MODULES}
        theme={GRID_OPTIONS.theme}
        rowHeight={GRID_OPTIONS.rowHeight}
        headerHeight={GRID_OPTIONS.headerHeight}
        defaultColDef={{ sortable: false, cellDataType: false, suppressMovable: true, resizable: false }}
        animateRows={false}
        columnDefs={columnDefs}
        rowData={lines}
        getRowId={({ data }) => String(data.place)}
        readOnlyEdit
        stopEditingWhenCellsLoseFocus
        enterNavigatesVerticallyAfterEdit
        // Tab goes across as in a spreadsheet, and on to the next row's first cell; past the new row it leaves.
        tabToNextCell={({ nextCellPosition: next, backwards }) => {
          if (!next || next.column.getColId() !== REMOVE || backwards) return next ?? false;
          const first = api?.getColumn('0');
          return first && next.rowIndex + 1 < lines.length
            ? { ...next, rowIndex: next.rowIndex + 1, column: first }
            : false;
        }}
        tabToNextHeader={() => false}
        onGridReady={(event) => setApi(event.api)}
        onCellKeyDown={(event) => 'column' in event && onKey(event)}
        onCellEditRequest={({ data, column, newValue }) =>
          onCells(String(newValue ?? ''), false, { row: data.place, column: Number(column.getColId()) })
        }
      />
    </div>
  );
}
