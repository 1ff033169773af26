import type { ColDef, ColGroupDef } from 'ag-grid-community';
import { useLayoutEffect, useMemo, useState } from 'react';
import type { Page } from '../../../core/present/views/view.ts';
import { classes } from '../classes.ts';
import { CustomCell, Header, SelectCell, SelectHeader } from './cells.tsx';
import { rowsOf, type Row, type ShownColumn } from './types.ts';
import { cellText, isNumeric } from './wording.ts';

type Defs = (ColDef<Row> | ColGroupDef<Row>)[];

export const SELECT_COLUMN = ' select';

/** Pixels around a cell's text, beside a title for its sort arrow, and for a custom cell's icon. */
const MARGINS = 24;
const ARROW = 12;
const ICON = 20;
const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
ruler.font = '560 12.5px "Inter Variable"';

/** In tabular figures, every digit and a hyphen are as wide as a zero. */
const widthOf = (text: string): number => ruler.measureText(text.slice(0, 80).replace(/[\d-]/g, '0')).width;

function fittingWidth(column: ShownColumn, sample: readonly Row[]): number {
  const content = Math.max(0, ...sample.map((row) => widthOf(cellText(column, row.get(column.id)))));
  const title = widthOf(column.title) * 0.92 + ARROW;
  return Math.ceil(Math.min(340, MARGINS + Math.max(title, content + (column.render ? ICON : 0))));
}

/** What, when it changes, needs new definitions. */
const signatureOf = (columns: readonly ShownColumn[]): string =>
  JSON.stringify(columns.map((column) => ({ ...column, choices: undefined, isCustom: 'render' in column })));

const NO_COLUMNS: Defs = [];

const SELECT_DEF: ColDef<Row> = {
  colId: SELECT_COLUMN,
  width: 36,
  minWidth: 36,
  pinned: 'left',
  lockPosition: 'left',
  resizable: false,
  headerClass: 'grid-select',
  cellClass: 'grid-select',
  headerComponent: SelectHeader,
  cellRenderer: SelectCell,
};

/** `latest` holds each column as of the last render, so that a screen's callbacks are never stale. */
function columnDefs(
  columns: readonly ShownColumn[],
  sample: readonly Row[],
  isSelectable: boolean,
  latest: ReadonlyMap<string, ShownColumn>,
): Defs {
  const defs: Defs = isSelectable && columns.length > 0 ? [SELECT_DEF] : [];
  const first = columns.find(({ hidden }) => !hidden);
  for (const column of columns) {
    const { id, group, grow } = column;
    const now = (): ShownColumn => latest.get(id) ?? column;
    const width = column.width ?? fittingWidth(column, sample);
    const def: ColDef<Row> = {
      colId: id,
      headerName: column.title,
      headerComponent: Header,
      hide: column.hidden,
      pinned: column.pinned ?? null,
      ...(grow ? { flex: 1, minWidth: width } : { flex: null, width, minWidth: 40 }),
      valueGetter: ({ data }) => data?.get(id) ?? '',
      valueFormatter: ({ value, node }) =>
        node?.rowPinned && column === first && value === '' ? 'Total' : cellText(now(), value),
      cellClass: ({ data, value, node }) =>
        classes(isNumeric(column) && 'num', data && !node.rowPinned && now().className?.(value, data)),
      cellRenderer: column.render && CustomCell,
    };
    const last = defs.at(-1);
    if (group === undefined) defs.push(def);
    else if (last && 'children' in last && last.headerName === group) last.children.push(def);
    else defs.push({ headerName: group, groupId: `group of ${id}`, children: [def] });
  }
  return defs;
}

function totalsOf(page: Page | undefined): Row[] {
  if (!page?.shown || page.totals.every((total) => total === null)) return [];
  return rowsOf({ ...page, rows: [{ index: -1, cells: page.totals.map((total) => total ?? '') }] }, -1);
}

/** AG Grid's definitions, made anew only when the columns change, so that a new filter leaves the widths alone. */
export function useColumnDefs(
  columns: readonly ShownColumn[],
  page: Page | undefined,
  isSelectable: boolean,
): { defs: Defs; totals: Row[] } {
  const totals = useMemo(() => totalsOf(page), [page]);
  const [latest] = useState(() => new Map<string, ShownColumn>());
  useLayoutEffect(() => {
    for (const column of columns) latest.set(column.id, column);
  });
  const [made, setMade] = useState<{ signature: string; hadRows: boolean; defs: Defs }>();
  const signature = `${isSelectable}${signatureOf(columns)}`;
  if (page && (made?.signature !== signature || (!made.hadRows && page.shown > 0))) {
    const defs = columnDefs(columns, [...rowsOf(page, 0), ...totals], isSelectable, latest);
    setMade({ signature, hadRows: page.shown > 0, defs });
  }
  return { defs: made?.defs ?? NO_COLUMNS, totals };
}
