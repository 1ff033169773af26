import { refuse } from '../base/problem.ts';
import { BLANK, blankTexts, isBlank, type NumberColumn } from '../base/tables/column.ts';
import { bigUnits, NumberBuilder } from '../base/tables/numbers.ts';
import type { Origin } from '../base/tables/table.ts';
import { entriesOf, type Entry, type History } from './history.ts';
import { blankCents, inChains, joinLines, type Lines } from './lines.ts';
import type { Chain, Line } from './rules.ts';
import { STATES, type State } from './states.ts';
import type { Steps } from './steps.ts';

/** What an entry's pack holds. */
export interface Packed {
  lines?: Lines;
  steps: Steps;
  /** Every line of the bills that an import brought for the first time, whether or not it moved a chain. */
  billed?: Lines;
}

/** Lines in chain order, and the way to find them. It changes only with an import. */
export interface OrderedLines {
  lines: Lines;
  /** The first row of each chain, and then the first invalid row. */
  starts: Int32Array;
  /** For each id, its row plus one; 0 if the line is not here. */
  placeOfId: Int32Array;
}

/** Where each line stands after all its steps. Entries are given by their place in the history, or -1. */
export interface Standing {
  state: Uint8Array;
  delta: NumberColumn;
  period: Int32Array;
  /** Rises with each step, so that postings can be put in the order they were made. */
  turn: Int32Array;
  /** The entry of the line's last step, and that of the decision which it stands by. */
  movedIn: Int32Array;
  decidedIn: Int32Array;
}

export interface LedgerOrigin {
  origin: Origin;
  imported: Entry<'ledger.import'>;
}

/** The ledger as it stands, or the part of it that is of some operating days. */
export interface Book extends OrderedLines, Standing {
  history: History;
  origins: LedgerOrigin[];
  /** For each entry of the history, its steps. */
  stepsOf: readonly (Steps | undefined)[];
}

function noLines(): Lines {
  const [integers, numbers, texts, cents] = [new Int32Array(0), new Float64Array(0), blankTexts(0), blankCents(0)];
  return {
    id: integers,
    node: texts,
    day: integers,
    cycle: texts,
    seq: numbers,
    amount: cents,
    postingTime: numbers,
    age: integers,
    window: integers,
    account: texts,
    duePeriod: integers,
    bill: texts,
    increment: cents,
    origin: integers,
    sourceLine: integers,
    fault: texts,
  };
}

export const originsOf = (history: History): LedgerOrigin[] =>
  entriesOf(history, 'ledger.import').flatMap((imported) =>
    imported.detail.origins.map((origin) => ({ origin, imported })),
  );

export const lineCountOf = (history: History): number =>
  entriesOf(history, 'ledger.import').reduce((count, { detail }) => count + detail.kept, 0);

export function orderLines(history: History, parts: readonly Lines[]): OrderedLines {
  const { lines, starts } = inChains(joinLines([noLines(), ...parts]));
  const placeOfId = new Int32Array(lineCountOf(history) + 1);
  for (let row = 0; row < lines.id.length; row++) placeOfId[lines.id[row]] = row + 1;
  return { lines, starts, placeOfId };
}

/** Follows every step of the ordered's lines. `stepsOf` has an item for each entry of the history. */
export function bookOf(history: History, ordered: OrderedLines, stepsOf: readonly (Steps | undefined)[]): Book {
  const count = ordered.lines.id.length;
  const state = new Uint8Array(count);
  const deltas = new NumberBuilder(count, 2);
  const period = new Int32Array(count).fill(BLANK);
  const turn = new Int32Array(count);
  const movedIn = new Int32Array(count);
  const decidedIn = new Int32Array(count).fill(-1);
  let turns = 0;
  stepsOf.forEach((steps, entry) => {
    const isReopening = history[entry].action === 'ledger.reopen';
    for (let step = 0; steps && step < steps.id.length; step++) {
      const row = ordered.placeOfId[steps.id[step]] - 1;
      if (row < 0) continue;
      state[row] = steps.state[step];
      turn[row] = ++turns;
      movedIn[row] = entry;
      if (steps.decided[step]) decidedIn[row] = isReopening ? -1 : entry;
      if (isBlank(steps.delta, step)) continue;
      deltas.set(row, steps.delta.kind === 'decimal' ? steps.delta.units[step] : bigUnits(steps.delta, step));
      period[row] = steps.period[step];
    }
  });
  const standing = { state, delta: deltas.finish(), period, turn, movedIn, decidedIn };
  return { ...ordered, ...standing, history, stepsOf, origins: originsOf(history) };
}

export const stateAt = (book: Book, row: number): State => STATES[book.state[row]];

export const isPosted = (book: Book, row: number): boolean => book.period[row] !== BLANK;

export const importerOf = (book: Book, row: number): string => book.origins[book.lines.origin[row]].imported.actor;

export function rowOfId(book: Book, id: number): number {
  const row = (book.placeOfId[id] ?? 0) - 1;
  if (row >= 0) return row;
  refuse({ code: 'ledger.line', cause: `The ledger has no line ${id}.`, remedy: 'Take the id from the review list.' });
}

export const chainCountOf = ({ starts }: Pick<OrderedLines, 'starts'>): number => starts.length - 1;

/** The chain that holds a valid row. */
export function chainOfRow({ starts }: Pick<OrderedLines, 'starts'>, row: number): number {
  let [low, high] = [0, starts.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (starts[middle] <= row) low = middle;
    else high = middle;
  }
  return low;
}

/** Some rows as the rules see them. A turn of 0 marks a line that is being imported. */
export function chainAt(
  { lines, starts, state, turn }: Pick<Book, 'lines' | 'starts' | 'state' | 'turn'>,
  chain: number,
): Chain {
  const found: Line[] = [];
  let last: Line | undefined;
  let lastTurn = 0;
  for (let row = starts[chain]; row < starts[chain + 1]; row++) {
    const line = {
      seq: lines.seq[row],
      amount: bigUnits(lines.amount, row),
      late: lines.age[row] > lines.window[row],
      state: turn[row] === 0 ? undefined : STATES[state[row]],
    };
    found.push(line);
    if (line.state !== 'posted' || turn[row] < lastTurn) continue;
    last = line;
    lastTurn = turn[row];
  }
  return { lines: found, last };
}
