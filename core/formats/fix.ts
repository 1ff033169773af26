import { LIMITS, pastLimit } from '../limits.ts';
import { counted } from '../problem.ts';
import { IntList } from '../tables/arrays.ts';
import { damaged } from './damaged.ts';
import { warnBriefly } from './named-rows.ts';
import type { Row } from './raw-table.ts';

const SOH = '\u0001';
const [MESSAGE_TYPE, SIDE, PARTY_ID, PARTY_ROLE] = ['35', '54', '448', '452'];
const TRADE_CAPTURE_REPORT = 'AE';
/** Tags of the whole report, which a sender may put after its sides. */
const OF_REPORT = new Set(['17', '31', '32', '48', '55', '60', '75', '167', '200', '207', '487', '571', '1003']);

/** A FIX log. A message is cited by its line; or, if any two share a line, by its place in the file. */
export class FixLog {
  readonly #text: string;
  readonly #file: string;
  /** What stands between fields: SOH on the wire, and `|` or `^A` in a log for people. */
  readonly #mark: string;
  readonly #starts = new IntList();
  readonly #ends = new IntList();
  readonly #cited: Int32Array;

  constructor(text: string, file: string) {
    this.#text = text;
    this.#file = file;
    this.#mark = /8=FIXT?\.\d\.\d(\W\w?)9=/.exec(text)?.[1] ?? SOH;
    const lines = this.#findMessages();
    this.#cited = lines.some((line, at) => line === lines[at - 1]) ? lines.map((_, at) => at + 1) : lines;
  }

  textAt(line: number): string {
    const index = this.#cited.indexOf(line);
    return index < 0 ? '' : this.#message(index).replaceAll(SOH, '|');
  }

  /** A row for each side of each trade capture report. `452=24` stands for the party whose role is 24. */
  *rows(tags: readonly string[], warnings: string[]): Generator<Row> {
    let others = 0;
    for (const [index, line] of this.#cited.entries()) {
      const [shared, ...sides] = this.#scopesOf(index, warnings);
      if (shared.get(MESSAGE_TYPE) !== TRADE_CAPTURE_REPORT) others++;
      else {
        for (const side of sides.length > 0 ? sides : [shared])
          yield { cells: tags.map((tag) => side.get(tag) ?? shared.get(tag) ?? ''), line };
      }
    }
    if (others > 0) warnings.push(`${counted(others, 'message')} other than trade capture reports gave no rows.`);
  }

  #message(index: number): string {
    return this.#text.slice(this.#starts.items[index], this.#ends.items[index]);
  }

  /** The fields before the first side, then each side's. A tag that repeats keeps its first value. */
  #scopesOf(index: number, warnings: string[]): Map<string, string>[] {
    const fields = this.#message(index).split(this.#mark);
    this.#check(fields, this.#cited[index], warnings);
    const scopes = [new Map<string, string>()];
    let party = '';
    for (const field of fields) {
      const tag = field.slice(0, Math.max(0, field.indexOf('=')));
      const value = field.slice(tag.length + 1);
      if (tag === SIDE) scopes.push(new Map());
      if (tag === PARTY_ID) party = value;
      const scope = scopes[OF_REPORT.has(tag) ? 0 : scopes.length - 1];
      const key = tag === PARTY_ROLE ? field : tag;
      if (!scope.has(key)) scope.set(key, tag === PARTY_ROLE ? party : value);
    }
    return scopes;
  }

  /** A log for people is often edited, so only a message as it came off the wire is refused for its checksum. */
  #check(fields: readonly string[], line: number, warnings: string[]): void {
    const stated = Number(fields[fields.length - 1].slice(3));
    const passes = (mark: string): boolean =>
      Buffer.from(fields.slice(0, -1).join(mark) + mark).reduce((sum, byte) => sum + byte, 0) % 256 === stated;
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
