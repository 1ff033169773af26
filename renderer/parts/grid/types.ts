import type { ReactNode } from 'react';
import type { GridColumn, GridRow, Page, View } from '../../../core/present/views/view.ts';

export type Filter = View['filters'][number];

export const WHOLE_VIEW: View = { filters: [], search: '', sort: [] };

/** The view of the rows that have, in each of these columns, the value or one of the values. */
export const viewOf = (values: Record<string, string | string[]>): View => ({
  ...WHOLE_VIEW,
  filters: Object.entries(values).map(([column, own]) => ({ column, test: 'is', values: [own].flat() })),
});

/** The value and the change of a box that stands for one filter of a view. Empty means no filter. */
export function filterBox(view: View, onViewChange: (view: View) => void, column: string, test: Filter['test']) {
  const own = view.filters.find((one) => one.column === column && one.test === test);
  const others = view.filters.filter((one) => one !== own);
  return {
    value: own?.values[0] ?? '',
    onChange: (value: string): void =>
      onViewChange({ ...view, filters: value ? [...others, { column, test, values: [value] }] : others }),
  };
}

export type FetchPage<P extends Page = Page> = (view: View, start: number, count: number) => Promise<P>;

/** A row as the core sent it, with anything that the command added to it. */
export type Row<P extends Page = Page> = P['rows'][number] &
  GridRow & {
    /** Its place in the current view, from 0. */
    position: number;
    /** A cell's canonical text, by column id; empty for a blank. */
    get(column: string): string;
  };

/** How a screen wants a column shown. Whatever is left out follows from the column's type. */
export interface ColumnLook<P extends Page = Page> {
  title?: string;
  /** Neighbours with the same group share a heading. */
  group?: string;
  width?: number;
  /** Takes the spare width. */
  grow?: boolean;
  pinned?: 'left' | 'right';
  /** Off until the user turns it on. */
  hidden?: boolean;
  /** Never shown: it is there for `row.get`. */
  omit?: boolean;
  /** The column's values, which its filter then offers as a list. */
  choices?: readonly string[];
  /** Wording for a value, in cells and filters. */
  text?(value: string): string;
  render?(value: string, row: Row<P>): ReactNode;
  /** Ready-made: `cell-differs`, `cell-muted`, `cell-strong`. */
  className?(value: string, row: Row<P>): string | false | undefined;
}

export type ShownColumn = GridColumn & ColumnLook;

/** Chosen rows, or all that match a view, which may be millions and so is left for the core to resolve. */
export type Selection<P extends Page = Page> =
  | { kind: 'rows'; count: number; rows: Row<P>[] }
  | { kind: 'all'; count: number; view: View };

export function rowsOf<P extends Page>(page: P, start: number): Row<P>[] {
  const places = new Map(page.columns.map(({ id }, place) => [id, place]));
  return page.rows.map((row, offset) => ({
    ...row,
    position: start + offset,
    get: (column: string): string => row.cells[places.get(column) ?? -1] ?? '',
  }));
}
