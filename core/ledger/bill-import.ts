import { counted } from '../base/problem.ts';
import { indexesWhere } from '../base/tables/arrays.ts';
import { BLANK } from '../base/tables/column.ts';
import { originName, type Origin } from '../base/tables/table.ts';
import { billRows, isSameIssue, issuesIn, knownIssues, versionsOf, type BillIssue } from './bill-issues.ts';
import { chosenAccount, isOtherItem, itemOfNode } from './bill-items.ts';
import { asColumns, billLineAt, chainKeyOf, underControls, type BillLine, type PlacedLine } from './bill-lines.ts';
import { planChain, type BillPlan } from './bill-rules.ts';
import { chainAt, chainOfRow, stateAt, type Book } from './book.ts';
import type { Controls } from './control-types.ts';
import { controlsOf } from './controls.ts';
import type { History } from './history.ts';
import { pickLines, type Lines } from './lines.ts';
import type { OpenPack } from './load.ts';
import type { Chain, Step } from './rules.ts';
import { isOpen, type State } from './states.ts';

/** The bills among an import's lines. */
interface BillsInHand {
  lineCount: number;
  known: BillIssue[];
  fresh: BillIssue[];
  /** The lines of every issue of the fresh bills: theirs are the chains that may move. */
  touched: BillLine[];
  days: Set<number>;
  /** The statements' lines, and the invalid ones. */
  others: Lines;
}

export async function billsOf(given: Lines, history: History, open: OpenPack): Promise<BillsInHand> {
  const rows = billRows(given);
  if (rows.length === 0) return { lineCount: 0, known: [], fresh: [], touched: [], days: new Set(), others: given };
  const controls = controlsOf(history);
  const valid = rows.filter((row) => given.fault.codes[row] === 0);
  const lines = Array.from(valid, (row) => underControls(billLineAt(given, row), controls));
  const known = await knownIssues(history, open);
  const fresh: BillIssue[] = [];
  for (const issue of issuesIn(lines, given)) {
    const isKnown = (other: BillIssue): boolean => isSameIssue(issue, other) && (other.isWhole || !issue.isWhole);
    if (![...known, ...fresh].some(isKnown)) fresh.push(issue);
  }
  const names = new Set(fresh.map(({ name }) => name));
  const touched = [...known, ...fresh].flatMap((issue) => (names.has(issue.name) ? issue.lines : []));
  const others = indexesWhere(given.id.length, (row) => given.bill.codes[row] === 0 || given.fault.codes[row] !== 0);
  const days = new Set(touched.map(({ day }) => day));
  return { lineCount: lines.length, known, fresh, touched, days, others: pickLines(given, others) };
}

/** The lines that bills add to the book, and the steps of both. A step's index counts the book's rows, then these. */
class Additions {
  readonly placed: PlacedLine[] = [];
  readonly steps: Step[] = [];
  readonly states = new Map<BillLine, State>();
  readonly #firstRow: number;

  constructor(book: Book) {
    this.#firstRow = book.turn.length;
  }

  move(index: number, state: State, delta?: bigint): void {
    this.steps.push({ index, state, delta, decided: false });
  }

