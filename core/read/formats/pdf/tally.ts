import { counted, quoted } from '../../../base/problem.ts';
import { Exact, plain } from '../../../base/values/decimal.ts';
import { showNumber } from '../../../base/values/display.ts';
import { readNumber, type DecimalMark } from '../../../base/values/number-text.ts';
import type { TotalKind } from './figures.ts';
import { placeInWords } from '../../../base/pdf.ts';
import { lineText, shapeOf, type PrintedLine } from './page.ts';

/** A reason not to trust a table's lines until a person has held them against the page. */
export interface PdfDoubt {
  line?: number;
  cause: string;
}

const shown = (value: Exact): string => showNumber(plain(value), 2);

/** Adds up one column's lines, and holds each printed total against them. */
export class RunningTally {
  readonly doubts: PdfDoubt[] = [];
  sum = new Exact(0);
  count = 0;
  readonly #mark: DecimalMark;
  /** The sum at each place where a total may start from: the top, an earlier total, or a new page. */
  readonly #starts = new Map([['0', 0]]);
  readonly #agreed = new Set<string>();
  readonly #amounts = new Set<string>();
  /** How many lines the totals with each label cover, one after another from the top. */
  readonly #reach = new Map<string, number>();
  #lastTotal = { sum: this.sum, count: 0 };
  #page = 0;

  constructor(mark: DecimalMark) {
    this.#mark = mark;
  }

  valueOf(text: string | undefined): Exact | undefined {
    const value = text === undefined ? undefined : readNumber(text)[this.#mark];
    return value === undefined ? undefined : new Exact(value);
  }

  add(text: string, page: number): void {
    if (page !== this.#page) this.#markStart();
    this.#page = page;
    const value = this.valueOf(text) ?? new Exact(0);
    this.#amounts.add(plain(value.abs()));
    this.sum = this.sum.plus(value);
    this.count++;
  }

  /** Whether it is the sum of the lines from some start. */
  agrees(value: Exact): boolean {
    return (this.#starts.get(plain(this.sum.minus(value))) ?? this.count) < this.count;
  }

  /** Whether the figure, with either sign, is one that the table has accounted for. */
  knows(value: Exact): boolean {
    return this.#amounts.has(plain(value.abs())) || this.sum.abs().eq(value.abs());
  }

  /** Whether it repeats an earlier total, with no line since the last. */
  restates(value: Exact): boolean {
    return this.#lastTotal.count === this.count && this.#agreed.has(plain(value));
  }

  hold(line: PrintedLine, kind: TotalKind, value: Exact): void {
    if (this.agrees(value) || this.restates(value)) {
      const [label, from] = [shapeOf(lineText(line)), this.#starts.get(plain(this.sum.minus(value)))];
      if (kind === 'total' && (from === 0 || from === this.#reach.get(label))) this.#reach.set(label, this.count);
      this.#agreed.add(plain(value));
      this.#amounts.add(plain(value.abs()));
    } else this.#doubt(line, value);
    this.#lastTotal = { sum: this.sum, count: this.count };
    this.#markStart();
  }

  /** Every line is in a total that agrees. */
  get isProved(): boolean {
    return this.#reach.values().some((count) => count === this.count);
  }

  #markStart(): void {
    if (!this.#starts.has(plain(this.sum))) this.#starts.set(plain(this.sum), this.count);
  }

  #doubt(line: PrintedLine, value: Exact): void {
    const whole = { sum: this.sum, count: this.count };
    const section = { sum: this.sum.minus(this.#lastTotal.sum), count: this.count - this.#lastTotal.count };
    const gapTo = ({ sum }: typeof whole): Exact => value.minus(sum).abs();
    const nearest = section.count > 0 && gapTo(section).lt(gapTo(whole)) ? section : whole;
    this.doubts.push({
      line: line.line,
      cause: `The printed total on ${placeInWords(line.line)} (${quoted(lineText(line))}) is ${shown(value)}, but its ${counted(nearest.count, 'line adds', 'lines add')} up to ${shown(nearest.sum)}: a gap of ${shown(gapTo(nearest))}.`,
    });
  }
}
