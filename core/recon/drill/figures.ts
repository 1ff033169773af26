import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { ZERO, type Fraction } from '../../base/values/fraction.ts';
import { Cell, slotOf } from '../../engine/calculation/amounts.ts';
import { firstLack } from '../../engine/calculation/calculator.ts';
import { rollUp, type CalculatedRow } from '../../engine/calculation/roll-up.ts';
import { DEFAULT_PLACES, Lack } from '../../engine/formulas/value.ts';
import { monthEnd } from '../../engine/grain/lines.ts';
import type { Grain } from '../../engine/grain/schema.ts';
import type { CalculationBasis } from './basis.ts';
import type { DrillPlace, TheirFigure } from './lines.ts';
import { walkTerms, type PricedTerm, type TermFilter } from './walk.ts';

/** Our figures for some terms. The amount is null where `lack` says why. */
export interface OwnFigures {
  quantity: string | null;
  amount: string | null;
  lack: string | null;
}

export interface DrillFigures extends OwnFigures {
  /** The other side's, if it has one at this grain or a finer one. */
  theirs: string | null;
  /** Theirs minus ours. */
  difference: string | null;
}

export type DrillHour = DrillFigures & { hour: number };
export type DrillDay = DrillFigures & { day: string; hours: DrillHour[] };

/** One line in one month. */
export interface DrillMonth extends DrillFigures {
  charges: string[];
  /** The span that is rounded to the cent. */
  round: Grain;
  days: DrillDay[];
}

const textOf = (value: Fraction | undefined): string | null => value?.text(DEFAULT_PLACES) ?? null;

function addTo(cell: Cell, { terms: { term }, priceOf }: PricedTerm): void {
  const { quantity } = term;
  if (quantity instanceof Lack) {
    cell.lacksQuantity = true;
    cell.lack = firstLack(cell.lack, quantity);
    return;
  }
  cell.quantity.add(quantity);
  const price = priceOf();
  if (price instanceof Lack) cell.lack = firstLack(cell.lack, price);
  else cell.amount.addProduct(quantity, price);
}

function cellAt<Key>(cells: Map<Key, Cell>, key: Key): Cell {
  let cell = cells.get(key);
  if (!cell) cells.set(key, (cell = new Cell()));
  return cell;
}

const sumOf = (values: readonly (Fraction | undefined)[]): Fraction | undefined =>
  values.reduce((sum, value) => value && sum?.plus(value), ZERO);

/** A line's days and hours in a month, rounded as the calculation rounds them. */
export function monthOfLine(
  basis: CalculationBasis,
  { line, month }: Pick<DrillPlace, 'line' | 'month'>,
  ofLine: readonly TheirFigure[],
): DrillMonth {
  const { round } = basis.plan.calculation;
  const from = dayOfIso(month);
  const [cells, charges] = [new Map<number, Cell>(), new Set<string>()];
  walkTerms(basis, { line, days: { from, to: monthEnd(from) } }, (priced) => {
    charges.add(priced.pricing.charge.name);
    addTo(cellAt(cells, slotOf(priced.terms.term.day, priced.terms.term.hour)), priced);
  });
  const theirs = ofLine.filter((one) => one.month === month);
  // They may charge for a time in which we have nothing.
  for (const { grain, day, hour } of theirs) if (grain !== 'month') cellAt(cells, slotOf(dayOfIso(day), hour));
  const at = (grain: Grain): CalculatedRow[] =>
    rollUp({ grain: 'hour', lines: [{ keys: [], cells }], gaps: [], used: new Map() }, () => grain, round);

  const figuresOf = (row: CalculatedRow | undefined, within: readonly TheirFigure[]): DrillFigures => {
    const [ours, compared] = [row ? row.amount : ZERO, sumOf(within.map((one) => one.ours))];
    // Their figures for some of a span say nothing of all of it.
    const isCovered = within.length > 0 && !(ours && compared?.minus(ours).sign !== 0);
    const their = isCovered ? sumOf(within.map((one) => one.amount)) : undefined;
    return {
      quantity: textOf(row ? row.quantity : ZERO),
      amount: textOf(ours),
      lack: row?.lack?.cause ?? null,
      theirs: textOf(their),
      difference: textOf(ours && their?.minus(ours)),
    };
  };
  const hoursByDay = Map.groupBy(at('hour'), ({ day }) => day);
  const days = at('day').map((row): DrillDay => {
    const day = isoDate(row.day);
    const ofDay = theirs.filter((one) => one.grain !== 'month' && one.day === day);
    const hours = (hoursByDay.get(row.day) ?? [])
      .filter(({ hour }) => hour > 0)
      .map((own) => ({
        ...figuresOf(
          own,
          ofDay.filter(({ hour }) => hour === own.hour),
        ),
        hour: own.hour,
      }));
    return { ...figuresOf(row, ofDay), day, hours };
  });
  const isWhole =
    theirs.some(({ grain }) => grain === 'month') || days.every((day) => day.theirs !== null || day.amount === '0');
  return { ...figuresOf(at('month').at(0), isWhole ? theirs : []), charges: [...charges], round, days };
}

export type DrillNode = OwnFigures & { node: string };

/** Exact figures by node: those with a gap first, and then by name. */
export function nodesBehind(basis: CalculationBasis, filter: TermFilter): DrillNode[] {
  const cells = new Map<string, Cell>();
  walkTerms(basis, filter, (priced) => addTo(cellAt(cells, priced.node), priced));
  return Array.from(cells, ([node, { quantity, amount, lack, lacksQuantity }]) => ({
    node,
    quantity: lacksQuantity ? null : textOf(quantity.value),
    amount: lack ? null : textOf(amount.value),
    lack: lack?.cause ?? null,
  })).sort((a, b) => Number(a.lack === null) - Number(b.lack === null) || (a.node < b.node ? -1 : 1));
}
