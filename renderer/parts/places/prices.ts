import type { Days } from '../../../core/prices/coverage.ts';
import type { Series } from '../../../core/prices/series.ts';
import { navigate } from '../navigation.ts';

export type Tab = 'map' | 'import' | 'cleanse';

export interface PricesParams {
  tab?: Tab;
  node?: string;
  /** Which of the node's series; its first if it has no such one. */
  series?: Series;
  /** The node whose price is taken off, for a spread. */
  minus?: string;
  minusSeries?: Series;
  /** Without these, the series' latest days are shown, or those `around` a day. */
  days?: Days;
  around?: string;
  /** The chosen cell. */
  day?: string;
  hour?: number;
}

export const openHour = (series: Series, day: string, hour: number): void =>
  navigate('prices', { node: series.node, series, around: day, day, hour } satisfies PricesParams);
