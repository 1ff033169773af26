import type { InputOf } from '../../../core/app/map.ts';

export type Drilled = InputOf<'drill.place'>['of'];

/** How far down the drill is. Each needs the one before it. */
export interface DrillDepth {
  day?: string;
  hour?: number;
  node?: string;
}

/** The hour that a cause names. */
export interface MarkedHour {
  day: string;
  hour: number;
  node?: string;
}

export const DRILL_PAGE = 100;
