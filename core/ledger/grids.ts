import { oncePer } from '../base/once.ts';
import { gathered } from '../base/tables/arrays.ts';
import { BLANK, type Column, type DecimalColumn } from '../base/tables/column.ts';
import { bigUnits, NumberBuilder } from '../base/tables/numbers.ts';
import { pickRows } from '../base/tables/reshape.ts';
import { originName } from '../base/tables/table.ts';
import { Grid, type GridSource } from '../present/views/grid.ts';
import { postedRows, rowsIn } from './balance.ts';
import type { Book } from './book.ts';
import { columnsOf, postingDays, worded } from './columns.ts';
import { byChain } from './decide.ts';
import { resolutionsOf } from './invalid.ts';
import { journalNumbers } from './journal.ts';
import { wholeNumbers } from './lines.ts';
import { canReopen } from './rules.ts';
import { isHeld, isWaiting, STATES } from './states.ts';
import { isAlert, wholeCents } from './steps.ts';

function source(id: string, title: string, data: Column, total = false): GridSource {
  const isMoney = 'scale' in data && data.scale === 2;
  return { id, title, data, total, type: data.kind === 'wide' || isMoney ? 'money' : data.kind };
}

function counts(values: Int32Array, blank = BLANK): DecimalColumn {
  const units = new Float64Array(values);
  for (let row = 0; row < units.length; row++) if (values[row] === blank) units[row] = NaN;
  return wholeNumbers(units);
}

/** The postings that raised an alert, each under the materiality of its time. */
export const alertRows = oncePer((book: Book) => {
  const limits = book.history.map(({ detail }) =>
    'alerts' in detail && detail.alerts > 0 ? wholeCents(detail.materiality) : undefined,
  );
  return postedRows(book).filter((row) => {
    const limit = limits[book.movedIn[row]];
    return limit !== undefined && isAlert(book.lines, row, bigUnits(book.delta, row), limit);
  });
});

const chainColumns = ({ node, day, cycle, seq }: Pick<Book['lines'], 'node' | 'day' | 'cycle' | 'seq'>) => [
  source('node', 'Node', node),
  source('operatingDay', 'Operating day', { kind: 'date', values: day }),
  source('cycle', 'Cycle', cycle),
  source('seq', 'Seq', wholeNumbers(seq)),
];

function resolutionColumn(book: Book): Column {
  const words = ['', 'unresolved', 'replaced', 'dismissed'];
  const codes = new Uint8Array(book.state.length);
  for (const [row, resolution] of resolutionsOf(book)) codes[row] = words.indexOf(resolution);
  return worded(codes, (code) => words[code]);
}

export const linesGrid = oncePer((book: Book) => {
  const { lines, origins } = book;
  const { glPeriod, accrualPeriod, status, decidedBy } = columnsOf(book);
  const alerts = new Uint8Array(book.state.length);
  for (const row of alertRows(book)) alerts[row] = 1;
  const heldFor = worded(book.state, (code) => (isHeld(STATES[code]) ? STATES[code] : ''));
  return new Grid(book.state.length, [
    source('id', 'Line', counts(lines.id)),
    ...chainColumns(lines),
    source('status', 'Status', status),
    source('amount', 'Statement', lines.amount),
    source('delta', 'Posted', book.delta, true),
    source('glPeriod', 'GL period', glPeriod),
    source('account', 'Account', lines.account),
    source('accrualPeriod', 'Accrual period', accrualPeriod),
    source('postingDate', 'Posting date', { kind: 'date', values: postingDays(book) }),
    source('ageDays', 'Age', counts(lines.age)),
    source('reason', 'Held for', heldFor),
    source(
      'alert',
      'Alert',
      worded(alerts, (isRaised) => (isRaised ? 'material' : '')),
    ),
    source('journal', 'Journal', counts(journalNumbers(book), 0)),
    source('decidedBy', 'Decided by', decidedBy),
    source(
      'importedBy',
      'Imported by',
      worded(lines.origin, (index) => origins[index].imported.actor),
    ),
    source(
      'file',
      'File',
      worded(lines.origin, (index) => originName(origins[index].origin)),
    ),
    source('fault', 'Fault', lines.fault),
    source('resolution', 'Resolution', resolutionColumn(book)),
  ]);
});

/** Lines that a person may act on, and for each line of the grid its row of the book. */
export interface ReviewList {
  rows: Int32Array;
  grid: Grid;
}

function reviewList(book: Book, rows: Int32Array): ReviewList {
  const { lines, origins } = book;
  const [posted, deltas] = [1, 2].map(() => new NumberBuilder(rows.length, 2));
  let line = 0;
  for (const [chain, , places] of byChain(book, rows)) {
    for (const place of places) {
      const total = chain.last?.amount ?? 0n;
      posted.set(line, total);
      deltas.set(line++, chain.lines[place].amount - total);
    }
  }
  const [id, day, age, window, origin] = [lines.id, lines.day, lines.age, lines.window, lines.origin].map((values) =>
    gathered(values, rows),
  );
  const [node, cycle] = [lines.node, lines.cycle].map((column) => pickRows(column, rows));
  const grid = new Grid(rows.length, [
    source('id', 'Line', counts(id)),
    ...chainColumns({ node, day, cycle, seq: gathered(lines.seq, rows) }),
    source(
      'reason',
      'Reason',
      worded(gathered(book.state, rows), (code) => STATES[code]),
    ),
    source('delta', 'Would post', deltas.finish()),
    source('ageDays', 'Age', counts(age)),
    source('windowDays', 'Window', counts(window)),
    source('amount', 'Statement', pickRows(lines.amount, rows)),
    source('postedTotal', 'Posted so far', posted.finish()),
    source('postingDate', 'Posting date', { kind: 'date', values: day.map((value, at) => value + age[at]) }),
    source(
      'importedBy',
      'Imported by',
      worded(origin, (index) => origins[index].imported.actor),
    ),
  ]);
  return { rows, grid };
}

export const REVIEW_LISTS = {
  waiting: oncePer((book: Book) => reviewList(book, rowsIn(book, isWaiting))),
  rejected: oncePer((book: Book) => {
    const turnedDown = rowsIn(book, (state) => state === 'rejected' || state === 'dismissed');
    const rows = byChain(book, turnedDown).flatMap(([chain, start, places]) =>
      places.filter((place) => canReopen(chain, chain.lines[place])).map((place) => start + place),
    );
    return reviewList(book, Int32Array.from(rows));
  }),
};
