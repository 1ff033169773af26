import * as z from 'zod';
import { canonicalCode } from '../base/values/text.ts';

export const market = z.enum(['da', 'rt']);
export const component = z.enum(['total', 'energy', 'congestion', 'loss', 'ghg', 'energy-weighted']);
export const minutes = z.literal([5, 15, 60]);
export const nodeName = z.string().transform(canonicalCode);

export type Market = z.output<typeof market>;
export type Component = z.output<typeof component>;
export type Minutes = z.output<typeof minutes>;

/** Prices that may replace one another. `iso` is empty for the wide layout, whose rows join any ISO's of that name. */
export const series = z.strictObject({ node: nodeName, market, component, minutes, iso: z.string() });
export type Series = z.output<typeof series>;

/** The series alone, without what a fragment adds. */
export const seriesOf = (of: Series): Series => ({
  node: of.node,
  market: of.market,
  component: of.component,
  minutes: of.minutes,
  iso: of.iso,
});

export const seriesKey = (of: Series): string => `${of.iso}|${of.market}|${of.component}|${of.minutes}|${of.node}`;

/** Such as "PJM real-time 5-minute congestion". */
export const seriesTitle = (of: Omit<Series, 'node'>): string =>
  [
    of.iso,
    of.market === 'da' ? 'day-ahead' : 'real-time',
    of.minutes === 60 ? '' : `${of.minutes}-minute`,
    of.component === 'total' ? '' : of.component,
  ]
    .filter(Boolean)
    .join(' ');
