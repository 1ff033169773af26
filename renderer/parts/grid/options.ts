import {
  CellStyleModule,
  ColumnApiModule,
  InfiniteRowModelModule,
  ModuleRegistry,
  PinnedRowModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  themeQuartz,
  type GridOptions,
} from 'ag-grid-community';
import type { Row } from './types.ts';
import { BLOCK_ROWS } from './use-pages.ts';

ModuleRegistry.registerModules([
  InfiniteRowModelModule,
  CellStyleModule,
  ColumnApiModule,
  PinnedRowModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
]);

const theme = themeQuartz.withParams({
  browserColorScheme: 'inherit',
  fontFamily: 'inherit',
  fontSize: 12.5,
  dataFontSize: 12.5,
  headerFontSize: 11.5,
  headerFontWeight: 560,
  spacing: 5,
  cellHorizontalPadding: 9,
  accentColor: 'var(--accent)',
  backgroundColor: 'var(--surface)',
  foregroundColor: 'var(--text)',
  borderColor: 'var(--border)',
  headerBackgroundColor: 'var(--sunken)',
  headerTextColor: 'var(--muted)',
  headerColumnResizeHandleColor: 'var(--border)',
  headerColumnResizeHandleWidth: 1,
  headerColumnResizeHandleHeight: '50%',
  rowHoverColor: 'var(--hover)',
  rowBorder: { color: 'color-mix(in srgb, var(--border) 60%, transparent)' },
  pinnedRowBackgroundColor: 'var(--sunken)',
  pinnedRowFontWeight: 620,
  wrapperBorder: false,
  wrapperBorderRadius: 0,
});

export const GRID_OPTIONS: GridOptions<Row> = {
  theme,
  rowModelType: 'infinite',
  cacheBlockSize: BLOCK_ROWS,
  maxBlocksInCache: 20,
  rowHeight: 27,
  headerHeight: 28,
  groupHeaderHeight: 24,
  animateRows: false,
  suppressDragLeaveHidesColumns: true,
  suppressColumnMoveAnimation: true,
  suppressOverlays: ['loading', 'noRows', 'noMatchingRows'],
  // Arrows move within the grid. Tab leaves it, or a keyboard could never get past a million rows.
  tabToNextCell: () => false,
  tabToNextHeader: () => false,
  defaultColDef: { sortable: false, cellDataType: false, lockPinned: true },
};
