import { rowScope } from '../formulas/columns.ts';
import { compile, type Environment, type Reader, type Scope } from '../formulas/compile.ts';
import type { Cursor } from '../formulas/evaluator.ts';
import { namesIn, type Expression } from '../formulas/expression.ts';
import { Lack } from '../formulas/value.ts';
import { BLANK, cellText, isBlank } from '../../base/tables/column.ts';
import { columnOf, integersOf, type Table } from '../../base/tables/table.ts';
import { MS_PER_HOUR } from '../../base/values/days.ts';
import { Fraction } from '../../base/values/fraction.ts';
import type { Zone } from '../../base/values/zone.ts';
import type { RowSet } from './row-sets.ts';
import { daysOf, spanOf, type Period } from './period.ts';
import { THIS_DAY, THIS_HOUR, type Part } from './plan-types.ts';
import { intervalReader } from './screen.ts';
import { HourQuantities } from './whole-hours.ts';

/** One row's quantity in one hour or interval. The same object is moved from term to term. */
export interface Term extends Cursor {
  /** In the zone of the row's calendar, or else the model's. */
  day: number;
  hour: number;
  /** From 1; 0 for the whole hour. */
  interval: number;
  quantity: Fraction | Lack;
}

export interface Ground {
  environment: Environment;
  zone: Zone;
  period: Period;
  intervalsPerHour: number;
  /** A determinant's total for the hour that holds an instant. */
  totalOf(determinant: string, instant: number): Fraction | Lack;
}

const SECONDS_PER_HOUR = 3600;

/** The terms that one part of a determinant makes of a set of rows. */
export class Terms {
  readonly term: Term = { row: 0, start: 0, seconds: 0, day: 0, hour: 0, interval: 0, quantity: new Fraction(0) };
  readonly part: Part;
  readonly rowSet: RowSet;
  readonly scope: Scope;
  readonly #ground: Ground;

  constructor(part: Part, rowSet: RowSet, ground: Ground) {
    this.part = part;
    this.rowSet = rowSet;
    this.#ground = ground;
    const { term } = this;
    const reader = (name: string): Reader => {
      if (name === THIS_DAY) return { read: () => term.day };
      return { read: name === THIS_HOUR ? () => new Fraction(term.hour) : () => ground.totalOf(name, term.start) };
    };
    this.scope = rowScope(rowSet.table, ground.environment, term, reader);
  }

  /** Compiles a formula for a number. A blank is never zero, so it is a lack, which names the blank fields. */
  number(expression: Expression): () => Fraction | Lack {
    const evaluate = compile(expression, this.scope) as () => Fraction | Lack | null;
    const { table } = this.rowSet;
    const fields = namesIn(expression).filter((name) => table.columns.has(name));
    const blank = (): Lack => {
      const blanks = fields.filter((name) => isBlank(columnOf(table, name), this.term.row));
      return new Lack(`a row of ${this.part.input.name} has no ${blanks.join(' or ') || 'value'}`);
    };
    return () => evaluate() ?? blank();
  }

