import { oncePerDay } from '../base/once.ts';
import { counted, refuse } from '../base/problem.ts';
import { gathered, indexesWhere, sequence } from '../base/tables/arrays.ts';
import { cellText } from '../base/tables/column.ts';
import { originName, type Origin } from '../base/tables/table.ts';
import { billsOf, takeBills, type BillsTaken } from './bill-import.ts';
import { MS_PER_DAY } from '../base/values/days.ts';
import { chainAt, chainOfRow, lineCountOf, originsOf, type Book, type Packed } from './book.ts';
import { controlsOf } from './controls.ts';
import { firstOpenPeriod, type History, type ImportCounts, type Movement, type Sealed } from './history.ts';
import { inChains, joinLines, lineName, pickLines, type Lines } from './lines.ts';
import { bookOfDays, type OpenPack } from './load.ts';
import type { Reading } from './read.ts';
import { earliestFirst, repeatsOf } from './repeats.ts';
import { importLines } from './rules.ts';
import { asBookSpells } from './spellings.ts';
import { underCycles } from './statement.ts';
import { STATES, statusOf } from './states.ts';
import { daysOf, movementOf, StepList, warningOf } from './steps.ts';

export interface Imported {
  packed: Packed & { lines: Lines };
  summary: ImportCounts & Movement & Pick<Sealed, 'days'> & { kept: number };
  warnings: string[];
}

/** The ledger's lines of the days in hand with the new ones among them, which have a turn of 0. */
interface Merged extends Pick<Book, 'lines' | 'starts' | 'state' | 'turn'> {
  origins: Origin[];
  /** For each row of the book, and then each new line, its row here. */
  rowOf: Int32Array;
  repeats: number[][];
}

function merge(book: Book, incoming: Lines, origins: Origin[]): Merged {
  const { lines, order, starts } = inChains(joinLines([book.lines, incoming]));
  const rowOf = new Int32Array(order.length);
  for (let row = 0; row < order.length; row++) {
    rowOf[order[row]] = row;
    if (order[row] >= book.turn.length) order[row] = -1;
  }
  const turn = gathered(book.turn, order);
  const repeats = repeatsOf({ lines, starts, turn });
  return {
    lines: earliestFirst(lines, repeats),
    repeats,
    starts,
    origins,
    rowOf,
    state: gathered(book.state, order),
    turn,
  };
}

/** An invalid line has no chain to be a duplicate in, so it is known again by its place in its file. */
function newInvalidRows({ lines, starts, turn, origins }: Merged): number[] {
  const seen = new Set<string>();
  const rows: number[] = [];
  for (let row = starts[starts.length - 1]; row < turn.length; row++) {
    const { sha256, member } = origins[lines.origin[row]];
    const place = `${sha256}:${lines.sourceLine[row]}:${member}`;
    if (turn[row] === 0 && !seen.has(place)) rows.push(row);
    seen.add(place);
  }
  return rows;
}

/** New lines that say what an earlier posted line of the same file says. */
function repeatedRows(merged: Merged): number[] {
  const byFile = (rows: number[]) => Map.groupBy(rows, (row) => merged.lines.origin[row]).values();
  return merged.repeats.flatMap((rows) => [...byFile(rows)].flatMap((same) => same.slice(1)));
}

function warningsOf(merged: Merged, now: Date): string[] {
  const { lines, turn, origins } = merged;
  const placeOf = (row: number): string => `${originName(origins[lines.origin[row]])}:${lines.sourceLine[row]}`;
  const yearAhead = now.getTime() / MS_PER_DAY + 366;
  const [invalid, early, future]: number[][] = [[], [], []];
  for (let row = 0; row < turn.length; row++) {
    if (turn[row] !== 0) continue;
    if (lines.fault.codes[row] !== 0) invalid.push(row);
    else {
      if (lines.age[row] < 0) early.push(row);
      if (lines.day[row] + lines.age[row] > yearAhead) future.push(row);
    }
  }
  invalid.sort((a, b) => lines.origin[a] - lines.origin[b] || lines.sourceLine[a] - lines.sourceLine[b]);
  const repeated = repeatedRows(merged);
  const withFault = (row: number): string => `${placeOf(row)}: ${cellText(lines.fault, row)}`;
  return [
    ...warningOf(`${counted(invalid.length, 'line is', 'lines are')} invalid`, invalid, withFault),
    ...warningOf(
      `${counted(repeated.length, 'duplicate line')} repeated within one file, where the earliest posting date counts`,
      repeated,
      placeOf,
    ),
    ...warningOf(`${counted(early.length, 'line')} with a posting date before the operating day`, early, placeOf),
    ...warningOf(`${counted(future.length, 'line')} with a posting date more than a year from now`, future, placeOf),
  ];
}

