import type { Actor } from '../store/accounts/authorize.ts';
import { isOwnWork, requireSecondPerson } from '../store/accounts/second-person.ts';
import { counted, refuse } from '../base/problem.ts';
import { chainAt, chainOfRow, importerOf, stateAt, type Book } from './book.ts';
import { firstOpenPeriod } from './history.ts';
import { lineName } from './lines.ts';
import { approve, canReopen, reject, reopen, withinCap, type Chain } from './rules.ts';
import { isWaiting, statusOf } from './states.ts';
import { StepList, wholeCents, type StepsTaken } from './steps.ts';

export const RULES = { approve, reject, reopen };

export type Verb = keyof typeof RULES;

/** Rising rows, chain by chain: the chain's first row, and the rows' places in it. */
export function* byChain(book: Book, rows: Int32Array): Generator<[chain: Chain, start: number, places: number[]]> {
  for (let at = 0; at < rows.length;) {
    const chain = chainOfRow(book, rows[at]);
    const start = book.starts[chain];
    const places: number[] = [];
    for (; rows[at] < book.starts[chain + 1]; at++) places.push(rows[at] - start);
    yield [chainAt(book, chain), start, places];
  }
}

function refuseLine(book: Book, row: number, verb: Verb): never {
  const line = `Line ${book.lines.id[row]} is ${statusOf(stateAt(book, row))}`;
  refuse({
    code: 'review.line',
    cause: verb === 'reopen' ? `${line}, and cannot be reopened.` : `${line}, so it is not in the review list.`,
    remedy: `Nothing was decided. ${verb === 'reopen' ? 'Only a rejected line that no later posting has overtaken can be.' : 'Look at the list again, and choose from it.'}`,
  });
}

function refuseRivals({ lines }: Book, row: number, rival: number): never {
  refuse({
    code: 'review.rivals',
    cause: `Lines ${lines.id[rival]} and ${lines.id[row]} are rival amounts for ${lineName(lines, row)}.`,
    remedy: 'Approve one of them. That supersedes the other.',
  });
}

/** What deciding some rising rows does, all or nothing. */
export function decide(book: Book, verb: Verb, rows: Int32Array, actor: Actor): StepsTaken {
  const { lines } = book;
  for (const row of rows) {
    const state = stateAt(book, row);
    if (verb === 'reopen' ? state === 'invalid' : !isWaiting(state)) refuseLine(book, row, verb);
    requireSecondPerson(actor, importerOf(book, row), `imported line ${lines.id[row]}`);
  }
  const list = new StepList(lines, firstOpenPeriod(book.history), rows.length);
  for (const [chain, start, places] of byChain(book, rows)) {
    places.forEach((place, at) => {
      if (verb === 'reopen' && !canReopen(chain, chain.lines[place])) refuseLine(book, start + place, verb);
      if (verb !== 'approve' || at === 0 || chain.lines[places[at - 1]].seq !== chain.lines[place].seq) return;
      refuseRivals(book, start + place, start + places[at - 1]);
    });
    for (const step of RULES[verb](chain, new Set(places))) list.add(start + step.index, step);
  }
  return list.finish();
}

export interface Batch {
  rows: Int32Array;
  /** Why lines that fit the filter are not in the batch. */
  leftOut: string[];
}

/** Of the rising rows that fit a filter, those that one decision may take without each being looked at. */
export function batchOf(book: Book, verb: Verb, fitting: Int32Array, actor: Actor, maxDelta?: string): Batch {
  const ordinary = verb === 'approve' ? fitting.filter((row) => stateAt(book, row) === 'out_of_window') : fitting;
  const isOwn = book.origins.map(({ imported }) => isOwnWork(actor, imported.actor));
  const others = ordinary.filter((row) => !isOwn[book.lines.origin[row]]);
  if (others.length === 0 && ordinary.length > 1)
    requireSecondPerson(actor, importerOf(book, ordinary[0]), `imported all ${ordinary.length} of these lines`);
  if (others.length === 0) return { rows: ordinary, leftOut: needingALook(fitting.length - ordinary.length) };
  const cap = maxDelta === undefined ? undefined : wholeCents(maxDelta);
  const rows =
    cap === undefined
      ? others
      : Int32Array.from(
          byChain(book, others).flatMap(([chain, start, places]) =>
            withinCap(chain, places, cap).map((place) => start + place),
          ),
        );
  const leftOut = [
    ...needingALook(fitting.length - ordinary.length),
    ...note(ordinary.length - others.length, `that ${actor.name} imported`),
    ...note(others.length - rows.length, 'at or after one that would post more than the cap'),
  ];
  return { rows, leftOut };
}

const note = (count: number, why: string): string[] =>
  count > 0 ? [`Left out: ${counted(count, 'line')} ${why}.`] : [];

const needingALook = (count: number): string[] =>
  note(count, 'in conflict, in dispute or with no initial, which must be chosen one by one');
