import { oncePer } from '../base/once.ts';
import type { Sheet } from '../present/output/sheet.ts';
import { counted } from '../base/problem.ts';
import { gathered } from '../base/tables/arrays.ts';
import { entryText, type Column } from '../base/tables/column.ts';
import { numbersFromTexts } from '../base/tables/numbers.ts';
import { textColumn } from '../base/tables/text-builder.ts';
import { postedRows, postingsOf, subtotals, sumOfCents } from './balance.ts';
import type { Book } from './book.ts';
import { controlsOf } from './controls.ts';
import { entriesOf, type Details, type JournalRow } from './history.ts';
import { dollars, inCents } from './lines.ts';
import { once, periodOfText, periodText } from './periods.ts';

type Journal = Details['ledger.journal'];

/** For each line, the number of the journal that took its posting: the first one after it that covered its period. */
export const journalNumbers = oncePer((book: Book): Int32Array => {
  const journals = entriesOf(book.history, 'ledger.journal');
  const firstAfter = once((entry: number) =>
    once((period: number) => {
      const journal = journals.find(
        ({ id, detail }) => id > book.history[entry].id && (!detail.period || periodOfText(detail.period) === period),
      );
      return journal?.detail.number ?? 0;
    }),
  );
  const numbers = new Int32Array(book.state.length);
  for (const row of journals.length > 0 ? postedRows(book) : []) {
    numbers[row] = firstAfter(book.movedIn[row])(book.period[row]);
  }
  return numbers;
});

/** The journal of these postings, under the accounts in force after `history`. A charge is a debit. */
export function journalOf(book: Book, rows: Int32Array, history = book.history): Omit<Journal, 'number' | 'period'> {
  const { payableAccount, costCentres } = controlsOf(history);
  const { node } = book.lines;
  const centres = new Map(costCentres);
  const centreOf = once((code: number) => centres.get(entryText(node, code)) ?? '');
  const parts = subtotals(
    postingsOf(book),
    rows,
    (row) => book.period[row],
    (row) => centreOf(node.codes[row]),
  );
  const entries = parts.flatMap(({ period, account, part, lines, cents }) => {
    const [debit, credit] = [cents, -cents].map((side) => dollars(side > 0n ? side : 0n));
    return [
      { period, account, costCentre: part, debit, credit, lines },
      { period, account: payableAccount, costCentre: part, debit: credit, credit: debit, lines },
    ];
  });
  return { lines: rows.length, net: sumOfCents(parts), rows: entries };
}

/** The next journal: the postings that no journal has taken, of one period or of all. */
export function nextJournal(book: Book, period: string | undefined): Journal {
  const numbers = journalNumbers(book);
  const only = period === undefined ? undefined : periodOfText(period);
  const rows = postedRows(book).filter((row) => numbers[row] === 0 && book.period[row] === (only ?? book.period[row]));
  const number = entriesOf(book.history, 'ledger.journal').length + 1;
  return { number, period: period ?? null, ...journalOf(book, rows) };
}

/** Why the next journal, of one period or of all, has no entries. */
export function whyEmpty(book: Book, period: string | undefined): string {
  if (period === undefined) return 'Every posting is in a journal already.';
  const numbers = journalNumbers(book);
  const waiting = postedRows(book).filter((row) => numbers[row] === 0);
  const periods = Array.from(new Set(gathered(book.period, waiting)), periodText).sort();
  const others = ` ${counted(waiting.length, 'posting waits', 'postings wait')} in ${periods.join(', ')}.`;
  return `${period} has no posting left to journal.${waiting.length > 0 ? others : ''}`;
}

/** Any journal's entries, in the columns that the general ledger takes. */
export function entriesSheet<Row extends JournalRow>(
  rows: readonly Row[],
  journal: Column,
  describe: (row: Row) => string,
): Sheet {
  const texts = (cell: (row: Row) => string) => textColumn(rows.map(cell));
  const columns: [string, Column][] = [
    ['JOURNAL', journal],
    ['GL_PERIOD', texts((row) => row.period)],
    ['GL_ACCOUNT', texts((row) => row.account)],
    ['COST_CENTRE', texts((row) => row.costCentre)],
    ['DEBIT', inCents(numbersFromTexts(texts((row) => row.debit)))],
    ['CREDIT', inCents(numbersFromTexts(texts((row) => row.credit)))],
    ['LINES', numbersFromTexts(texts((row) => String(row.lines)))],
    ['DESCRIPTION', texts(describe)],
  ];
  return { columns: columns.map(([title, data]) => ({ title, data, fixed: true })), lines: rows.length };
}

export const journalSheet = ({ number, rows }: Journal): Sheet =>
  entriesSheet(
    rows,
    numbersFromTexts(textColumn(rows.map(() => String(number)))),
    ({ period }) => `PJM settlement ${period}, journal ${number}`,
  );
