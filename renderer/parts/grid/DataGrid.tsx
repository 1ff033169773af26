import type { GridApi } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { SearchX } from 'lucide-react';
import {
  useLayoutEffect,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
} from 'react';
import type { GridColumn, Page, View } from '../../../core/present/views/view.ts';
import { Button } from '../Button.tsx';
import { isKey, useHotkey } from '../hotkeys.ts';
import { Empty, Loading, ProblemNote } from '../states.tsx';
import { attempt } from '../toast.ts';
import { holdKeysUntilDrawn } from '../type-ahead.ts';
import { Footer, Toolbar, type Narrowing } from './bars.tsx';
import { cycleSort } from './cells.tsx';
import { SELECT_COLUMN, useColumnDefs } from './column-defs.ts';
import { GridContext } from './context.ts';
import { copyCell, copyRows, fetchRows } from './copy.ts';
import { GRID_OPTIONS } from './options.ts';
import { rowsOf, WHOLE_VIEW, type ColumnLook, type FetchPage, type Row, type Selection } from './types.ts';
import { useCursor } from './use-cursor.ts';
import { useKnownColumns } from './use-known-columns.ts';
import { useLayout } from './use-layout.ts';
import { usePages } from './use-pages.ts';
import { useSelection } from './use-selection.ts';
import './grid.css';

export interface DataGridHandle {
  /** Moves the current row by so many, and gives it the focus. */
  move(rows: number): void;
  /** The current row, even if `onCursor` has not yet told of the last key. */
  current(): Row | undefined;
  clearSelection(): void;
}

export interface DataGridProps<P extends Page> {
  /** The name under which its columns are remembered. */
  id: string;
  label: string;
  fetchPage: FetchPage<P>;
  /** Plain data for whatever else `fetchPage` depends on, such as a run's number. The rows reload when it changes. */
  source?: unknown;
  /** Give both to hold the view in the screen. With `view` alone, it is the view to begin with. */
  view?: View;
  onViewChange?(view: View): void;
  look?(column: GridColumn): ColumnLook<P> | undefined;
  /** The first page of each answer, for counts and totals shown elsewhere. */
  onPage?(page: P): void;
  /** The current row, also when its cells have changed. */
  onCursor?(row: Row<P> | undefined): void;
  /** Makes the first row of each view current, and the first that comes into an empty one. */
  autoCursor?: boolean;
  /** A column that names a row, so that the cursor and the selection follow it when the rows change. */
  keyColumn?: string;
  /** On Enter or a double click. */
  onOpen?(row: Row<P>): void;
  /** Adds check boxes. The selection lasts until the filter changes, less the rows that leave the view. */
  onSelection?(selection: Selection<P> | undefined): void;
  /** Adds XLSX and CSV to the export menu. `columns` are the ids in view, in the user's order. */
  onExport?(format: 'xlsx' | 'csv', view: View, columns: string[]): unknown;
  /** Slots: the toolbar's left, the toolbar's right, the footer's right, and in place of an unfiltered table with no rows. */
  toolbar?: ReactNode;
  actions?: ReactNode;
  footer?: ReactNode;
  empty?: ReactNode;
  /** A filter that the screen adds to the view, for the footer to name. */
  narrowedBy?: Narrowing;
  /** False for a screen's second grid, which then takes keys only while it has the focus. */
  hotkeys?: boolean;
  ref?: Ref<DataGridHandle>;
}

function showCutText({ target }: MouseEvent): void {
  if (!(target instanceof HTMLElement && target.matches('.ag-cell'))) return;
  target.title = target.scrollWidth > target.clientWidth ? target.textContent : '';
}

