import type { FieldLine } from '../results/fields.ts';
import { cellText } from '../../base/tables/column.ts';
import { itemOf, type Item } from './grid/items.ts';
import { jointWith, suspicionsOf } from '../causes/find.ts';
import { isFixable } from '../causes/suspicion.ts';
import { bySide, FLAGS } from '../breaks/exceptions.ts';
import { citationsOf, fieldLines, rowsOf, type Citation } from '../breaks/rows.ts';
import { isOutstanding, matchOf, targetsIn } from '../breaks/standing.ts';
import { exceptionsOf, idOf, leadOf, type Found } from '../queue/worklist.ts';

const MOST_ROWS_A_SIDE = 25;
const MOST_MATCHED_IDS = 5000;

export interface Detail extends Item {
  reason: string;
  /** Where it is in a run's results. */
  at: { run: number; matcher: string; line: number };
  /** It is withdrawn because its rows are now in another break. */
  moved: boolean;
  sources: { master: string; matcher: string };
  /** Its first row of each side. A row that stands alone is beside the one that its cause points to. */
  fields: FieldLine[];
  rows: Citation[];
  rowCount: number;
  /** The outstanding break that holds the other half of the evidence. */
  partner: string | null;
  hasPartnerRow: boolean;
  /** The other outstanding breaks that are one fault with it. */
  jointWith: string[];
  isFixable: boolean;
  /** The other breaks of its match by hand, as many as a filter can take, and how many there are. */
  matchedWith: string[];
  matchedCount: number;
}

export function detailOf(found: Found): Detail {
  const { list, one } = found;
  const { section, shape, exceptions, exception } = leadOf(found);
  const item = itemOf(found);
  const own = exceptionsOf(found);
  const partner = suspicionsOf(section).partner[exception];
  const partnerBreak = list.breaks.breakOf[list.breaks.section[one]][partner] ?? -1;
  const shown = partner < 0 ? [exception] : [exception, partner];
  const match = matchOf(list, one);
  const members = match ? targetsIn(list.breaks, match).filter((other) => other !== one) : [];
  return {
    ...item,
    reason: cellText(exceptions.reason, exception),
    at: { run: exceptions.run[exception], matcher: shape.name, line: exceptions.line[exception] },
    moved: (exceptions.flags[exception] & FLAGS.moved) !== 0,
    sources: bySide((side) => shape[side].name),
    fields: fieldLines(
      section,
      bySide((side) => rowsOf(section, side, shown).at(0)),
    ),
    rows: citationsOf(section, own, MOST_ROWS_A_SIDE),
    rowCount: rowsOf(section, 'master', own).length + rowsOf(section, 'matcher', own).length,
    partner: partnerBreak >= 0 && isOutstanding(list.state[partnerBreak]) ? idOf({ list, one: partnerBreak }) : null,
    hasPartnerRow: partner >= 0,
    jointWith: jointWith(section, exception)
      .map((other) => list.breaks.breakOf[list.breaks.section[one]][other])
      .filter((other) => other !== one && isOutstanding(list.state[other]))
      .map((other) => idOf({ list, one: other })),
    isFixable: isFixable(item.cause) && isOutstanding(list.state[one]),
    matchedWith: Array.from(members.slice(0, MOST_MATCHED_IDS), (other) => idOf({ list, one: other })),
    matchedCount: members.length,
  };
}
