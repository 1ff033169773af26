import type { CustomCellRendererProps, CustomHeaderProps } from 'ag-grid-react';
import { ArrowDown, ArrowUp, ListFilter } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { View } from '../../../core/present/views/view.ts';
import { classes } from '../classes.ts';
import { Popover } from '../Menu.tsx';
import { useGrid } from './context.ts';
import { FilterForm } from './FilterForm.tsx';
import type { Row } from './types.ts';
import { fullTitle, isNumeric } from './wording.ts';

/** Ascending, then descending, then unsorted. With `add`, after the sorts that there are. */
export function cycleSort(view: View, column: string, add: boolean): View {
  const current = view.sort.find((key) => key.column === column);
  const next = current?.descending ? [] : [{ ...current, column, descending: current !== undefined }];
  if (!add) return { ...view, sort: next };
  return {
    ...view,
    sort: current ? view.sort.flatMap((key) => (key === current ? next : key)) : [...view.sort, ...next],
  };
}

export function Header({ column: gridColumn }: CustomHeaderProps): ReactNode {
  const { columns, view, setView } = useGrid();
  const [isOpen, setOpen] = useState(false);
  const column = columns.find(({ id }) => id === gridColumn.getColId());
  if (!column) return null;
  const rank = view.sort.findIndex((key) => key.column === column.id);
  const isFiltered = view.filters.some((filter) => filter.column === column.id);
  const label = `Filter by ${fullTitle(column)}`;
  const trigger = (
    <button type="button" tabIndex={-1} className={classes('grid-filter', isFiltered && 'on')} aria-label={label}>
      <ListFilter />
    </button>
  );
  return (
    <div className={classes('grid-header', isNumeric(column) && 'numeric')}>
      <span
        className="grid-title"
        title={fullTitle(column)}
        onClick={(event) => setView(cycleSort(view, column.id, event.shiftKey))}
      >
        <span className="truncate">{column.title}</span>
        {rank >= 0 &&
          (view.sort[rank].descending ? <ArrowDown aria-label="descending" /> : <ArrowUp aria-label="ascending" />)}
        {rank >= 0 && view.sort.length > 1 && <small>{rank + 1}</small>}
      </span>
      <Popover label={label} trigger={trigger} open={isOpen} onOpenChange={setOpen}>
        <FilterForm column={column} onDone={() => setOpen(false)} />
      </Popover>
    </div>
  );
}

export function CustomCell({ data, column, node, valueFormatted }: CustomCellRendererProps<Row>): ReactNode {
  const shown = useGrid().columns.find(({ id }) => id === column?.getColId());
  return data && shown?.render && !node.rowPinned ? shown.render(data.get(shown.id), data) : valueFormatted;
}

export function SelectCell({ data, node }: CustomCellRendererProps<Row>): ReactNode {
  const { selecting } = useGrid();
  if (!data || node.rowPinned) return null;
  return (
    <input
      type="checkbox"
      className="grid-check"
      tabIndex={-1}
      aria-label={`Select row ${data.position + 1}`}
      checked={selecting.has(data)}
      onChange={({ nativeEvent }) => selecting.toggle(data, (nativeEvent as MouseEvent).shiftKey)}
    />
  );
}

export function SelectHeader(): ReactNode {
  const { selection, selectAll, clear } = useGrid().selecting;
  return (
    <input
      type="checkbox"
      tabIndex={-1}
      aria-label="Select all that match the filter"
      ref={(box) => void (box && (box.indeterminate = selection?.kind === 'rows'))}
      checked={selection?.kind === 'all'}
      onChange={selection ? clear : selectAll}
    />
  );
}
