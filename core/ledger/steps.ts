import { counted } from '../base/problem.ts';
import { gathered, IntList } from '../base/tables/arrays.ts';
import { BLANK, type NumberColumn } from '../base/tables/column.ts';
import { bigUnits, NumberBuilder, sumOf, withoutSigns } from '../base/tables/numbers.ts';
import { pickRows } from '../base/tables/reshape.ts';
import { showMoney } from '../base/values/display.ts';
import { isoDate } from '../base/values/days.ts';
import { placesOf, unitsOf } from '../base/values/units.ts';
import type { Movement } from './history.ts';
import { dollars, lineName, type Lines } from './lines.ts';
import { sizeOf, type Step } from './rules.ts';
import { STATES } from './states.ts';

/** The steps that lines took in one import or decision, in order, as columns. They never change. */
export interface Steps {
  id: Int32Array;
  state: Uint8Array;
  decided: Uint8Array;
  /** For a posting: its cents and its GL period. Else blank. */
  delta: NumberColumn;
  period: Int32Array;
}

/** Whole cents in a plain decimal of dollars. A size in cents is above the one exactly when it is above the other. */
export function wholeCents(text: string): bigint {
  const scale = Math.max(placesOf(text), 2);
  return unitsOf(text, scale) / 10n ** BigInt(scale - 2);
}

/** Only a chain's initial posting posts its whole amount at sequence 0, and that raises no alert. */
export const isAlert = ({ seq, amount }: Lines, row: number, delta: bigint, materiality: bigint): boolean =>
  sizeOf(delta) > materiality && (seq[row] > 0 || delta !== bigUnits(amount, row));

const POSTED = STATES.indexOf('posted');

/** Gathers the steps of many chains, giving each posting its period. */
export class StepList {
  readonly #rows: IntList;
  readonly #states: IntList;
  readonly #decided: IntList;
  readonly #periods: IntList;
  /** By row: a line posts at most once. */
  readonly #deltas: NumberBuilder;
  readonly #lines: Lines;
  readonly #firstOpen: number;

  constructor(lines: Lines, firstOpenPeriod: number, expectedSteps: number) {
    [this.#rows, this.#states, this.#decided, this.#periods] = [1, 2, 3, 4].map(() => new IntList(expectedSteps + 1));
    this.#deltas = new NumberBuilder(lines.id.length, 2);
    this.#lines = lines;
    this.#firstOpen = firstOpenPeriod;
  }

  add(row: number, { state, decided, delta }: Omit<Step, 'index'>): void {
    if (delta !== undefined) this.#deltas.set(row, delta);
    this.#rows.push(row);
    this.#states.push(state === 'posted' ? POSTED : STATES.indexOf(state));
    this.#decided.push(Number(decided));
    this.#periods.push(delta === undefined ? BLANK : Math.max(this.#lines.duePeriod[row], this.#firstOpen));
  }

  /** For each line, the state of its last step plus one; 0 if it took none. */
  reached(): Uint8Array {
    const [rows, states] = [this.#rows.view(), this.#states.view()];
    const reached = new Uint8Array(this.#lines.id.length);
    for (let step = 0; step < rows.length; step++) reached[rows[step]] = states[step] + 1;
    return reached;
  }

  finish(): StepsTaken {
    const [rows, period] = [this.#rows.view(), this.#periods.view()];
    const postedRows = rows.slice();
    for (let step = 0; step < rows.length; step++) if (period[step] === BLANK) postedRows[step] = -1;
    const steps = {
      id: gathered(this.#lines.id, rows),
      state: new Uint8Array(this.#states.view()),
      decided: new Uint8Array(this.#decided.view()),
      delta: pickRows(this.#deltas.finish(), postedRows),
      period,
    };
    return { lines: this.#lines, rows, steps };
  }
}

/** Steps, and the lines that they are of. */
export interface StepsTaken {
  lines: Lines;
  /** For each step, its line's row. */
  rows: Int32Array;
  steps: Steps;
}

/** A sentence, and then the first few of the cases that it counts. */
export function warningOf(sentence: string, cases: readonly number[], word: (item: number) => string): string[] {
  const shown = cases.slice(0, 3).map(word).join('; ');
  return cases.length === 0 ? [] : [`${sentence}: ${shown}${cases.length > 3 ? '; ...' : '.'}`];
}

/** What was posted, and a warning if that raises alerts. */
export function movementOf({ lines, rows, steps }: StepsTaken, materiality: string): [Movement, warnings: string[]] {
  const most = wholeCents(materiality);
  const limit = Number(most);
  const { delta, period } = steps;
  const sizes = withoutSigns(delta);
  // A double is enough to pass over the postings that are plainly small.
  const isSmall = sizes.kind === 'decimal' ? (step: number): boolean => sizes.units[step] < limit : undefined;
  const alerts: number[] = [];
  let postings = 0;
  for (let step = 0; step < rows.length; step++) {
    if (period[step] === BLANK) continue;
    postings++;
    if (!isSmall?.(step) && isAlert(lines, rows[step], bigUnits(delta, step), most)) alerts.push(step);
  }
  const [net, gross] = [delta, sizes].map((column) => unitsOf(sumOf(column), 2));
  const warnings = warningOf(
    `${counted(alerts.length, 'revision')} above the materiality setting of ${showMoney(materiality)}`,
    alerts,
    (step) => `${lineName(lines, rows[step])}, ${showMoney(dollars(bigUnits(steps.delta, step)), { signed: true })}`,
  );
  return [{ postings, net: dollars(net), gross: dollars(gross), alerts: alerts.length, materiality }, warnings];
}

export function daysOf({ lines, rows }: StepsTaken): [from: string, to: string] | null {
  let [from, to] = [Infinity, BLANK];
  for (let step = 0; step < rows.length; step++) {
    const day = lines.day[rows[step]];
    if (day === BLANK) return null;
    from = Math.min(from, day);
    to = Math.max(to, day);
  }
  return rows.length === 0 ? null : [isoDate(from), isoDate(to)];
}
