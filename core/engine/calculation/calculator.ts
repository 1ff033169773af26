import type { Environment } from '../formulas/compile.ts';
import { Lack } from '../formulas/value.ts';
import { MS_PER_HOUR } from '../../base/values/days.ts';
import { FractionSum, ZERO, type Fraction } from '../../base/values/fraction.ts';
import { Zone } from '../../base/values/zone.ts';
import { rowSetsOf, type RowSet, type GivenInput } from './row-sets.ts';
import { checkPeriod, type Period } from './period.ts';
import type { Calculation, Part } from './plan-types.ts';
import { Terms, type Ground } from './terms.ts';

export interface Setting {
  environment: Environment;
  timezone: string;
  period: Period;
}

/** Of two lacks, the one to report. It goes by the wording, so that the order of rows cannot matter. */
export const firstLack = (known: Lack | undefined, found: Lack): Lack =>
  known && known.cause <= found.cause ? known : found;

/** A calculation's terms for some inputs, prices and period. Whatever adds them up or lists them starts here. */
export class Calculator {
  readonly calculation: Calculation;
  readonly zone: Zone;
  readonly period: Period;
  readonly warnings: string[] = [];
  readonly #given: ReadonlyMap<string, GivenInput>;
  readonly #rowSets = new Map<string, RowSet[]>();
  readonly #totals = new Map<string, Map<number, Fraction | Lack> | Lack>();
  readonly #ground: Ground;

  /** The tables of `given` have been `screened`. */
  constructor(calculation: Calculation, given: readonly GivenInput[], { environment, timezone, period }: Setting) {
    checkPeriod(period);
    const { intervalsPerHour } = calculation;
    this.calculation = calculation;
    this.zone = new Zone(timezone);
    this.period = period;
    this.#given = new Map(given.map((one) => [one.input.name, one]));
    for (const input of calculation.inputs.values()) {
      const { rowSets, warnings } = rowSetsOf(input, this.#given, environment, intervalsPerHour);
      this.#rowSets.set(input.name, rowSets);
      this.warnings.push(...warnings);
    }
    const totalOf: Ground['totalOf'] = (determinant, instant) => {
      const totals = this.#totals.get(determinant) ?? this.#addUp(determinant);
      this.#totals.set(determinant, totals);
      return totals instanceof Lack ? totals : (totals.get(Math.floor(instant / MS_PER_HOUR)) ?? ZERO);
    };
    this.#ground = { environment, zone: this.zone, period, intervalsPerHour, totalOf };
  }

  /** Whether any input of a determinant has a file. Without one, its charges are not calculated. */
  hasInput(determinant: string): boolean {
    return this.#partsOf(determinant).some(({ input }) => this.#given.has(input.name));
  }

  rowCountOf(input: string): number {
    return this.#given.get(input)?.table.rowCount ?? 0;
  }

  termsOf(determinant: string): Terms[] {
    if (!this.hasInput(determinant)) return [];
    return this.#partsOf(determinant).flatMap((part) =>
      (this.#rowSets.get(part.input.name) ?? []).map((rowSet) => new Terms(part, rowSet, this.#ground)),
    );
  }

  #partsOf(determinant: string): Part[] {
    return this.calculation.determinants.get(determinant) ?? [];
  }

  #addUp(determinant: string): Map<number, Fraction | Lack> | Lack {
    if (!this.hasInput(determinant)) {
      const inputs = new Set(this.#partsOf(determinant).map(({ input }) => input.name));
      return new Lack(`there is no file for ${[...inputs].join(' or ')}`);
    }
    const sums = new Map<number, { sum: FractionSum; lack?: Lack }>();
    for (const terms of this.termsOf(determinant)) {
      const { term } = terms;
      terms.walk(() => {
        const hour = Math.floor(term.start / MS_PER_HOUR);
        let total = sums.get(hour);
        if (!total) sums.set(hour, (total = { sum: new FractionSum() }));
        if (term.quantity instanceof Lack) total.lack = firstLack(total.lack, term.quantity);
        else total.sum.add(term.quantity);
      });
    }
    return new Map([...sums].map(([hour, { sum, lack }]) => [hour, lack ?? sum.value]));
  }
}
