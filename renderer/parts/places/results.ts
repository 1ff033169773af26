import type { OutputOf } from '../../../core/app/map.ts';
import type { View } from '../../../core/present/views/view.ts';
import { viewOf } from '../grid/types.ts';
import { navigate } from '../navigation.ts';

export interface ResultsParams {
  run?: number;
  /** A stored calculation, in place of a run. */
  calculation?: number;
  matcher?: string;
  view?: View;
  /** The earlier run of a comparison. */
  against?: number;
  isExplaining?: boolean;
}

export type ShownRun = OutputOf<'results.show'>;
export type Explained = OutputOf<'results.explain'>;

/** A line of a run's results. */
export interface LineOfRun {
  run: number;
  matcher: string;
  line: number;
}

export const viewWhere = (column: string, ...values: string[]): View => viewOf({ [column]: values });

export const openResults = (params: ResultsParams): void => navigate('results', params);
