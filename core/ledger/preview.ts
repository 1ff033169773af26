import { gathered, indexesWhere } from '../base/tables/arrays.ts';
import { BLANK, cellText } from '../base/tables/column.ts';
import { withoutSigns } from '../base/tables/numbers.ts';
import { rankRows } from '../base/tables/ranks.ts';
import { pickRows } from '../base/tables/reshape.ts';
import { descending, sortRows } from '../base/tables/sort.ts';
import { isoDate } from '../base/values/days.ts';
import { subtotals } from './balance.ts';
import { dollars, dollarsAt, type Lines } from './lines.ts';
import { periodText } from './periods.ts';
import { STATES } from './states.ts';
import type { StepsTaken } from './steps.ts';

const LARGEST_SHOWN = 5;

/** What names a valid line. */
export const keyOfLine = ({ id, node, day, cycle, seq }: Lines, row: number) => ({
  id: id[row],
  node: cellText(node, row),
  operatingDay: isoDate(day[row]),
  cycle: cellText(cycle, row),
  seq: seq[row],
});

/** What a decision does, in the figures that an approver looks at first. */
export function effectOf({ lines, rows, steps }: StepsTaken) {
  const postings = indexesWhere(rows.length, (step) => steps.period[step] !== BLANK);
  const account = pickRows(lines.account, rows);
  const bySize = sortRows([descending(rankRows(withoutSigns(steps.delta)))], postings);
  const followers = gathered(
    steps.state,
    indexesWhere(rows.length, (step) => !steps.decided[step]),
  );
  const following = (state: string): number => followers.filter((code) => STATES[code] === state).length;
  return {
    entries: subtotals({ account, delta: steps.delta }, postings, (step) => steps.period[step]).map((subtotal) => ({
      period: subtotal.period,
      account: subtotal.account,
      lines: subtotal.lines,
      amount: dollars(subtotal.cents),
    })),
    largest: Array.from(bySize.subarray(0, LARGEST_SHOWN), (step) => ({
      ...keyOfLine(lines, rows[step]),
      delta: dollarsAt(steps.delta, step),
      period: periodText(steps.period[step]),
    })),
    /** What the rules then do to other lines of the same chains. */
    others: { posted: following('posted'), superseded: following('superseded'), inDispute: following('in_dispute') },
  };
}
