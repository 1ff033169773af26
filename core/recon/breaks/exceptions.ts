import { partitionPoint } from '../../engine/matching/skip-list.ts';
import type { Side } from '../../engine/models/plan-types.ts';
import { gathered, indexesWhere, IntList, isSequence, joined } from '../../base/tables/arrays.ts';
import { blankColumn, blankTexts, type NumberColumn, type TextColumn } from '../../base/tables/column.ts';
import { entriesWhere } from '../../base/tables/entries.ts';
import { joinColumns, joinTexts, pickRows } from '../../base/tables/reshape.ts';
import { joinTables, tableOfRows, withUsedOrigins, type Table } from '../../base/tables/table.ts';
import { conformed, type MatcherOutline, type SourceOutline } from './outline.ts';

/** Bits of `flags`. */
export const FLAGS = {
  /** Its row is unmatched, so a later date may pair it. */
  carriable: 1,
  /** A `partial` row's candidate, which shows only once that row's exception has gone. They share `run` and `line`. */
  candidate: 2,
  /** Its rows are no longer in the files, or are now in another break. */
  withdrawn: 4,
  moved: 8,
  cleared: 16,
  /** Accepted long ago, and so put away. */
  retired: 32,
} as const;

/** Stands for the run that is being stored, whose number is not yet known. */
export const THIS_RUN = 2 ** 29;

/** In `sharedCodes`, for an exception that was stored in format 1, or under another key. */
export const UNKNOWN_CODES = -1;

export const NUMBERS = [
  /** The id of its break. */
  'high',
  'low',
  /** Where it is in the results, and that run's business date. */
  'run',
  'line',
  'day',
  'firstSeen',
  /** A hash of its status and of the values that the model judges. */
  'figures',
  'flags',
  /** The audit entries after which its break last came back, and last changed its figures. */
  'opened',
  'changed',
  /** For a lone row, a bit for each key field whose code the other side also used in its run. */
  'sharedCodes',
] as const;

export interface OwnRows {
  table: Table;
  /** For each row, its exception, rising. */
  owner: Int32Array;
}

/**
 * Exceptions of one matcher, with copies of their rows. A break is all the exceptions that have its id: usually one, but
 * two missing trades under one key are two, and each stays until its own row is reconciled.
 */
export interface Exceptions extends Record<(typeof NUMBERS)[number], Int32Array>, Record<Side, OwnRows> {
  count: number;
  status: TextColumn;
  reason: TextColumn;
  impact: NumberColumn;
  /** As JSON, a `Suspicion` that its rows cannot show: that of a calculated break, or of a lone row that is cleared. */
  lastCause: TextColumn;
}

export interface Section {
  shape: MatcherOutline;
  exceptions: Exceptions;
}

export const numbersBy = (make: (name: (typeof NUMBERS)[number]) => Int32Array) =>
  Object.fromEntries(NUMBERS.map((name) => [name, make(name)])) as Record<(typeof NUMBERS)[number], Int32Array>;

export const bySide = <T>(make: (side: Side) => T): Record<Side, T> => ({
  master: make('master'),
  matcher: make('matcher'),
});

export const emptyTable = ({ fields }: SourceOutline): Table => ({
  rowCount: 0,
  columns: new Map(fields.map(({ name, type }) => [name, blankColumn(type, 0)])),
  origins: [],
  originOf: new Uint16Array(0),
  lines: new Int32Array(0),
  faults: blankTexts(0),
});

export const noExceptions = (shape: MatcherOutline): Exceptions => ({
  count: 0,
  ...numbersBy(() => new Int32Array(0)),
  status: blankTexts(0),
  reason: blankTexts(0),
  lastCause: blankTexts(0),
  impact: { kind: 'decimal', scale: 2, units: new Float64Array(0) },
  ...bySide((side) => ({ table: emptyTable(shape[side]), owner: new Int32Array(0) })),
});

export const copyOfRows = (table: Table, rows: Int32Array): Table => withUsedOrigins(tableOfRows(table, rows));

/** Where each exception's rows of one side start, and lastly where they all end. */
function rowStarts({ owner }: OwnRows, count: number): Int32Array {
  const starts = new Int32Array(count + 1);
  for (let row = 0; row < owner.length; row++) starts[owner[row] + 1]++;
  for (let exception = 0; exception < count; exception++) starts[exception + 1] += starts[exception];
  return starts;
}

