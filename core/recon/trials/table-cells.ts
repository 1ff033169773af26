import Papa from 'papaparse';
import { LIMITS } from '../../base/limits.ts';
import { refuse } from '../../base/problem.ts';
import { firstDayOf, lastDayOf } from '../../base/values/contract.ts';
import { readContract } from '../../base/values/contract-text.ts';
import { readDate, type DateOrder } from '../../base/values/date-text.ts';
import { isoDate } from '../../base/values/days.ts';
import { readNumber, type DecimalMark } from '../../base/values/number-text.ts';

/** Reads what is typed or pasted into a model's table. A cell that cannot be read stays as it is, to be marked. */

const OWN_COLUMNS = ['from', 'to', 'value'];

/** The answers to what a paste leaves open. */
export interface CellReading {
  order?: DateOrder;
  mark?: DecimalMark;
  isShare?: boolean;
}

/** A cell that could be read in two ways, and the reading that gives the other. */
export interface CellDoubt {
  text: string;
  taken: string;
  other: string;
  instead: CellReading;
}

const isDateColumn = (column: string): boolean => column === 'from' || column === 'to';

function dateIn(text: string, column: string, order: DateOrder): string | undefined {
  const day = readDate(text)?.[order];
  if (day !== undefined) return isoDate(day);
  const months = readContract(text);
  return typeof months === 'number' ? isoDate((column === 'to' ? lastDayOf : firstDayOf)(months)) : undefined;
}

function readCell(
  text: string,
  column: string,
  { order = 'mdy', mark = '.', isShare }: CellReading,
): string | undefined {
  if (isDateColumn(column)) return dateIn(text, column, order);
  if (column !== 'value') return text;
  const number = readNumber(text.replace(/\s*%(\)?)$/, '$1'))[mark];
  return number && isShare && text.includes('%') ? readNumber(`${number}e-2`)['.'] : number;
}

type Cell = readonly [column: string, text: string];

/** The reading under which most cells can be read, and a doubt wherever another reads as many. */
function settle(cells: readonly Cell[], given: CellReading): { reading: CellReading; doubts: CellDoubt[] } {
  const reading = { ...given };
  const doubts: CellDoubt[] = [];
  for (const instead of [{ order: 'dmy' }, { mark: ',' }, { isShare: true }] as const) {
    if (Object.keys(instead)[0] in given) continue;
    const sign = 'order' in instead ? /^\d\d?[-/]\d/ : 'mark' in instead ? /[.,]/ : /%/;
    const open = cells.filter(([column, text]) => isDateColumn(column) === 'order' in instead && sign.test(text));
    const both = Array.from(new Map(open.map(([column, text]) => [text, column])), ([text, column]) => ({
      text,
      taken: readCell(text, column, reading) ?? '',
      other: readCell(text, column, { ...reading, ...instead }) ?? '',
    }));
    const lead = both.filter(({ taken }) => taken).length - both.filter(({ other }) => other).length;
    const doubt = both.find(({ taken, other }) => taken && other && taken !== other);
    if (lead < 0) Object.assign(reading, instead);
    if (lead === 0 && doubt) doubts.push({ ...doubt, instead: { ...given, ...instead } });
  }
  return { reading, doubts };
}

/** The column of each pasted one. Whole rows may leave out `to`, or both dates, and may come with their titles. */
function layoutOf(lines: string[][], columns: string[], start: number): { into: string[]; hasTitles: boolean } {
  const [first, second = first] = lines;
  const titled = first.map((title) => columns.find((column) => column.toLowerCase() === title.trim().toLowerCase()));
  if (lines.length > 1 && titled.includes('value') && titled.every((column) => column !== undefined))
    return { into: titled, hasTitles: true };
  const keys = columns.slice(0, -OWN_COLUMNS.length);
  const dates = first.length - keys.length - 1;
  const endsInNumber = lines.some((line) =>
    Object.values(readNumber((line.at(-1) ?? '').replace('%', ''))).some(Boolean),
  );
  const isShort = start <= keys.length && endsInNumber && first.length > 1 && dates + start >= 0 && dates + start < 2;
  const into = (isShort ? [...keys, ...OWN_COLUMNS.slice(0, dates + start), 'value'] : columns).slice(start);
  const isWords = (line: string[]): boolean =>
    into.some((column, at) => OWN_COLUMNS.includes(column) && /\p{L}/u.test(line[at] ?? '')) &&
    into.every((column, at) => !OWN_COLUMNS.includes(column) || !readCell(line[at] ?? '', column, {}));
  return { into, hasTitles: isWords(first) && !isWords(second) };
}

export interface ReadCells {
  /** An empty text clears its cell. */
  rows: Record<string, string>[];
  doubts: CellDoubt[];
  /** The first line, if it was taken for titles. */
  titles?: string[];
}

interface Entered {
  /** One cell or, in a paste, rows and columns as Excel copies them. */
  text: string;
  isPaste: boolean;
  keys: string[];
  /** Where the first cell goes, among the keys and the table's own columns. */
  column: number;
  reading?: CellReading;
}

export function readCells({ text: whole, isPaste, keys, column: start, reading: given = {} }: Entered): ReadCells {
  const fault = (cause: string, remedy: string): never => refuse({ code: 'model.paste', cause, remedy });
  if (whole.length > LIMITS.modelBytes) fault('That is more than a model can hold.', 'Paste fewer rows.');
  const { data: lines, errors } = isPaste
    ? Papa.parse<string[]>(whole, { delimiter: '\t', skipEmptyLines: 'greedy' })
    : { data: [[whole]], errors: [] };
  if (errors.length > 0)
    fault(`Row ${(errors[0].row ?? 0) + 1} of the paste has a stray quote.`, 'Remove it, and copy again.');
  if (lines.length === 0) return { rows: [], doubts: [] };
  const { into, hasTitles } = layoutOf(lines, [...keys, ...OWN_COLUMNS], start);
  if (lines.some((line) => line.slice(into.length).some((text) => text.trim())))
    fault(`That has more columns than ${into.join(', ')}.`, 'Add a key, or paste further left.');
  const body = lines
    .slice(Number(hasTitles))
    .map((line) => line.slice(0, into.length).map((text, at): Cell => [into[at], text.trim()]));
  const figures = body.flat().filter(([column, text]) => text && OWN_COLUMNS.includes(column));
  const { reading, doubts } = settle(figures, given);
  return {
    rows: body.map((cells) =>
      Object.fromEntries(cells.map(([column, text]) => [column, readCell(text, column, reading) ?? text])),
    ),
    doubts,
    titles: hasTitles ? lines[0] : undefined,
  };
}
