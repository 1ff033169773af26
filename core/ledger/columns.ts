import { oncePer } from '../base/once.ts';
import { BLANK, type TextColumn } from '../base/tables/column.ts';
import { TextBuilder } from '../base/tables/text-builder.ts';
import { EASTERN, Zone } from '../base/values/zone.ts';
import { stateAt, type Book } from './book.ts';
import { once, periodOfDay, periodText } from './periods.ts';
import { STATES, statusOf } from './states.ts';

/** Columns that exports and grids both work out from the book. */

/** Each value in words, worked out once for each distinct one. A blank stays blank. */
export function worded(values: ArrayLike<number>, word: (value: number) => string): TextColumn {
  const builder = new TextBuilder(values.length);
  const codeOf = once((value: number) => (value === BLANK || Number.isNaN(value) ? 0 : builder.codeOf(word(value))));
  for (let row = 0; row < values.length; row++) builder.addCode(codeOf(values[row]));
  return builder.finish();
}

export const columnsOf = oncePer((book: Book) => ({
  glPeriod: worded(book.period, periodText),
  accrualPeriod: worded(book.lines.day, (day) => periodText(periodOfDay(day))),
  status: worded(book.state, (code) => statusOf(STATES[code])),
  decidedBy: worded(book.decidedIn, (entry) => book.history[entry]?.actor ?? ''),
}));

/** Whether a row is its chain's first posting, and of sequence 0. */
export function initialPostings(book: Book): Uint8Array {
  const { starts, lines, turn } = book;
  const isInitial = new Uint8Array(turn.length);
  for (let chain = 0; chain + 1 < starts.length; chain++) {
    let first = -1;
    for (let row = starts[chain]; row < starts[chain + 1] && lines.seq[row] === 0; row++) {
      if (stateAt(book, row) === 'posted' && (first < 0 || turn[row] < turn[first])) first = row;
    }
    if (first >= 0) isInitial[first] = 1;
  }
  return isInitial;
}

/** The Eastern date of a line's posting time. */
export function postingDays({ lines }: Book): Int32Array {
  const zone = new Zone(EASTERN);
  const days = new Int32Array(lines.day.length);
  for (let row = 0; row < days.length; row++) {
    if (lines.age[row] !== BLANK) days[row] = lines.day[row] + lines.age[row];
    else days[row] = Number.isNaN(lines.postingTime[row]) ? BLANK : zone.dayOf(lines.postingTime[row]);
  }
  return days;
}