  add(line: BillLine, seq: number, amount: bigint, state: State, delta?: bigint): void {
    const window = state === 'posted' && seq > 0 && !line.isAdjustment ? BLANK : line.window;
    this.move(this.#firstRow + this.placed.length, state, delta);
    this.placed.push({ ...line, window, seq, amount });
    this.states.set(line, state);
  }

  /**
   * A line's amount is its chain's whole, and never changes. So a waiting line under which something has changed is
   * replaced by a copy with the new whole.
   */
  follow({ postings, waiting, posted }: BillPlan, { lines, last }: Chain, start: number): void {
    const open = lines.flatMap(({ state }, place) => (isOpen(state) ? start + place : []));
    let stay = 0;
    while (postings.length === 0 && stay < open.length && waiting[stay]?.row === open[stay]) stay++;
    for (const row of open.slice(stay)) this.move(row, 'replaced');
    const standing = new Map(posted);
    const changeOf = ({ bill, increment }: BillLine): bigint => {
      const change = increment - (standing.get(bill) ?? 0n);
      standing.set(bill, increment);
      return change;
    };
    for (const { line } of waiting.slice(0, stay)) changeOf(line);
    const top = stay > 0 ? lines[open[stay - 1] - start] : last;
    let [seq, amount] = [top?.seq ?? -1, top?.amount ?? 0n];
    for (const line of postings) {
      const delta = changeOf(line);
      this.add(line, ++seq, (amount += delta), 'posted', delta);
    }
    seq = Math.max(seq, 0);
    for (const { line, state } of waiting.slice(stay)) this.add(line, ++seq, (amount += changeOf(line)), state);
  }
}

function warningsOf({ known, fresh }: BillsInHand, controls: Controls, origins: readonly Origin[]): string[] {
  const all = [...known, ...fresh];
  const reissues = fresh.flatMap((issue) => {
    const rivals = all.slice(0, all.indexOf(issue)).filter(({ name }) => name === issue.name);
    const bill = `${originName(origins[issue.lines[0].origin])}: the bill of ${issue.name}`;
    if (rivals.some(({ time }) => time > issue.time)) return `${bill} has a later issue, which stands.`;
    if (rivals.some(({ time, isWhole }) => time === issue.time && isWhole))
      return `${bill} was imported before with other lines and the same time of issue. This file stands.`;
    return rivals.some(({ time }) => time < issue.time)
      ? `${bill} is reissued. What it changes or drops is taken.`
      : [];
  });
  const unassigned = fresh
    .flatMap(({ lines }) => lines)
    .flatMap(({ node, cycle, account }) => {
      const { item } = itemOfNode(node);
      return isOtherItem(item, cycle) && !chosenAccount(controls, item, cycle) ? `${item} to ${account}` : [];
    });
  const items = [...new Set(unassigned)];
  if (items.length === 0) return reissues;
  const count = counted(
    items.length,
    'billing line item is not energy and has',
    'billing line items are not energy and have',
  );
  return [
    ...reissues,
    `${count} no GL account, so an energy account is used: ${items.join(', ')}. The ledger's controls take an account for each item, or one for all others.`,
  ];
}

export interface BillsTaken {
  lines: Lines;
  steps: Step[];
  /** Where each valid line of the files ends up; undefined for a duplicate. */
  outcomes: (State | undefined)[];
  billed: Lines | undefined;
  warnings: string[];
}

/** Brings the chains that these bills touch to where all the known bills put them. */
export function takeBills(inHand: BillsInHand, book: Book, origins: readonly Origin[]): BillsTaken {
  const { known, fresh, touched, lineCount } = inHand;
  const controls = controlsOf(book.history);
  const incoming = new Set(fresh.flatMap(({ lines }) => lines));
  const items = Map.groupBy(versionsOf([...known, ...fresh], controls.cycles), ([first]) => chainKeyOf(first));
  const stored = Array.from(touched.length > 0 ? billRows(book.lines) : [], (row) => ({
    row,
    line: billLineAt(book.lines, row),
    state: stateAt(book, row),
  }));
  const chains = Map.groupBy(stored, ({ line }) => chainKeyOf(line));
  const additions = new Additions(book);
  for (const key of new Set(touched.map(chainKeyOf))) {
    const [own, versions] = [chains.get(key) ?? [], items.get(key) ?? []];
    const index = own.length > 0 ? chainOfRow(book, own[0].row) : undefined;
    const chain = index === undefined ? { lines: [], last: undefined } : chainAt(book, index);
    const plan = planChain(own, chain.last !== undefined, versions, (line) => incoming.has(line));
    additions.follow(plan, chain, book.starts[index ?? 0]);
    for (const ofLine of versions) {
      const { increment } = ofLine[ofLine.length - 1];
      const stale = ofLine.filter((line) => incoming.has(line) && line.increment !== increment);
      for (const line of stale.filter((one) => !additions.states.has(one)))
        additions.add(line, Number(line.isAdjustment), line.increment, 'replaced');
    }
  }
  const asIssued = Array.from(incoming, (line) => ({
    ...line,
    seq: Number(line.isAdjustment),
    amount: line.increment,
  }));
  const states = Array.from(incoming, (line) => additions.states.get(line));
  return {
    lines: asColumns(additions.placed),
    steps: additions.steps,
    outcomes: Array.from({ length: lineCount }, (_, place) => states[place]),
    billed: asIssued.length > 0 ? asColumns(asIssued) : undefined,
    warnings: warningsOf(inHand, controls, origins),
  };
}
