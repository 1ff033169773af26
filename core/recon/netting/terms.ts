import { placesOf } from '../../base/values/units.ts';

/** One of the terms that a statement shows. */
export interface TermColumn {
  title: string;
  /** Where it is among a leg's terms. */
  place: number;
  /** The decimal places of a column of numbers; null for text. */
  places: number | null;
}

/** The terms that some leg has. */
export const termColumns = (titles: readonly string[], legs: readonly string[][]): TermColumn[] =>
  titles.flatMap((title, place) => {
    const texts = legs.flatMap((leg) => leg[place] || []);
    const isNumber = texts.every((text) => /^-?\d+(?:\.\d+)?$/.test(text));
    const most = isNumber ? texts.reduce((so, text) => Math.max(so, placesOf(text)), 0) : null;
    return texts.length > 0 ? [{ title, place, places: most === 1 ? 2 : most }] : [];
  });
