import { BLANK, cellText } from '../base/tables/column.ts';
import { bigUnits } from '../base/tables/numbers.ts';
import { isoDate } from '../base/values/days.ts';
import { chainBalance, inDollars } from './balance.ts';
import { chainOfRow, isPosted, rowOfId, stateAt, type Book } from './book.ts';
import { lineHasher } from './export.ts';
import { entriesOf } from './history.ts';
import { resolutionsOf } from './invalid.ts';
import { journalNumbers } from './journal.ts';
import { dollars, dollarsAt } from './lines.ts';
import { periodText } from './periods.ts';
import { keyOfLine } from './preview.ts';
import { isHeld, STATES } from './states.ts';

/** Where a line came from. The workspace holds the file under this hash. */
function sourceOf({ lines, origins }: Book, row: number) {
  const { origin, imported } = origins[lines.origin[row]];
  return { ...origin, line: lines.sourceLine[row], encoding: imported.detail.options.encoding };
}

/** Every step that a line took, with who caused it and why. */
function stepsOf({ history, stepsOf: all, lines, origins, movedIn }: Book, row: number) {
  const first = history.indexOf(origins[lines.origin[row]].imported);
  return history.slice(first, movedIn[row] + 1).flatMap(({ id, at, actor, action, reason }, offset) => {
    const steps = all[first + offset];
    const found = [];
    for (let step = -1; steps && (step = steps.id.indexOf(lines.id[row], step + 1)) >= 0;) {
      const [state, decided] = [STATES[steps.state[step]], steps.decided[step] === 1];
      found.push({ entry: id, at, by: actor, action, reason, state, decided, delta: dollarsAt(steps.delta, step) });
    }
    return found;
  });
}

const dismissalsOf = ({ history }: Book, line: number): ReturnType<typeof stepsOf> =>
  entriesOf(history, 'ledger.dismiss')
    .filter(({ detail }) => detail.ids.includes(line))
    .map(({ id, at, actor, action, reason }) => ({
      entry: id,
      at,
      by: actor,
      action,
      reason,
      state: 'dismissed',
      decided: true,
      delta: '',
    }));

/** A chain's lines in the order of a waterfall: each with the step from the amount that stood before it. */
export function chainOf(book: Book, chain: number) {
  const { lines, starts, turn } = book;
  const rows = Array.from({ length: starts[chain + 1] - starts[chain] }, (_, place) => starts[chain] + place);
  const rank = (row: number): number => (isPosted(book, row) ? turn[row] : Infinity);
  let standing = 0n;
  return rows
    .sort((a, b) => lines.seq[a] - lines.seq[b] || rank(a) - rank(b) || a - b)
    .map((row) => {
      const [state, amount, before] = [stateAt(book, row), bigUnits(lines.amount, row), standing];
      if (state === 'posted' || state === 'rejected' || isHeld(state)) standing = amount;
      return {
        ...keyOfLine(lines, row),
        state,
        postingDate: isoDate(lines.day[row] + lines.age[row]),
        ageDays: lines.age[row],
        windowDays: lines.window[row] === BLANK ? null : lines.window[row],
        amount: dollars(amount),
        before: dollars(before),
        change: dollars(amount - before),
        posted: dollarsAt(book.delta, row),
        source: sourceOf(book, row),
      };
    });
}

/** All that the ledger knows of one line. An invalid line has a fault, and no chain. */
export function storyOf(book: Book, id: number) {
  const row = rowOfId(book, id);
  const { lines } = book;
  const state = stateAt(book, row);
  const chain = state === 'invalid' ? undefined : chainOfRow(book, row);
  return {
    id,
    state,
    fault: cellText(lines.fault, row),
    resolution: state === 'invalid' ? (resolutionsOf(book).get(row) ?? null) : null,
    account: cellText(lines.account, row),
    /** What a bill gave for the line, which the ledger added to the chain's total. */
    billed: dollarsAt(lines.increment, row),
    posting:
      book.period[row] === BLANK
        ? null
        : {
            delta: dollarsAt(book.delta, row),
            period: periodText(book.period[row]),
            duePeriod: periodText(lines.duePeriod[row]),
            journal: journalNumbers(book)[row] || null,
            hash: lineHasher(book)(row),
          },
    source: sourceOf(book, row),
    steps: [...stepsOf(book, row), ...dismissalsOf(book, id)],
    chain:
      chain === undefined ? [] : chainOf(book, chain).filter((line) => line.state !== 'replaced' || line.id === id),
    balance: chain === undefined ? null : inDollars(chainBalance(book, chain)),
  };
}

export type Story = ReturnType<typeof storyOf>;
