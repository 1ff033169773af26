import { writeUnits } from '../present/output/digits.ts';
import { grown } from '../base/tables/arrays.ts';
import { asBuffer, cellText, type NumberColumn } from '../base/tables/column.ts';
import { SECONDS_PER_HOUR, type Fragment } from './points.ts';

const [COMMA, SEMICOLON] = Array.from(',;', (sign) => sign.charCodeAt(0));
/** More than a line, a start, a length and a price's sign and digits can take, besides its places. */
const MOST_BYTES_OF_POINT = 80;

/**
 * Writes points as `price,line,start,seconds` joined by semicolons. The line counts from the point before; the span is
 * left out if it follows on with the usual length, and then so is a line step of 0. A whole wide row is little more
 * than its prices.
 */
export class PointWriter {
  #bytes = new Uint8Array(2 ** 13);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;
  #usualSeconds = 0;
  #line = 0;
  #next = 0;
  #isEven = true;

  begin(minutes: number): void {
    [this.#length, this.#line, this.#next, this.#isEven, this.#usualSeconds] = [0, 0, 0, true, minutes * 60];
  }

  /** A blank, which is NaN, is no point. */
  addUnits(units: number, scale: number, start: number, seconds: number, line: number): void {
    if (Number.isNaN(units)) return;
    this.#makeRoom(scale);
    this.#length = writeUnits(units, scale, false, this.#view, this.#length);
    this.#place(start, seconds, line);
  }

  addText(price: string, start: number, seconds: number, line: number): void {
    if (price === '') return;
    this.#makeRoom(price.length);
    for (let at = 0; at < price.length; at++) this.#bytes[this.#length++] = price.charCodeAt(at);
    this.#place(start, seconds, line);
  }

  addCell(column: NumberColumn, row: number, start: number, seconds: number, line: number): void {
    if (column.kind === 'decimal') this.addUnits(column.units[row], column.scale, start, seconds, line);
    else this.addText(cellText(column, row), start, seconds, line);
  }

  /** `hours` is the length of the day. */
  finish(hours: number): Pick<Fragment, 'points' | 'isWhole'> {
    return {
      points: asBuffer(this.#bytes).toString('latin1', 0, Math.max(0, this.#length - 1)),
      isWhole: this.#isEven && this.#next === hours * SECONDS_PER_HOUR,
    };
  }

  #makeRoom(bytes: number): void {
    const needed = this.#length + bytes + MOST_BYTES_OF_POINT;
    if (needed <= this.#bytes.length) return;
    this.#bytes = grown(this.#bytes, needed);
    this.#view = new DataView(this.#bytes.buffer);
  }

  #place(start: number, seconds: number, line: number): void {
    const followsOn = start === this.#next && seconds === this.#usualSeconds;
    if (line !== this.#line || !followsOn) this.#addWhole(line - this.#line);
    if (!followsOn) {
      this.#addWhole(start);
      this.#addWhole(seconds);
      this.#isEven = false;
    }
    this.#bytes[this.#length++] = SEMICOLON;
    this.#line = line;
    this.#next = start + seconds;
  }

  #addWhole(whole: number): void {
    this.#bytes[this.#length] = COMMA;
    this.#length = writeUnits(whole, 0, false, this.#view, this.#length + 1);
  }
}
