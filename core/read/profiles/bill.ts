import { widthOf } from '../rows/header.ts';
import { warnBriefly } from '../rows/named-rows.ts';
import type { ReadRequest, Row } from '../rows/raw-table.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { readDate } from '../../base/values/date-text.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import type { Reader } from './catalogue.ts';
import { checkTotal, numberIn, type Records } from './columns.ts';
import type { OpenReport } from './report.ts';

/** The charges, or the credits. */
interface BillSection {
  title: string;
  /** What each cell of a line is; empty for a column that is not read. */
  names: string[];
  /** A month-to-date bill follows each line's amount with its part for each day. */
  days: string[];
}

/** A column is known by its header. Only one whose header says nothing known is taken by its place. */
function sectionOf(header: Row, reader: Reader<'bill'>, file: string): BillSection {
  const cells = header.cells.slice(0, widthOf(header.cells));
  const days = cells.filter((cell) => readDate(cell));
  const patterns = Object.entries({ id: reader.header, ...reader.headers });
  const known = cells.map((cell) => patterns.find(([, pattern]) => pattern.test(cell))?.[0]);
  const usual = reader.cells.find(({ length }) => length === cells.length - days.length) ?? [];
  const named = cells.map((cell, at) =>
    days.includes(cell) ? cell : (known[at] ?? (known.includes(usual[at]) ? '' : (usual[at] ?? ''))),
  );
  const names = cells.length === 1 ? reader.cells[0] : named;
  const amounts = names.filter((name) => name === 'amount').length;
  if (amounts === 1) return { title: cells[known.indexOf('id')], names, days };
  refuse({
    code: 'import.damaged',
    file,
    line: header.line,
    cause: `This bill has ${amounts === 0 ? 'no' : 'more than one'} column of amounts.`,
    remedy: 'Head just one column AMOUNT, or download the bill again.',
  });
}

/** A name with commas may come without quotes, and then takes the cells that a line has too many. */
function itemCells(row: Row, names: readonly string[]): string[] {
  const [at, spare] = [names.indexOf('name'), widthOf(row.cells) - names.length];
  const parts = row.cells.slice(at, at + spare + 1);
  const isName = at >= 0 && spare > 0 && parts.every((part) => /\p{L}/u.test(part));
  return isName ? row.cells.toSpliced(at, parts.length, parts.join(', ')) : row.cells;
}

/** What the lines so far add up to, to hold against the totals that the bill states. */
export class BillSums {
  #charges = new Exact(0);
  #credits = new Exact(0);
  #net = new Exact(0);
  #unreadable = '';

  add(section: string, amount: string, line: number): void {
    const number = numberIn(amount);
    if (number === undefined) this.#unreadable ||= ` The amount on line ${line}, ${quoted(amount)}, is not a number.`;
    else if (isCredits(section)) [this.#credits, this.#net] = [this.#credits.plus(number), this.#net.minus(number)];
    else [this.#charges, this.#net] = [this.#charges.plus(number), this.#net.plus(number)];
  }

  requireNet(label: string, stated: string, place: { file: string; line: number }): void {
    this.#require(label, stated, this.#net, place);
  }

  requireSection(label: string, stated: string, place: { file: string; line: number }): void {
    this.#require(label, stated, isCredits(label) ? this.#credits : this.#charges, place);
    if (isCredits(label)) this.#credits = new Exact(0);
    else this.#charges = new Exact(0);
  }

  #require(label: string, stated: string, found: Exact, place: { file: string; line: number }): void {
    const number = stated === '' ? '0' : numberIn(stated);
    const total = number === undefined ? quoted(stated) : money(new Exact(number));
    if (total === money(found)) return;
    refuse({
      code: 'import.total',
      ...place,
      cause: `This bill does not add up to its total: ${quoted(label)} is ${total}, and its lines come to ${money(found)}.${this.#unreadable}`,
      remedy: 'A line is missing or was changed. Download the bill again.',
    });
  }
}

const isCredits = (text: string): boolean => /credits/i.test(text);

/** A bill's line items, each with the titles and its `section`. The totals must agree with them, and are no rows. */
export function billRecords(
  { file, titles, header, body }: OpenReport,
  reader: Reader<'bill'>,
  request: ReadRequest,
): Records {
  // A stored bill's lines can be quoted even if it would be refused today.
  const totals = request.whole ? [] : [reader.sectionTotal, reader.netTotal];
  return function* (names, warnings) {
    let section = sectionOf(header, reader, file);
    const sums = new BillSums();
    for (const row of body()) {
      const cells = itemCells(row, section.names);
      const own = (name: string): string | undefined =>
        name === 'section' ? section.title : cells[section.names.indexOf(name)];
      const isItem = /^\d+$/.test(own('id') ?? '') && widthOf(cells) > 1;
      const labelled = (pattern: RegExp) => (isItem ? undefined : row.cells.find((cell) => pattern.test(cell)));
      const stated = (): string => own('amount') || (row.cells.findLast((cell) => numberIn(cell)) ?? '');
      const [total, net] = totals.map(labelled);
      const place = { file, line: row.line };
      if (labelled(reader.header)) {
        const isBare = row.cells.filter(Boolean).length === 1;
        section = isBare ? { ...section, title: row.cells.join('') } : sectionOf(row, reader, file);
      } else if (total) sums.requireSection(total, stated(), place);
      else if (net) sums.requireNet(net, stated(), place);
      else if (labelled(/\btotal\b/i)) continue;
      else if (widthOf(row.cells) === 1) warnBriefly(warnings, `left out line ${row.line}, ${quoted(row.cells[0])}.`);
      else {
        const { length } = section.names;
        const misfit = widthOf(cells) > length ? `the line has more than ${length} cells` : undefined;
        sums.add(section.title, own('amount') ?? '', row.line);
        const record = (part: Record<string, string | undefined>): Row => ({
          cells: names.map((name) => part[name] ?? own(name) ?? titles.get(name) ?? ''),
          line: row.line,
          fault: row.fault ?? misfit,
        });
        const parts = section.days.filter(own).map((day) => ({ day, amount: own(day) ?? '' }));
        if (parts.length === 0) yield record({});
        else {
          const amounts = parts.map(({ amount }) => numberIn(amount) ?? 0);
          checkTotal(own('id') ?? '', own('amount') ?? '', Exact.sum(...amounts), warnings);
          yield* parts.map(record);
        }
      }
    }
  };
}
