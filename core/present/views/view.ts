import * as z from 'zod';

/** A view is data: the window holds it, and the worker answers it from the columns. */
export const viewInput = z.strictObject({
  filters: z
    .array(
      z.strictObject({
        column: z.string(),
        /** `is` and `isNot` take any number of values, `between` two, `blank` and `notBlank` none, the rest one. */
        test: z.enum([
          'is',
          'isNot',
          'contains',
          'notContains',
          'startsWith',
          'above',
          'atLeast',
          'below',
          'atMost',
          'between',
          'blank',
          'notBlank',
        ]),
        values: z.array(z.string()).default([]),
        /** Numbers are tested by size, sign aside. */
        absolute: z.boolean().optional(),
      }),
    )
    .default([]),
  /** Words that must each be somewhere in the row. */
  search: z.string().max(500).default(''),
  sort: z
    .array(
      z.strictObject({ column: z.string(), descending: z.boolean().default(false), absolute: z.boolean().optional() }),
    )
    .default([]),
});

export type View = z.output<typeof viewInput>;

export const pageInput = { view: viewInput, start: z.int().min(0), count: z.int().min(0).max(5000) };

export interface GridColumn {
  id: string;
  title: string;
  type: 'text' | 'decimal' | 'money' | 'date' | 'hour' | 'contract';
  /** The most decimal places of any cell, so that a column's points line up. */
  places?: number;
  /** Whether a total of the column means something. */
  total?: boolean;
}

export interface GridRow {
  /** The row's place in the unsorted, unfiltered table. */
  index: number;
  /** Canonical text, one for each column; empty for a blank. */
  cells: string[];
}

export interface Page {
  columns: GridColumn[];
  rows: GridRow[];
  /** Rows that fit the view, and rows in all. */
  shown: number;
  all: number;
  /** For each column, the exact total of the rows shown, if it has one. */
  totals: (string | null)[];
}
