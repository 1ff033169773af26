import type { Sheet } from '../output/sheet.ts';
import type { Db } from '../store/workspace.ts';
import { numbersFromTexts } from '../tables/numbers.ts';
import { textColumn } from '../tables/text-builder.ts';
import { dayOfIso, isoDate } from '../values/days.ts';
import { Exact, plain } from '../values/decimal.ts';
import { Zone } from '../values/zone.ts';
import { isRevised, leadingOf, meanOf, resolveDay, type HourPrice } from './resolve.ts';
import type { Series } from './series.ts';
import { publicationReader } from './store.ts';
import { HOURS } from './wide.ts';

export interface MapCell {
  state: HourPrice['state'];
  price: string;
  revised: boolean;
  /** Where the price lies on the colour scale, from -1 to 1. Below 0 is a negative price. */
  shade: number;
}

export interface MapDay {
  date: string;
  hours: number;
  mean: string;
  cells: MapCell[];
}

export interface HeatMap {
  days: MapDay[];
  /** Empty where no hour has a price. */
  mean: string;
  lowest: string;
  highest: string;
  /** The prices at the two ends of the colour scale. */
  scale: { low: string; high: string };
  counts: { gaps: number; conflicts: number; incomplete: number; revised: number };
  notes: string[];
}

type Cell = Omit<MapCell, 'shade'>;

interface Rows {
  timezone: string | undefined;
  days: { hours: number; cells: Cell[] }[];
}

function rowsOf(db: Db, series: Series, from: number, to: number): Rows {
  const publications = publicationReader(db)(series, from, to);
  const timezone = publications.length > 0 ? leadingOf(publications).timezone : undefined;
  const zone = timezone === undefined ? undefined : new Zone(timezone);
  const byDay = Map.groupBy(publications, ({ day }) => day);
  const days = Array.from({ length: to - from + 1 }, (_, step) => {
    const hours = zone?.hoursIn(from + step) ?? 24;
    const resolved = resolveDay(byDay.get(from + step) ?? [], hours);
    return {
      hours,
      cells: resolved.map((hour) => ({ state: hour.state, price: hour.price, revised: isRevised(hour) })),
    };
  });
  return { timezone, days };
}

/** A spread is no better than the worse of its two prices. */
const WORST_FIRST: Cell['state'][] = ['conflict', 'gap', 'none', 'incomplete', 'ok'];

function difference(a: Cell, b: Cell): Cell {
  const state = WORST_FIRST.find((worst) => worst === a.state || worst === b.state) ?? 'ok';
  const price = a.price === '' || b.price === '' ? '' : plain(new Exact(a.price).minus(b.price));
  return { state, price, revised: a.revised || b.revised };
}

const pricesIn = (cells: readonly Cell[]): string[] => cells.map(({ price }) => price).filter(Boolean);

const meanOfHours = (prices: readonly string[]): string =>
  prices.length === 0 ? '' : meanOf(prices.map((price) => ({ price, seconds: 1 })));

/** The share of prices left off each end of the colour scale, so that one spike does not wash out the rest. */
const OUTLIERS = 0.02;

function shadeOf(price: number, low: number, high: number): number {
  const shade =
    low < 0 || price < 0 ? price / Math.max(-low, Math.abs(high)) : Math.max(0, (price - low) / (high - low));
  return Math.max(-1, Math.min(1, shade || 0));
}

/** A series by day and hour, or its spread over another: `series` minus `minus`. */
export function heatMap(db: Db, series: Series, minus: Series | undefined, from: number, to: number): HeatMap {
  const own = rowsOf(db, series, from, to);
  const other = minus && rowsOf(db, minus, from, to);
  const rows = own.days.map(({ hours, cells }, step) => ({
    hours,
    cells: other ? cells.map((cell, index) => difference(cell, other.days[step].cells[index])) : cells,
  }));
  const cells = rows.flatMap((row) => row.cells);
  const sorted = pricesIn(cells).sort((a, b) => Number(a) - Number(b));
  const cut = Math.floor(sorted.length * OUTLIERS);
  const [low, high] = [sorted.at(cut) ?? '', sorted.at(-1 - cut) ?? ''];
  const countOf = (state: Cell['state']): number => cells.filter((cell) => cell.state === state).length;
  const notes = [
    own.timezone && other?.timezone && own.timezone !== other.timezone
      ? 'The two nodes keep different time zones. Hours are paired by their number in the local day, not by the instant.'
      : '',
    [series, minus].some((of) => of?.iso === 'NYISO' && of.component === 'congestion')
      ? "NYISO's congestion is shown as published: it is subtracted from the price, where other ISOs add theirs."
      : '',
  ];
  return {
    days: rows.map((row, step) => ({
      date: isoDate(from + step),
      hours: row.hours,
      mean: meanOfHours(pricesIn(row.cells)),
      cells: row.cells.map((cell) => ({ ...cell, shade: shadeOf(Number(cell.price), Number(low), Number(high)) })),
    })),
    mean: meanOfHours(sorted),
    lowest: sorted.at(0) ?? '',
    highest: sorted.at(-1) ?? '',
    scale: { low, high },
    counts: {
      gaps: countOf('gap'),
      conflicts: countOf('conflict'),
      incomplete: countOf('incomplete'),
      revised: cells.filter(({ revised }) => revised).length,
    },
    notes: notes.filter(Boolean),
  };
}

export const mapSheet = ({ days }: HeatMap): Sheet => ({
  columns: [
    { title: 'date', data: { kind: 'date', values: Int32Array.from(days, ({ date }) => dayOfIso(date)) } },
    ...HOURS.map((hour) => ({
      title: String(hour),
      data: numbersFromTexts(textColumn(days.map(({ cells }) => cells[hour - 1].price))),
    })),
    { title: 'mean', data: numbersFromTexts(textColumn(days.map(({ mean }) => mean))) },
  ],
  lines: days.length,
});
