import type { CellPosition, ColDef, GridOptions, ICellRendererParams, TabToNextCellParams } from 'ag-grid-community';
import { GRID_OPTIONS } from '../../../parts/grid/options.ts';
import type { TableRow } from '../shapes.ts';
import type { GridCell } from './use-table-edits.ts';

const REMOVE = 'remove';

/** A row with its place in the table. The last, which has no cells, is for adding one. */
export interface GridLine {
  place: number;
  cells?: TableRow;
}

export interface GridEditing {
  /** The cell that the model's check refuses, or with no column the row. */
  wrong: { row: number; column?: string } | undefined;
  /** With no start, the cells are new rows. */
  onCells: (text: string, isPaste: boolean, start?: GridCell) => void;
  onRemove: (row: number) => void;
}

function removeButton(
  { data }: ICellRendererParams<GridLine>,
  onRemove: GridEditing['onRemove'],
): HTMLElement | string {
  if (!data?.cells) return '';
  const button = Object.assign(document.createElement('button'), {
    className: 'link',
    textContent: 'Remove',
    tabIndex: -1,
  });
  button.ariaLabel = `Remove row ${data.place + 1}`;
  button.addEventListener('click', () => onRemove(data.place));
  return button;
}

export function columnsOf(columns: readonly string[], latest: () => GridEditing): ColDef<GridLine>[] {
  const editable = columns.map((column, place): ColDef<GridLine> => ({
    colId: String(place),
    headerName: column,
    editable: true,
    flex: 1,
    minWidth: 100,
    type: column === 'value' ? 'rightAligned' : undefined,
    valueGetter: ({ data }) => (data?.cells && Object.hasOwn(data.cells, column) ? String(data.cells[column]) : ''),
    cellClassRules: {
      'cell-wrong': ({ data }) => data?.place === latest().wrong?.row && (latest().wrong?.column ?? column) === column,
    },
  }));
  return [
    {
      colId: 'row',
      headerName: 'Row',
      width: 64,
      cellClass: 'muted',
      valueGetter: ({ data }) => (data?.cells ? data.place + 1 : 'New'),
    },
    ...editable,
    {
      colId: REMOVE,
      headerName: 'Actions',
      width: 80,
      valueGetter: ({ data }) => data?.cells !== undefined,
      cellRenderer: (cell: ICellRendererParams<GridLine>) => removeButton(cell, (row) => latest().onRemove(row)),
    },
  ];
}

/** Tab goes across as in a spreadsheet, and on to the next row while cells are being typed. Otherwise it leaves the grid. */
function nextCell({
  nextCellPosition: next,
  backwards,
  editing,
  api,
}: TabToNextCellParams<GridLine>): CellPosition | false {
  if (!next || next.column.isCellEditable(api.getDisplayedRowAtIndex(next.rowIndex) ?? api.getRenderedNodes()[0]))
    return next ?? false;
  const column = api.getColumn('0');
  const rowIndex = next.rowIndex + 1;
  return editing && !backwards && column && rowIndex < api.getDisplayedRowCount()
    ? { ...next, rowIndex, column }
    : false;
}

export const optionsOf = (latest: () => GridEditing): GridOptions<GridLine> => ({
  theme: GRID_OPTIONS.theme,
  rowHeight: GRID_OPTIONS.rowHeight,
  headerHeight: GRID_OPTIONS.headerHeight,
  defaultColDef: { sortable: false, cellDataType: false, suppressMovable: true, resizable: false },
  animateRows: false,
  rowData: [],
  suppressOverlays: GRID_OPTIONS.suppressOverlays,
  getRowId: ({ data }) => String(data.place),
  readOnlyEdit: true,
  stopEditingWhenCellsLoseFocus: true,
  enterNavigatesVerticallyAfterEdit: true,
  tabToNextCell: nextCell,
  tabToNextHeader: () => false,
  onCellKeyDown(cell) {
    const isPress = cell.event instanceof KeyboardEvent && ['Enter', ' ', 'Delete'].includes(cell.event.key);
    if (isPress && 'column' in cell && cell.column.getColId() === REMOVE && cell.data?.cells)
      latest().onRemove(cell.data.place);
  },
  onCellEditRequest: ({ data, column, newValue }) =>
    latest().onCells(String(newValue ?? ''), false, { row: data.place, column: Number(column.getColId()) }),
});