/** Counts the new lines by where they stand when the import is over. `reached` is a state plus one, or 0 for none. */
function countsOf({ lines, turn }: Merged, reached: Uint8Array, bills: BillsTaken): ImportCounts {
  const byState = new Int32Array(STATES.length + 1);
  let invalid = 0;
  for (let row = 0; row < turn.length; row++) {
    if (turn[row] !== 0 || lines.bill.codes[row] !== 0) continue;
    if (lines.fault.codes[row] === 0) byState[reached[row]]++;
    else invalid++;
  }
  for (const state of bills.outcomes) byState[state ? STATES.indexOf(state) + 1 : 0]++;
  const count = (status: string): number =>
    STATES.reduce((sum, state, code) => (statusOf(state) === status ? sum + byState[code + 1] : sum), 0);
  const [posted, held, superseded, conflict] = ['posted', 'held', 'superseded', 'conflict'].map(count);
  return { posted, held, duplicate: byState[0], superseded, conflict, invalid };
}

function distinct(days: Int32Array): Set<number> {
  const found = new Set<number>();
  const add = oncePerDay((day) => found.add(day).size);
  for (let row = 0; row < days.length; row++) add(days[row]);
  return found;
}

/** A bill's amounts are worked out from its chain as it stood, which a statement's line beside it would move. */
function refuseMixed({ lines, starts, turn }: Merged, chain: number): void {
  for (let row = starts[chain]; row < starts[chain + 1]; row++) {
    if (turn[row] !== 0 || lines.bill.codes[row] !== 0) continue;
    refuse({
      code: 'ledger.mixed',
      cause: `Both a bill and a statement give ${lineName(lines, row)}.`,
      remedy: 'Import them one after the other.',
    });
  }
}

function importChains(merged: Merged, billed: ReadonlySet<number>, list: StepList): void {
  const { starts } = merged;
  for (let chain = 0; chain + 1 < starts.length; chain++) {
    if (billed.size > 0 && billed.has(chain)) continue;
    for (const step of importLines(chainAt(merged, chain))) list.add(starts[chain] + step.index, step);
  }
}

/** What importing these lines does to the ledger that `history` gives. */
export async function importInto(history: History, open: OpenPack, reading: Reading, now: Date): Promise<Imported> {
  const controls = controlsOf(history);
  const earlier = originsOf(history).map(({ origin }) => origin);
  const origins = [...earlier, ...reading.origins];
  const origin = gathered(sequence(origins.length).subarray(earlier.length), reading.stated.origin);
  const given = underCycles({ ...reading.stated, origin }, controls.cycles);
  const inHand = await billsOf(given, history, open);
  const book = await bookOfDays(history, distinct(given.day).union(inHand.days), open);
  const bills = takeBills(inHand, book, origins);
  const statements = asBookSpells(inHand.others, book);
  const merged = merge(book, joinLines([bills.lines, statements]), origins);
  const { lines, turn, rowOf } = merged;

  const list = new StepList(lines, firstOpenPeriod(history), origin.length);
  for (const step of bills.steps) list.add(rowOf[step.index], step);
  const billedChains = new Set(bills.steps.map(({ index }) => chainOfRow(merged, rowOf[index])));
  for (const chain of [...billedChains].sort((a, b) => a - b)) refuseMixed(merged, chain);
  importChains(merged, billedChains, list);
  for (const row of newInvalidRows(merged)) list.add(row, { state: 'invalid', decided: false, delta: undefined });

  const reached = list.reached();
  const kept = indexesWhere(turn.length, (row) => turn[row] === 0 && reached[row] !== 0);
  for (let place = 0, lastId = lineCountOf(history); place < kept.length; place++) lines.id[kept[place]] = ++lastId;
  const outcome = list.finish();
  const [movement, alerts] = movementOf(outcome, controls.materiality);
  return {
    packed: { lines: pickLines(lines, kept), steps: outcome.steps, billed: bills.billed },
    summary: { ...countsOf(merged, reached, bills), ...movement, days: daysOf(outcome), kept: kept.length },
    warnings: [...reading.warnings, ...bills.warnings, ...warningsOf(merged, now), ...alerts],
  };
}
