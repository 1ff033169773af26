import { isSequence, joined } from '../base/tables/arrays.ts';
import {
  cellText,
  entryCount,
  isBlank,
  rowCountOf,
  type Column,
  type DecimalColumn,
  type NumberColumn,
  type TextColumn,
} from '../base/tables/column.ts';
import { bigUnits, NumberBuilder, rescaled } from '../base/tables/numbers.ts';
import { rankFields, rankRows } from '../base/tables/ranks.ts';
import { joinColumns, pickRows } from '../base/tables/reshape.ts';
import { fetched, routeTo } from '../base/tables/route.ts';
import { combineKeys, sortRows, type Ranks } from '../base/tables/sort.ts';
import { isoDate } from '../base/values/days.ts';
import { divideRounded, fixedText } from '../base/values/units.ts';

/** Statement lines as they came in, as columns. They never change. An invalid line is blank where it was unreadable. */
export interface Lines {
  /** 0 for a line that is being imported. */
  id: Int32Array;
  node: TextColumn;
  day: Int32Array;
  cycle: TextColumn;
  seq: Float64Array;
  /** In cents. */
  amount: NumberColumn;
  /** Milliseconds since 1970. */
  postingTime: Float64Array;
  age: Int32Array;
  /** The window, the account and the period that the cycle table gave when the line was imported. */
  window: Int32Array;
  account: TextColumn;
  duePeriod: Int32Array;
  /** For a line from a bill: which item of which bill it is, and the cents that the bill gave. Else blank. */
  bill: TextColumn;
  increment: NumberColumn;
  /** The file, as an index into all the ledger's origins, and the line in it. */
  origin: Int32Array;
  sourceLine: Int32Array;
  fault: TextColumn;
}

type Cells = Lines[keyof Lines];

function mapLines(lines: Lines, map: (cells: Cells, name: keyof Lines) => Cells | Column): Lines {
  const names = Object.keys(lines) as (keyof Lines)[];
  return Object.fromEntries(names.map((name) => [name, map(lines[name], name)])) as unknown as Lines;
}

export function pickLines(lines: Lines, rows: Int32Array): Lines {
  if (rows.length === lines.id.length && isSequence(rows)) return lines;
  const picks = routeTo(rows);
  return mapLines(lines, (cells) => ('kind' in cells ? pickRows(cells, picks) : fetched(cells, picks)));
}

export function joinLines(parts: readonly Lines[]): Lines {
  const filled = parts.filter((part) => part.id.length > 0);
  if (filled.length <= 1) return filled[0] ?? parts[0];
  const lines = mapLines(filled[0], (first, name) => {
    const all = filled.map((part) => part[name]);
    return 'kind' in first ? joinColumns(all as Column[]) : joined(all as Int32Array[]);
  });
  return { ...lines, amount: inCents(lines.amount), increment: inCents(lines.increment) };
}

export const wholeNumbers = (values: ArrayLike<number>): DecimalColumn => ({
  kind: 'decimal',
  scale: 0,
  units: values instanceof Float64Array ? values : new Float64Array(values),
});

export const blankCents = (count: number): NumberColumn => new NumberBuilder(count, 2).finish();

/** The column to the cent, halves away from zero. */
export function inCents(column: NumberColumn): NumberColumn {
  if (column.scale <= 2) {
    const exact = column.kind === 'wide' ? { ...column, scale: 2 } : rescaled(column, 2);
    if (exact) return exact;
  }
  const scale = Math.max(column.scale, 2);
  const unitsACent = 10n ** BigInt(scale - 2);
  const count = rowCountOf(column);
  const cents = new NumberBuilder(count, 2);
  for (let row = 0; row < count; row++) {
    if (!isBlank(column, row)) cents.set(row, divideRounded(bigUnits(column, row, scale), unitsACent));
  }
  return cents.finish();
}

export const dollars = (cents: bigint): string => fixedText(cents, 2);

export const dollarsAt = (column: NumberColumn, row: number): string =>
  isBlank(column, row) ? '' : dollars(bigUnits(column, row));

/** A valid line as people name it. */
export const lineName = ({ node, day, cycle, seq }: Lines, row: number): string =>
  `${cellText(node, row)} ${cellText(cycle, row)} ${isoDate(day[row])}, sequence ${seq[row]}`;

export interface Chained {
  /** By node, operating day, cycle and sequence; then the invalid ones. Ties keep their order. */
  lines: Lines;
  /** For each line, the row that it had. */
  order: Int32Array;
  /** The first row of each chain, and then the first invalid row. */
  starts: Int32Array;
}

export function inChains(lines: Lines): Chained {
  const count = lines.id.length;
  const isInvalid: Ranks =
    entryCount(lines.fault) > 1
      ? { ranks: lines.fault.codes.map(Math.sign), count: 2 }
      : { ranks: lines.fault.codes, count: 1 };
  const parts = rankFields([[lines.node], [{ kind: 'date', values: lines.day }], [lines.cycle]]);
  const chain = combineKeys([isInvalid, ...parts], count);
  const order = sortRows([chain, rankRows(wholeNumbers(lines.seq))], count);
  const starts = new Int32Array(count + 1);
  let chainCount = 0;
  let row = 0;
  for (let previous = -1; row < count && isInvalid.ranks[order[row]] === 0; row++) {
    if (chain.ranks[order[row]] !== previous) starts[chainCount++] = row;
    previous = chain.ranks[order[row]];
  }
  starts[chainCount] = row;
  return { lines: pickLines(lines, order), order, starts: starts.slice(0, chainCount + 1) };
}
