import { createContext, use } from 'react';
import type { View } from '../../../core/present/views/view.ts';
import type { ShownColumn } from './types.ts';
import type { Selecting } from './use-selection.ts';

/** What the headers, cells and bars of one grid share. */
export interface GridState {
  columns: readonly ShownColumn[];
  view: View;
  setView(view: View): void;
  selecting: Selecting;
}

export const GridContext = createContext<GridState | undefined>(undefined);

export const useGrid = (): GridState => use(GridContext) as GridState;
