import type { InputOf } from '../../core/app/map.ts';
import { bureau } from '../bureau.ts';

export const span = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

export const HEADER = `Create date,Node identifier,Observation Date,${span(1, 25)}`;

/** A row of the wide layout, from its values by hour. */
export const wide = (created: string, values: Record<number, unknown>, node = 'N1', day = '2026-06-15') =>
  [created, node, day, ...span(1, 25).map((hour) => values[hour] ?? '')].join();

/** A workspace of the test's own, with the price commands. */
export function priceDesk() {
  const desk = bureau();
  const { core, path, file, read } = desk;
  return {
    ...desk,
    load: (name: string, content: string[] | Uint8Array, flags: Partial<InputOf<'prices.import'>> = {}) =>
      core.call('prices.import', { files: [file(name, content)], shown: 100, ...flags }),
    /** The store's prices by "node day", each as its hours up to the last that has a price. */
    async stored(flags: Partial<InputOf<'prices.export'>> = {}) {
      await core.call('prices.export', { out: path('export.csv'), ...flags });
      return Object.fromEntries(read('export.csv').map((row) => [`${row[1]} ${row[2]}`, hoursOf(row)]));
    },
  };
}

export const hoursOf = (row: string[]) =>
  row.slice(3, row.findLastIndex(Boolean) + 1).map((cell) => (cell === '' ? null : Number(cell)));
