import type { State } from '../../../core/recon/breaks/standing.ts';
import type { InputOf, OutputOf } from '../../../core/app/map.ts';
import type { View } from '../../../core/present/views/view.ts';
import { viewOf, type Filter } from '../grid/types.ts';
import { navigate } from '../navigation.ts';

export type Grouping = InputOf<'breaks.groups'>['by'];
export type Choice = InputOf<'breaks.note'>['breaks'];
export type Queue = OutputOf<'breaks.queues'>[number];
export type Shown = State | 'outstanding' | 'all';

export interface BreaksParams {
  model?: string;
  shown?: Shown;
  by?: Grouping;
  /** The filters of the chosen group. */
  group?: Filter[];
  view?: View;
  isPanelClosed?: boolean;
}

export const openBreaks = (params: BreaksParams): void => navigate('breaks', params);

export const openBreak = (model: string, ...ids: string[]): void =>
  openBreaks({ model, shown: 'all', view: viewOf({ id: ids }) });

/** The accepted and the cleared are spread over every date's queue, so they are read only when asked for. */
export const needsEnded = (shown: Shown): boolean => shown === 'all' || shown === 'accepted' || shown === 'cleared';

export function stateFilters(shown: Shown): Filter[] {
  if (shown === 'all') return [];
  return [
    shown === 'outstanding'
      ? { column: 'state', test: 'isNot', values: ['accepted', 'cleared'] }
      : { column: 'state', test: 'is', values: [shown] },
  ];
}
