import { LIMITS, pastLimit } from '../../base/limits.ts';
import { counted } from '../../base/problem.ts';
import { IntList } from '../../base/tables/arrays.ts';
import { damaged } from '../rows/damaged.ts';
import { LEG_TAGS, legTrades, type Fields } from './fix-legs.ts';
import { warnBriefly } from '../rows/named-rows.ts';
import type { Row } from '../rows/raw-table.ts';

const SOH = '\u0001';
const [MESSAGE_TYPE, SIDE, PARTY_ID, PARTY_ROLE, LEG_COUNT] = ['35', '54', '448', '452', '555'];
/** Marks a report of one leg of a spread. */
const LEG_REPORT = '442=2';
const TRADE_CAPTURE_REPORT = 'AE';
/** Tags of the whole report, which a sender may put after its sides. */
const OF_REPORT = new Set('17 31 32 48 55 60 75 150 167 200 207 487 571 856 1003'.split(' '));

interface Report {
  /** The fields before the first side. */
  shared: Fields;
  sides: Fields[];
  legs: Fields[];
}

/** A FIX log. A message is cited by its line; or, if any two share a line, by its place in the file. */
export class FixLog {
  readonly #text: string;
  readonly #bytes: Buffer;
  readonly #file: string;
  /** What stands between fields: SOH on the wire, and `|` or `^A` in a log for people. */
  readonly #mark: string;
  readonly #starts = new IntList();
  readonly #ends = new IntList();
  readonly #cited: Int32Array;
  #sent: string[] | undefined;

  constructor(text: string, bytes: Buffer, file: string) {
    this.#text = text;
    this.#bytes = bytes;
    this.#file = file;
    this.#mark = /8=FIXT?\.\d\.\d(\W\w?)9=/.exec(text)?.[1] ?? SOH;
    const lines = this.#findMessages();
    this.#cited = lines.some((line, at) => line === lines[at - 1]) ? lines.map((_, at) => at + 1) : lines;
  }

  textAt(line: number): string {
    const index = this.#cited.indexOf(line);
    return index < 0 ? '' : this.#message(index).replaceAll(SOH, '|');
  }

  /** A row for each side, and leg, of each trade capture report. `452=24` stands for the party whose role is 24. */
  *rows(tags: readonly string[], warnings: string[]): Generator<Row> {
    let others = 0;
    const reportsLegs = this.#text.includes(`${this.#mark}${LEG_REPORT}${this.#mark}`);
    for (const [index, line] of this.#cited.entries()) {
      const { shared, sides, legs } = this.#reportOf(index, warnings);
      if (shared.get(MESSAGE_TYPE) !== TRADE_CAPTURE_REPORT) {
        others++;
        continue;
      }
      if (legs.length > 1 && reportsLegs)
        warnBriefly(
          warnings,
          'it reports both spreads and their legs, each as a row. Filter on the column report_type.',
        );
      for (const side of sides.length > 0 ? sides : [shared]) {
        const trade = new Map([...shared, ...side]);
        const trades = legs.length < 2 || reportsLegs ? [trade] : legTrades(trade, legs, sides.length, warnings);
        for (const own of trades) yield { cells: tags.map((tag) => own.get(tag) ?? ''), line };
      }
    }
    if (others > 0) warnings.push(`${counted(others, 'message')} other than trade capture reports gave no rows.`);
  }

  #message(index: number): string {
    return this.#text.slice(this.#starts.items[index], this.#ends.items[index]);
  }

  /** A tag that repeats in one part of a message keeps its first value. */
  #reportOf(index: number, warnings: string[]): Report {
    this.#check(index, warnings);
    const report: Report = { shared: new Map(), sides: [], legs: [] };
    const { shared, sides, legs } = report;
    let [party, before, opensLeg] = ['', '', ''];
    for (const field of this.#message(index).split(this.#mark)) {
      const tag = field.slice(0, Math.max(0, field.indexOf('=')));
      const value = field.slice(tag.length + 1);
      // Each item of a group starts with the tag that follows the group's count.
      if (before.startsWith(`${LEG_COUNT}=`) && before !== `${LEG_COUNT}=0`) opensLeg ||= tag;
      before = field;
      if (opensLeg && tag === opensLeg) legs.push(new Map());
      if (tag === SIDE) sides.push(new Map());
      if (tag === PARTY_ID) party = value;
      const scope = (LEG_TAGS.has(tag) ? legs.at(-1) : OF_REPORT.has(tag) ? shared : sides.at(-1)) ?? shared;
      const key = tag === PARTY_ROLE ? field : tag;
      if (!scope.has(key)) scope.set(key, tag === PARTY_ROLE ? party : value);
    }
    return report;
  }

  /** A message with a character for each of its bytes, which are what its checksum counts. */
  #asSent(index: number): string {
    const message = this.#message(index);
    if (Buffer.byteLength(message) === message.length) return message;
    // A mark starts with a sign, such as | or ^, which a pattern needs escaped.
    this.#sent ??= this.#bytes.toString('latin1').match(new RegExp(`8=FIX.*?\\${this.#mark}10=\\d{3}`, 'gs')) ?? [];
    // A log that was saved as UTF-16 does not hold those bytes.
    return this.#sent[index] ?? Buffer.from(message).toString('latin1');
  }

  /** A log for people is often edited, so only a message as it came off the wire is refused for its checksum. */
  #check(index: number, warnings: string[]): void {
    const fields = this.#asSent(index).split(this.#mark);
    const line = this.#cited[index];
    const stated = Number(fields[fields.length - 1].slice(3));
    const passes = (mark: string): boolean =>
      Buffer.from(fields.slice(0, -1).join(mark) + mark, 'latin1').reduce((sum, byte) => sum + byte, 0) % 256 ===
      stated;
    if (passes(SOH) || passes(this.#mark)) return;
    if (this.#mark === SOH) damaged('FIX file', this.#file, 'a message fails its checksum', line);
    warnBriefly(warnings, 'some messages fail their checksums, so they were changed after they were sent.');
  }

  #findMessages(): Int32Array {
    const [text, mark, lines] = [this.#text, this.#mark, new IntList()];
    const lineEnd = text.includes('\n') ? '\n' : '\r';
    let [line, nextLineEnd] = [1, text.indexOf(lineEnd)];
    let end = 0;
    for (let start = text.indexOf('8=FIX'); start >= 0;) {
      for (; nextLineEnd >= 0 && nextLineEnd < start; line++) nextLineEnd = text.indexOf(lineEnd, nextLineEnd + 1);
      this.#checkGap(text.slice(end, start), line);
      const trailer = text.indexOf(`${mark}10=`, start);
      end = trailer + mark.length + '10=000'.length;
      const message = text.slice(start, end);
      if (trailer < 0 || !/^\d{3}$/.test(message.slice(-3)) || /.8=FIXT?\.\d\.\d\W/s.test(message))
        damaged('FIX file', this.#file, 'a message stops before its checksum (tag 10)', line);
      if (message.length > LIMITS.cellBytes) pastLimit('cellBytes', this.#file, line);
      this.#starts.push(start);
      this.#ends.push(end);
      lines.push(line);
      start = text.indexOf('8=FIX', end);
    }
    this.#checkGap(text.slice(end), line);
    return lines.view();
  }

  /** Between messages a log has its times and remarks, but no fields. */
  #checkGap(gap: string, line: number): void {
    if (gap.includes(`${this.#mark}10=`) || /8(?:=(?:FI?)?)$|^\W*8$/.test(gap.slice(-8)))
      damaged('FIX file', this.#file, 'it holds a part of a message', line);
  }
}
