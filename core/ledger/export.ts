import { hash } from 'node:crypto';
import type { Sheet } from '../present/output/sheet.ts';
import { sequence } from '../base/tables/arrays.ts';
import { BLANK, entryText, type Column, type TextColumn } from '../base/tables/column.ts';
import { isoDate } from '../base/values/days.ts';
import { fixedText } from '../base/values/units.ts';
import { EASTERN, Zone } from '../base/values/zone.ts';
import { isPosted, stateAt, type Book } from './book.ts';
import { columnsOf, initialPostings, worded } from './columns.ts';
import { dollarsAt, wholeNumbers } from './lines.ts';
import { once, periodOfText } from './periods.ts';
import { isWaiting } from './states.ts';

const utcText = (instant: number): string => `${new Date(instant).toISOString().slice(0, 19)}Z`;

/** Gives a posted row's LINE_HASH. */
export function lineHasher({ lines, delta }: Book): (row: number) => string {
  const { day, node, cycle, seq } = lines;
  const dayText = once(isoDate);
  const [nodeText, cycleText] = [node, cycle].map((column) => once((code: number) => entryText(column, code)));
  return (row) => {
    const posted = delta.kind === 'decimal' ? fixedText(delta.units[row], 2) : dollarsAt(delta, row);
    const parts = `${dayText(day[row])}|${nodeText(node.codes[row])}|${cycleText(cycle.codes[row])}`;
    return hash('sha256', `${parts}|${seq[row]}|${posted}`);
  };
}

const HASH_LENGTH = 64;

function lineHashes(book: Book, rows: Int32Array): TextColumn {
  const hashOf = lineHasher(book);
  const posted = rows.filter((row) => isPosted(book, row));
  const bytes = Buffer.allocUnsafeSlow(posted.length * HASH_LENGTH);
  const offsets = new Uint32Array(posted.length + 2);
  const codes = new Int32Array(book.state.length);
  posted.forEach((row, place) => {
    codes[row] = place + 1;
    offsets[place + 2] = offsets[place + 1] + bytes.write(hashOf(row), offsets[place + 1], 'latin1');
  });
  return { kind: 'text', codes, bytes, offsets };
}

/** Rivals of one sequence lie in the order they came, but must be listed in the order they posted. */
function inPostingOrder({ starts, lines: { seq }, turn }: Book): Int32Array {
  const rows = sequence(turn.length);
  for (let chain = 0; chain + 1 < starts.length; chain++) {
    const [start, end] = [starts[chain], starts[chain + 1]];
    let hasRivals = false;
    for (let row = start + 1; row < end; row++) hasRivals ||= seq[row] === seq[row - 1];
    if (hasRivals) rows.subarray(start, end).sort((a, b) => seq[a] - seq[b] || turn[a] - turn[b]);
  }
  return rows;
}

/** Under `period`, a line that did not post counts in the period that its posting date points to. */
export function exportSheet(book: Book, { period, all }: { period?: string; all?: boolean }): Sheet {
  const { lines } = book;
  const only = period === undefined ? BLANK : periodOfText(period);
  const rows = inPostingOrder(book).filter((row) =>
    isPosted(book, row)
      ? only === BLANK || book.period[row] === only
      : all && (only === BLANK || lines.duePeriod[row] === only),
  );
  const zone = new Zone(EASTERN);
  const { glPeriod, accrualPeriod, status, decidedBy } = columnsOf(book);
  const types = initialPostings(book).map((isInitial, row) => (isPosted(book, row) ? 2 - isInitial : 0));
  const needsReview = book.state.map((_, row) => Number(book.decidedIn[row] >= 0 || isWaiting(stateAt(book, row))));
  const columns: [string, Column][] = [
    ['GL_PERIOD', glPeriod],
    ['GL_ACCOUNT', lines.account],
    ['OPERATING_DAY_UTC', worded(lines.day, (day) => utcText(zone.startOfDay(day)))],
    ['POSTING_DATE_UTC', worded(lines.postingTime, utcText)],
    ['TRANSACTION_TYPE', worded(types, (type) => ['', 'INITIAL_POST', 'REVISION_DELTA'][type])],
    ['DELTA_AMOUNT', book.delta],
    ['SETTLED_AMOUNT', lines.amount],
    ['REVISION_SEQ', wholeNumbers(lines.seq)],
    ['NEEDS_REVIEW', worded(needsReview, (flag) => String(flag === 1))],
    ['LINE_HASH', lineHashes(book, rows)],
    ['SETTLEMENT_CYCLE', lines.cycle],
    ['NODE_ID', lines.node],
    ['ACCRUAL_PERIOD', accrualPeriod],
    ['STATUS', status],
    ['DECIDED_BY', decidedBy],
  ];
  return { columns: columns.map(([title, data]) => ({ title, data, fixed: true })), lines: rows };
}
