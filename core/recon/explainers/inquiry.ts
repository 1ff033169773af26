import type { Table } from '../../base/tables/table.ts';
import { ZERO, type Fraction } from '../../base/values/fraction.ts';
import { addUp, slotFinder, type Cell } from '../../engine/calculation/amounts.ts';
import type { Period } from '../../engine/calculation/period.ts';
import { finerOf } from '../../engine/calculation/roll-up.ts';
import { monthEnd, monthStart } from '../../engine/grain/lines.ts';
import type { Grain } from '../../engine/grain/schema.ts';
import type { MatcherResult } from '../../engine/matching/result.ts';
import type { MatcherPlan, Side } from '../../engine/models/plan-types.ts';
import type { PricePins } from '../../prices/standing/pins.ts';
import type { Db } from '../../store/workspace.ts';
import type { Suspicion } from '../causes/suspicion.ts';
import type { CalculationBasis } from '../drill/basis.ts';
import { calculatorOn } from '../drill/walk.ts';
import { comparedLines, totalOfAll, type ComparedLine } from './compared-lines.ts';

/** What an explainer says of some breaks. With a null cause it is a doubt: something fits, but cannot be relied on. */
export interface Fit extends Suspicion {
  lines: readonly ComparedLine[];
  /** For a doubt: it fits so well that no other cause may be named. */
  isRival?: boolean;
}

export interface Explainer {
  /** What it tries, to follow "Tried:" where nothing fits. */
  tries(inquiry: Inquiry): string | undefined;
  explain(inquiry: Inquiry): Iterable<Fit>;
  /** It is heard only where no other explainer finds a cause. */
  isLastResort?: boolean;
}

/** Some days' exact figures: each line's cells, by its name. */
export type Recalculated = ReadonlyMap<string, ReadonlyMap<number, Cell>>;

export interface Circumstances {
  db: Db;
  basis: CalculationBasis;
  pins: PricePins | undefined;
  matcher: MatcherPlan;
  result: MatcherResult;
  tables: Record<Side, Table>;
}

const CENTS = 2;

/** One matcher's result in a run of a calculated model, and the means to ask what would have come out otherwise. */
export class Inquiry {
  readonly run: Circumstances;
  readonly lines: ComparedLine[];
  readonly breaks: ComparedLine[];
  readonly #grain: Grain;
  readonly #round: Grain;
  readonly #bySpan = new Map<number, Recalculated>();

  constructor(run: Circumstances) {
    this.run = run;
    this.lines = comparedLines(run.basis, run.matcher, run.result, run.tables);
    this.breaks = this.lines.filter(({ isBreak }) => isBreak);
    this.#round = run.basis.plan.calculation.round;
    this.#grain = this.lines.reduce((finest, { grain }) => finerOf(finest, grain), this.#round);
  }

  /** Whose statement it is, for a sentence's start. */
  get party(): string {
    return this.run.basis.plan.calculation.iso ?? 'The statement';
  }

  /** Some days, widened to the spans that are rounded. */
  wholeSpans({ from, to }: Period): Period {
    return this.#round === 'month' ? { from: monthStart(from), to: monthEnd(to) } : { from, to };
  }

  /** Works some days out again, with other prices, rows or calendars. */
  recalculate(days: Period, changes: Partial<CalculationBasis> = {}): Recalculated {
    const calculator = calculatorOn({ ...this.run.basis, ...changes }, this.wholeSpans(days));
    const lines = calculator ? addUp(calculator, this.#grain).lines : [];
    return new Map(lines.map(({ keys, cells }) => [keys.join('\n'), cells]));
  }

  /** The run's own figures for a day. */
  figuresOn(day: number): Recalculated {
    const span = this.wholeSpans({ from: day, to: day });
    const figures = this.#bySpan.get(span.from) ?? this.recalculate(span);
    this.#bySpan.set(span.from, figures);
    return figures;
  }

  /** The cells of some days of a line, parted into the spans that are rounded. By default they are the run's own. */
  spansOf(line: ComparedLine, days: Period = line, figures?: Recalculated): Cell[][] {
    const [slotOf, spanOf] = [slotFinder(this.#grain), slotFinder(this.#round)];
    const hours =
      this.#grain === 'hour' && line.hour === 0 ? Array.from({ length: 25 }, (_, at) => at + 1) : [line.hour];
    return line.names.flatMap((name) => {
      const spans = new Map<number, Set<Cell>>();
      for (let day = Math.max(days.from, line.from); day <= Math.min(days.to, line.to); day++) {
        const cells = (figures ?? this.figuresOn(day)).get(name);
        for (const hour of hours) {
          const [cell, span] = [cells?.get(slotOf(day, hour)), spanOf(day, hour)];
          if (cell) spans.set(span, (spans.get(span) ?? new Set<Cell>()).add(cell));
        }
      }
      return Array.from(spans.values(), (cells) => [...cells]);
    });
  }

  /** What some days of a line come to, rounded as the model rounds. Undefined if they have a gap. */
  amountOf(line: ComparedLine, days: Period = line, figures?: Recalculated): Fraction | undefined {
    const isRounded = finerOf(line.grain, this.#round) === this.#round;
    return totalOfAll(
      this.spansOf(line, days, figures).map((cells) => {
        const exact = totalOfAll(cells.map(({ amount, lack }) => (lack ? undefined : amount.value)));
        return isRounded ? exact?.rounded(CENTS) : exact;
      }),
    );
  }

  /** What rounding took from the span of a line that holds an hour. */
  roundedAway(line: ComparedLine, day: number, hour: number): Fraction {
    const span = this.wholeSpans({ from: day, to: day });
    const [cells = []] = this.spansOf(this.#round === 'hour' ? { ...line, hour } : line, span);
    const exact = totalOfAll(cells.map(({ amount }) => amount.value)) ?? ZERO;
    return exact.minus(exact.rounded(CENTS));
  }
}