/** A table of any length, of which the window holds only the rows near the eye. It fills its flex parent. */
export function DataGrid<P extends Page>({ ref, hotkeys = true, ...given }: DataGridProps<P>): ReactNode {
  const props = given as DataGridProps<Page>;
  const element = useId();
  const [api, setApi] = useState<GridApi<Row>>();
  const [ownView, setOwnView] = useState(props.view ?? WHOLE_VIEW);
  const view = props.onViewChange ? (props.view ?? WHOLE_VIEW) : ownView;
  const setView = props.onViewChange ?? setOwnView;

  const cursor = useCursor(api, props.keyColumn, props.autoCursor ?? false);
  const { page, problem, loading } = usePages(api, props.fetchPage, view, props.source, (first, isNewView) => {
    if (isNewView) cursor.reset(props.autoCursor ? rowsOf(first, 0).at(0) : undefined);
    props.onPage?.(first);
  });
  useKnownColumns(problem, props.fetchPage, view, setView);
  const selecting = useSelection({
    view,
    source: props.source,
    page: loading || problem ? undefined : page,
    fetchPage: props.fetchPage,
    keyColumn: props.keyColumn ?? 'id',
  });
  const { selection } = selecting;
  const layout = useLayout(props.id, page?.columns ?? [], props.look);
  const visible = layout.columns.filter(({ hidden }) => !hidden);
  const isSelectable = props.onSelection !== undefined;
  const { defs, totals } = useColumnDefs(layout.columns, page, isSelectable);

  const reportCursor = useEffectEvent((row: Row | undefined) => props.onCursor?.(row));
  const reportSelection = useEffectEvent((chosen: Selection | undefined) => props.onSelection?.(chosen));
  const isAwaited = cursor.position !== undefined && cursor.row === undefined;
  // Before the paint, so that the very next key acts on what looks current or selected.
  useLayoutEffect(() => void (isAwaited || reportCursor(cursor.row)), [cursor.row, isAwaited]);
  useLayoutEffect(() => void reportSelection(selection), [selection]);

  const { move } = cursor;
  useImperativeHandle(ref, () => ({
    move,
    current: cursor.focusedRow,
    clearSelection: selecting.clear,
  }));
  useHotkey(['j', 'ArrowDown'], () => move(1), hotkeys);
  useHotkey(['k', 'ArrowUp'], () => move(-1), hotkeys);

  const focusedColumn = (): string | undefined => api?.getFocusedCell()?.column.getColId();
  const copy = async (): Promise<void> =>
    copyRows(
      visible,
      selection?.kind === 'rows' ? selection.rows : await fetchRows(props.fetchPage, view, 0, page?.shown ?? 0),
    );

  function toggleCurrent(extend: boolean): void {
    const row = cursor.focusedRow();
    if (row) selecting.toggle(row, extend);
  }
  // What looks selected takes these keys, wherever the focus is.
  useHotkey('x', () => toggleCurrent(false), hotkeys && isSelectable);
  useHotkey('shift+x', () => toggleCurrent(true), hotkeys && isSelectable);
  useHotkey('mod+a', selecting.selectAll, hotkeys && isSelectable);
  useHotkey('Escape', selecting.clear, hotkeys && selection !== undefined);
  useHotkey(
    'mod+c',
    () => (String(getSelection()) ? document.execCommand('copy') : attempt(copy)),
    hotkeys && selection !== undefined,
  );

  function onKey({ nativeEvent: event, target, currentTarget }: KeyboardEvent): void {
    // React also passes on keys from a header's popover, which lies elsewhere in the page.
    if (!(target instanceof Element && currentTarget.contains(target))) return;
    const header = target.closest('.ag-header-cell')?.getAttribute('col-id');
    const row = cursor.focusedRow();
    const column = visible.find(({ id }) => id === focusedColumn());
    if (header && event.key === 'Enter') {
      if (header !== SELECT_COLUMN) setView(cycleSort(view, header, event.shiftKey));
    } else if (isKey(event, 'j') || isKey(event, 'k')) move(isKey(event, 'j') ? 1 : -1);
    else if (isKey(event, 'Enter') && row && props.onOpen) props.onOpen(row);
    else if (/^[x ]$/i.test(event.key) && !event.ctrlKey && row && isSelectable) selecting.toggle(row, event.shiftKey);
    else if (isKey(event, 'mod+a') && isSelectable) selecting.selectAll();
    else if (isKey(event, 'Escape') && selection) selecting.clear();
    else if (isKey(event, 'mod+c') && selection) void attempt(copy);
    else if (isKey(event, 'mod+c') && row && column) void attempt(() => copyCell(column, row));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const { onExport } = props;
  const isFiltered = view.filters.length > 0 || view.search !== '';
  const showAll = <Button onClick={() => setView({ ...view, filters: [], search: '' })}>Clear the filter</Button>;
  return (
    <GridContext value={{ columns: layout.columns, view, setView, selecting }}>
      <section className="data-grid" aria-label={props.label} id={element}>
        <Toolbar
          {...{ layout, hotkeys, focusedColumn, copy }}
          actions={props.actions}
          focusRows={() => move(0)}
          exportAs={
            onExport &&
            ((format) =>
              onExport(
                format,
                view,
                visible.map(({ id }) => id),
              ))
          }
        >
          {props.toolbar}
        </Toolbar>
        <ProblemNote problem={problem} actions={isFiltered && showAll} />
        <style>{`#${CSS.escape(element)} .ag-row[row-index="${cursor.position}"] { --current: 1 }`}</style>
        <div
          className="grid-body"
          data-stale={problem && ''}
          onKeyDownCapture={onKey}
          // The grid tells of a clicked row a moment later, and the next key is meant for that row.
          onPointerDownCapture={holdKeysUntilDrawn}
          onMouseOver={showCutText}
        >
          <AgGridReact<Row>
            gridOptions={GRID_OPTIONS}
            columnDefs={defs}
            pinnedBottomRowData={totals}
            onGridReady={(event) => setApi(event.api)}
            onModelUpdated={cursor.refresh}
            onCellFocused={({ rowIndex, rowPinned }) => rowIndex !== null && !rowPinned && cursor.place(rowIndex)}
            onRowDoubleClicked={({ data, rowPinned }) => data && !rowPinned && props.onOpen?.(data)}
            onColumnResized={({ finished, source, columns }) =>
              finished && source === 'uiColumnResized' && layout.saveWidths(columns ?? [])
            }
            onColumnMoved={(event) =>
              event.finished && event.source === 'uiColumnMoved' && layout.saveOrder(event.api.getAllGridColumns())
            }
          />
          {!problem && !page?.shown && (
            <div className="grid-overlay">
              {!page && <Loading />}
              {page && isFiltered && <Empty icon={SearchX} title="No row matches the filter" actions={showAll} />}
              {page && !isFiltered && (props.empty ?? <Empty title="No rows" />)}
            </div>
          )}
        </div>
        <Footer page={page} loading={loading} narrowedBy={props.narrowedBy}>
          {props.footer}
        </Footer>
      </section>
    </GridContext>
  );
}
