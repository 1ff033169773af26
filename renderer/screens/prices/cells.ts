import type { MapCell } from '../../../core/prices/heat-map.ts';

export interface Cursor {
  day: string;
  hour: number;
}

/** What can be wrong or odd about a cell. Each has a sign or a shape of its own, so that colour is never the only signal. */
export const MARKS = [
  { count: 'conflicts', name: 'Conflict', sign: '≠', has: ({ state }: MapCell) => state === 'conflict' },
  { count: 'gaps', name: 'Gap', sign: '–', has: ({ state }: MapCell) => state === 'gap' },
  { count: 'incomplete', name: 'Incomplete', sign: '', has: ({ state }: MapCell) => state === 'incomplete' },
  { count: 'revised', name: 'Revised', sign: '', has: ({ revised }: MapCell) => revised },
] as const;

const CENTS = new Intl.NumberFormat('en-US', {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  useGrouping: false,
  signDisplay: 'negative',
});

/** A price to the cent. The exact one is in the cell's title and the hour's panel. */
export const shortPrice = (price: string): string => price && CENTS.format(price as `${number}`);