  /**
   * Moves `term` through every term in the period. `onRow` is told before a row's first, and may be all that is wanted.
   * `onHour` is offered each whole hour of intervals at its first row. If it takes it, the other rows are passed over.
   * It is for a part whose `where` is the same for all of an hour's rows.
   */
  walk(onTerm: (() => void) | undefined, onRow?: () => void, onHour?: (quantities: HourQuantities) => boolean): void {
    const { part, term, scope } = this;
    const { table, startsWholeHour } = this.rowSet;
    const { period, intervalsPerHour, environment } = this.#ground;
    const { first, last } = daysOf(part.input, table);
    const hours = part.input.hour === undefined ? undefined : integersOf(table, part.input.hour);
    const intervalOf = intervalReader(part.input, table, environment);
    const where = part.where && compile(part.where, scope);
    const quantityOf = this.number(part.quantity);
    const calendarOf = this.#calendarReader(table);
    const share = new Fraction(1, intervalsPerHour);
    let lack: Lack | undefined;
    const latest = { zone: this.#ground.zone, day: NaN, start: NaN };

    const visit = (hourStart: number, interval: number, isShare: boolean): void => {
      term.interval = interval;
      term.seconds = interval === 0 ? SECONDS_PER_HOUR : SECONDS_PER_HOUR / intervalsPerHour;
      term.start = interval === 0 ? hourStart : hourStart + (interval - 1) * term.seconds * 1000;
      const quantity = lack ?? quantityOf();
      term.quantity = isShare && quantity instanceof Fraction ? quantity.times(share) : quantity;
      onTerm?.();
    };
    const visitHour = (dayStart: number, hour: number, interval: number): void => {
      term.hour = hour;
      const hourStart = dayStart + (hour - 1) * MS_PER_HOUR;
      if (interval !== 0 || !part.byInterval || lack) return visit(hourStart, interval, false);
      for (let each = 1; each <= intervalsPerHour; each++) visit(hourStart, each, true);
    };
    const quantities = new HourQuantities(intervalsPerHour);
    const offerHour = (row: number, dayStart: number, hour: number): boolean => {
      const hourStart = dayStart + (hour - 1) * MS_PER_HOUR;
      let isAlike = true;
      quantities.clear();
      term.hour = hour;
      term.seconds = SECONDS_PER_HOUR / intervalsPerHour;
      for (term.row = row; isAlike && term.row < row + intervalsPerHour; term.row++) {
        const interval = intervalOf(term.row);
        term.start = hourStart + (interval - 1) * term.seconds * 1000;
        isAlike = quantities.put(interval, quantityOf());
      }
      term.row = row;
      term.start = hourStart;
      return isAlike && onHour?.(quantities) === true;
    };
    const offersHours = onHour && part.input.block === undefined && part.input.lastDay === undefined;

    /** Gives the number of rows that it has dealt with. */
    const visitRow = (row: number): number => {
      term.row = row;
      const isSound = table.faults.codes[row] === 0;
      // Nothing in an invalid row can be trusted to rule it out.
      const applies = where && (isSound || this.rowSet.kind === 'absent') ? where() : true;
      const isWholeHour = offersHours && startsWholeHour?.[row] === 1;
      if (applies === false) return isWholeHour ? intervalsPerHour : 1;
      const span = isSound ? undefined : spanOf(first[row], last[row], period);
      const from = Math.max(span ? span.from : first[row], period.from);
      const to = Math.min(span ? span.to : last[row], period.to);
      if (from > to) return 1;
      lack = !isSound
        ? this.#lackOf(row)
        : applies === true
          ? undefined
          : ((applies as Lack | null) ?? this.#undecided);
      onRow?.();
      if (!onTerm) return 1;
      const { zone, hoursOn } = calendarOf();
      const interval = isSound ? intervalOf(row) : 0;
      for (term.day = from; term.day <= to; term.day++) {
        if (term.day !== latest.day || zone !== latest.zone)
          Object.assign(latest, { zone, day: term.day, start: zone.startOfDay(term.day) });
        const dayStart = latest.start;
        if (hours && isWholeHour && !lack && offerHour(row, dayStart, hours[row])) return intervalsPerHour;
        if (hours && hours[row] !== BLANK && from === to) visitHour(dayStart, hours[row], interval);
        else for (const hour of hoursOn(term.day)) visitHour(dayStart, hour, 0);
      }
      return 1;
    };
    for (let row = 0; row < table.rowCount;) row += visitRow(row);
  }

  get #undecided(): Lack {
    return new Lack(`a blank leaves it open whether a row of ${this.part.input.name} counts`);
  }

  #lackOf(row: number): Lack {
    const fault = cellText(this.rowSet.table.faults, row);
    return new Lack(this.rowSet.kind === 'absent' ? fault : `a row of ${this.part.input.name} is invalid (${fault})`);
  }

  /** The zone and the hours of the term's row: its block's, or all of the model's. */
  #calendarReader(table: Table): () => { zone: Zone; hoursOn: (day: number) => readonly number[] } {
    const { zone, environment } = this.#ground;
    const everyHour = {
      zone,
      hoursOn: (day: number) => Array.from({ length: zone.hoursIn(day) }, (_, index) => index + 1),
    };
    const { block, calendar } = this.part.input;
    if (block === undefined) return () => everyHour;
    const textOf = (field?: string): string =>
      field === undefined ? '' : cellText(columnOf(table, field), this.term.row);
    return () => {
      const found = environment.blocks(textOf(block), textOf(calendar));
      return typeof found === 'string' ? everyHour : { zone: found.zone, hoursOn: (day) => found.hoursOn(day) };
    };
  }
}
