import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import type { Tally } from '../../base/values/display.ts';
import type { View } from '../../present/views/view.ts';
import { DISPUTED, isOutstanding, WITHDRAWN } from '../../recon/breaks/standing.ts';
import { allWorklists, type Worklist } from '../../recon/queue/worklist.ts';
import { breakGridOf } from '../../recon/review/grid/grid.ts';
import { groupsOf, tallyOf } from '../../recon/review/groups.ts';
import type { Db } from '../../store/workspace.ts';
import { deadlineFor, DEADLINES, deadlinesOf } from './deadlines.ts';

const WARNING_DAYS = 14;

/** The time to file is nearly up, or up. */
const DAYS_LEFT = [
  { least: 0, most: WARNING_DAYS },
  { least: -Infinity, most: -1 },
];

/** One party's breaks that nobody has disputed, and whose time to file is nearly up, or up. */
export interface LapsingBreaks extends Tally {
  model: string;
  party: string;
  hasLapsed: boolean;
  /** The last day to file the oldest of them. */
  fileBy: string;
  /** The filters that show them among the outstanding breaks. */
  filters: View['filters'];
}

function lapsingIn(list: Worklist, today: number, shortest: number, daysFor: (party: string) => number) {
  const { model, breaks, state, disputeAnnotation } = list;
  const mayLapse = (one: number): boolean =>
    breaks.firstSeen[one] + shortest <= today + WARNING_DAYS &&
    isOutstanding(state[one]) &&
    state[one] !== DISPUTED &&
    state[one] !== WITHDRAWN &&
    disputeAnnotation[one] === 0;
  // Most days there is none, and the grid is then not built.
  if (!state.some((_state, one) => mayLapse(one))) return [];
  const { grid, order } = breakGridOf(list);
  const lines = indexesWhere(order.length, (line) => mayLapse(order[line]));
  const unfiled: View['filters'] = [
    { column: 'dispute', test: 'blank', values: [] },
    { column: 'state', test: 'is', values: ['open', 'investigating'] },
  ];
  // Rows that name no counterparty are of whoever sends the matcher's files, and the soonest deadline of those counts.
  const [sender] = breaks.sections
    .map(({ shape }) => shape.iso ?? shape.matcher.name)
    .sort((a, b) => daysFor(a) - daysFor(b));
  // A filter on a party ignores case.
  const parties = grid.column('counterparty');
  const byParty = Map.groupBy(grid.fitting({ filters: unfiled, search: '' }), (line) =>
    grid.cell(parties, line).toLowerCase(),
  );
  return groupsOf(list, lines, ['counterparty'], Infinity).groups.flatMap(({ values: [named], filters: own }) => {
    const party = named || sender;
    const days = daysFor(party);
    const theirs = gathered(order, Int32Array.from(byParty.get(named.toLowerCase()) ?? []));
    const seen = (test: 'atLeast' | 'atMost', daysLeft: number): View['filters'] =>
      daysLeft === -Infinity ? [] : [{ column: 'firstSeen', test, values: [isoDate(today + daysLeft - days)] }];
    const daysLeftOf = (one: number): number => breaks.firstSeen[one] + days - today;
    return DAYS_LEFT.flatMap(({ least, most }) => {
      const filters = [...own, ...unfiled, ...seen('atLeast', least), ...seen('atMost', most)];
      const chosen = theirs.filter((one) => daysLeftOf(one) >= least && daysLeftOf(one) <= most);
      if (chosen.length === 0) return [];
      const last = chosen.reduce((first, one) => Math.min(first, breaks.firstSeen[one]), Infinity) + days;
      const tally = tallyOf([{ list, breaks: chosen }]);
      return { model, party, hasLapsed: last < today, fileBy: isoDate(last), filters, ...tally };
    });
  });
}

/** The time to file is counted from the business date on which a break was first seen. Those that can still be saved come first. */
export async function lapsingOn(db: Db, today: string): Promise<LapsingBreaks[]> {
  const shortest = Math.min(DEADLINES.file.usual, ...deadlinesOf(db, 'file').values());
  const daysFor = deadlineFor(db, 'file');
  return (await allWorklists(db))
    .flatMap((list) => lapsingIn(list, dayOfIso(today), shortest, daysFor))
    .sort((a, b) => Number(a.hasLapsed) - Number(b.hasLapsed) || a.fileBy.localeCompare(b.fileBy));
}
