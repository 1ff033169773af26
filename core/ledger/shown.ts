import type { Sheet } from '../output/sheet.ts';
import type { Grid } from '../views/grid.ts';
import type { View } from '../views/view.ts';

/** A view as the window shows it: just these columns, in this order. */
export function shownSheet(grid: Grid, view: View, ids = grid.columns.map(({ id }) => id)): Sheet {
  const { columns, lines } = grid.sheet(view);
  return { lines, columns: ids.map((id) => columns[grid.columns.indexOf(grid.column(id))]) };
}