/** These exceptions, in this order. */
export function exceptionsAt(exceptions: Exceptions, kept: Int32Array): Exceptions {
  if (kept.length === exceptions.count && isSequence(kept)) return exceptions;
  return {
    count: kept.length,
    ...numbersBy((name) => gathered(exceptions[name], kept)),
    status: pickRows(exceptions.status, kept),
    reason: pickRows(exceptions.reason, kept),
    lastCause: pickRows(exceptions.lastCause, kept),
    impact: pickRows(exceptions.impact, kept),
    ...bySide((side) => {
      const [starts, rows, owner] = [rowStarts(exceptions[side], exceptions.count), new IntList(), new IntList()];
      for (let place = 0; place < kept.length; place++) {
        for (let row = starts[kept[place]]; row < starts[kept[place] + 1]; row++) {
          rows.push(row);
          owner.push(place);
        }
      }
      return { table: copyOfRows(exceptions[side].table, rows.view()), owner: owner.view() };
    }),
  };
}

export const exceptionsWhere = (exceptions: Exceptions, keeps: (exception: number) => boolean): Exceptions =>
  exceptionsAt(exceptions, indexesWhere(exceptions.count, keeps));

/** One after another. They have the same shape, and there is at least one. */
export function joinExceptions(...all: Exceptions[]): Exceptions {
  const parts = all.filter(({ count }) => count > 0);
  if (parts.length <= 1) return parts[0] ?? all[0];
  let count = 0;
  const starts = parts.map((part) => (count += part.count) - part.count);
  return {
    count,
    ...numbersBy((name) => joined(parts.map((part) => part[name]))),
    status: joinTexts(parts.map(({ status }) => status)),
    reason: joinTexts(parts.map(({ reason }) => reason)),
    lastCause: joinTexts(parts.map(({ lastCause }) => lastCause)),
    impact: joinColumns(parts.map(({ impact }) => impact)) as NumberColumn,
    ...bySide((side) => ({
      table: withUsedOrigins(joinTables(parts.map((part) => part[side].table))),
      owner: joined(parts.map((part, at) => part[side].owner.map((exception) => exception + starts[at]))),
    })),
  };
}

const keyNames = ({ key }: MatcherOutline): string => JSON.stringify(key.map(({ name }) => name));

/** A section's exceptions as another version of its matcher would hold them. */
export const inShape = (section: Section | undefined, to: MatcherOutline): Exceptions =>
  section
    ? {
        ...section.exceptions,
        ...(keyNames(section.shape) !== keyNames(to) && {
          sharedCodes: new Int32Array(section.exceptions.count).fill(UNKNOWN_CODES),
        }),
        ...bySide((side) => {
          const { table, owner } = section.exceptions[side];
          return { table: conformed(table, section.shape[side], to[side]), owner };
        }),
      }
    : noExceptions(to);

/** The rows `[start, end)` of one side that an exception has. */
export const rowSpan = ({ owner }: OwnRows, exception: number): [start: number, end: number] => [
  partitionPoint(0, owner.length, (row) => owner[row] < exception),
  partitionPoint(0, owner.length, (row) => owner[row] <= exception),
];

/** For each exception, its first row of one side; -1 if it has none. */
export function firstRows({ owner }: OwnRows, count: number): Int32Array {
  const first = new Int32Array(count).fill(-1);
  for (let row = owner.length - 1; row >= 0; row--) first[owner[row]] = row;
  return first;
}

/** For each exception, its row of one side if it has just one; else -1. */
export const soleRows = (own: OwnRows, count: number): Int32Array =>
  firstRows(own, count).map((row, exception) => (row >= 0 && own.owner[row + 1] === exception ? -1 : row));

/** Sections of the same matcher joined, each in the shape of the first. */
export function mergeSections(sections: readonly Section[]): Section[] {
  return [...Map.groupBy(sections, ({ shape }) => shape.name).values()].map((same) => ({
    shape: same[0].shape,
    exceptions: joinExceptions(...same.map((section) => inShape(section, same[0].shape))),
  }));
}

export function hasStatus({ status }: Exceptions, name: string): (exception: number) => boolean {
  const fits = entriesWhere(status, (text) => text === name);
  return (exception) => fits[status.codes[exception]] === 1;
}

/** For each exception, the one that stands for it in the queue: a candidate's `partial` row, else itself. */
export function shownExceptions(exceptions: Exceptions): Int32Array {
  const isPartial = hasStatus(exceptions, 'partial');
  let master = -1;
  return exceptions.flags.map((bits, exception) => {
    if (isPartial(exception)) master = exception;
    return bits & FLAGS.candidate ? master : exception;
  });
}
