import { ZERO, Fraction } from '../../../base/values/fraction.ts';
import { isoDate } from '../../../base/values/days.ts';
import type { CitedPrice, CitedTerm } from '../../../recon/drill/terms.ts';
import type { ComparedLine } from '../../../recon/explainers/compared-lines.ts';
import type { Inquiry } from '../../../recon/explainers/inquiry.ts';
import type { DossierColumn, Exhibit } from '../dossier.ts';

export const PLACES = 6;

export const columnsOf = (types: Record<string, DossierColumn['type']>): DossierColumn[] =>
  Object.entries(types).map(([title, type]) => ({ title, type }));

export const plainRow = (...cells: string[]): Exhibit['rows'][number] => ({ cells, marked: [] });

export const totalRow = (...cells: string[]): Exhibit['rows'][number] => ({ cells, marked: [], isTotal: true });

export const nameInWords = (name: string): string => name.split('\n').filter(Boolean).join(' ');

/** A line's name as a filter of terms. */
export const keysOfName = ({ run }: Inquiry, name: string): Record<string, string> =>
  Object.fromEntries(name.split('\n').map((text, at) => [run.basis.plan.calculation.keys[at], text]));

export const shortened = (text: string | null): string => (text === null ? '' : Fraction.ofText(text).text(PLACES));

export const totalOfTerms = (terms: readonly CitedTerm[]): Fraction =>
  terms.reduce((sum, { amount }) => sum.plus(Fraction.ofText(amount ?? '0')), ZERO);

export const sourceOf = ({ source: { input, file, line } }: CitedTerm): string => `${input}: ${file}, line ${line}`;

/** Each file once, with the first and last of its lines that were read. */
export function publicationsOf(prices: readonly CitedPrice[]): string {
  const quotes = prices.flatMap(({ publications }) => publications);
  return Array.from(
    Map.groupBy(quotes, ({ import: number, file }) => `import ${number}: ${file}`),
    ([file, own]) => {
      const lines = [...new Set(own.map(({ line }) => line))].sort((a, b) => a - b);
      return lines.length > 2
        ? `${file}, ${lines.length} lines from ${lines[0]} to ${lines.at(-1)}`
        : `${file}, line ${lines.join(' and ')}`;
    },
  ).join('; ');
}

export const timeInWords = ({ from, to, hour }: ComparedLine): string =>
  from === to ? `${isoDate(from)}${hour > 0 ? `, hour ${hour}` : ''}` : `${isoDate(from)} to ${isoDate(to)}`;

export function withoutEmptyColumns({ columns, rows, ...words }: Exhibit): Exhibit {
  const isFilled = columns.map((_, at) => rows.some(({ cells }) => cells[at] !== ''));
  const filled = <T>(all: readonly T[]): T[] => all.filter((_, at) => isFilled[at]);
  return { ...words, columns: filled(columns), rows: rows.map((row) => ({ ...row, cells: filled(row.cells) })) };
}
