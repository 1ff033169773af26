import type { Sheet } from '../present/output/sheet.ts';
import { quoted, refuse } from '../base/problem.ts';
import type { Db } from '../store/workspace.ts';
import { numbersFromTexts } from '../base/tables/numbers.ts';
import { textColumn } from '../base/tables/text-builder.ts';
import { dayOfIso, isoDate } from '../base/values/days.ts';
import { Exact, plain } from '../base/values/decimal.ts';
import { Zone } from '../base/values/zone.ts';
import { coverageOf, type Days } from './coverage.ts';
import { subtractsCongestion } from './iso-data.ts';
import { isRevised, leadingOf, meanOf, resolveDay, type HourPrice } from './resolve.ts';
import { seriesKey, seriesTitle, type Series } from './series.ts';
import { publicationReader, seriesOfNode } from './store.ts';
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

export interface MapChoice {
  series: Series;
  /** For a spread, the series that is taken off. */
  minus?: Series;
  /** Without these, the series' latest days are shown, or those `around` an older day. */
  days?: Days;
  around?: string;
}

export interface HeatMap {
  shown: Days;
  /** As many days again, on either side. */
  earlier: Days;
  later: Days;
  /** Every stretch of days that has prices, shown or not. */
  coverage: Days[];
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

const USUAL_DAYS = 31;

function daysOf(db: Db, { series, days, around }: MapChoice): [from: number, to: number] {
  if (days) return [dayOfIso(days.from), dayOfIso(days.to)];
  const wanted = around === undefined ? undefined : dayOfIso(around);
  const { first, last } =
    seriesOfNode(db, series.node).find((own) => seriesKey(own) === seriesKey(series)) ??
    refuse({
      code: 'prices.noSeries',
      cause: `The store has no ${seriesTitle(series)} prices for ${quoted(series.node)}.`,
      remedy: 'Choose another node, or import its prices.',
    });
  const isOlder = wanted !== undefined && wanted <= last - USUAL_DAYS && wanted >= first;
  const to = isOlder ? wanted + (USUAL_DAYS >> 1) : last;
  return [Math.max(first, to - USUAL_DAYS + 1), to];
}

function notesOn({ series, minus }: MapChoice, own: Rows, other: Rows | undefined): string[] {
  const notes = [
    own.timezone &&
      other?.timezone &&
      own.timezone !== other.timezone &&
      'The two nodes keep different time zones. Hours are paired by their number in the local day, not by the instant.',
    [series, minus].some((of) => of?.component === 'congestion' && subtractsCongestion(of.iso)) &&
      "NYISO's congestion is shown as published: it is subtracted from the price, where other ISOs add theirs.",
  ];
  return notes.filter((note) => typeof note === 'string');
}

/** A series by day and hour, or its spread over another. */
export function heatMap(db: Db, choice: MapChoice): HeatMap {
  const { series, minus } = choice;
  const [from, to] = daysOf(db, choice);
  const page = (step: number): Days => {
    const shift = step * (to - from + 1);
    return { from: isoDate(from + shift), to: isoDate(to + shift) };
  };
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
  return {
    shown: page(0),
    earlier: page(-1),
    later: page(1),
    coverage: coverageOf(db, series, minus),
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
    notes: notesOn(choice, own, other),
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
