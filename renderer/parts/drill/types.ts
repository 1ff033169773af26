import type { InputOf } from '../../../core/app/map.ts';
import type { LineCause } from '../../../core/recon/drill/lines.ts';

export type Drilled = InputOf<'drill.place'>['of'];

/** How far down the drill is. Each needs the one before it. */
export interface DrillDepth {
  day?: string;
  hour?: number;
  node?: string;
}

/** The hour that a cause names. */
export type MarkedHour = NonNullable<LineCause['marked']>;

export const DRILL_PAGE = 100;
