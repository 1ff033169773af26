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

const withPlaces = (places: number): Intl.NumberFormat =>
  new Intl.NumberFormat('en-US', {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    useGrouping: false,
    signDisplay: 'negative',
  });

const FORMATS = [2, 1, 0].map(withPlaces);
const CELL_CHARACTERS = 5;

/** A price rounded to fit a cell. The exact one is in the cell's title and the hour's panel. */
export function shortPrice(price: string): string {
  if (price === '') return '';
  const texts = FORMATS.map((format) => format.format(price as `${number}`));
  return texts.find((text) => text.length <= CELL_CHARACTERS) ?? texts[texts.length - 1];
}
