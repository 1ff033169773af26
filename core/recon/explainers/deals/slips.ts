import { blankColumn } from '../../../base/tables/column.ts';
import { mapEntries } from '../../../base/tables/entries.ts';
import { columnOf, type Table } from '../../../base/tables/table.ts';
import { isoDate } from '../../../base/values/days.ts';
import { holidayOn } from '../../../base/values/holidays.ts';
import type { Period } from '../../../engine/calculation/period.ts';
import type { Block, BlockFinder, DaySlip } from '../../../engine/calendars/blocks.ts';
import type { Suspicion } from '../../causes/suspicion.ts';
import { cellsOf } from '../../netting/deals.ts';
import { dayInWords } from '../words.ts';
import type { DealBreaks } from './lines.ts';

/** A way in which the other side may have calculated, as a change to our own calendars or deals. */
export interface CalculationSlip extends Pick<Suspicion, 'cause' | 'finding'> {
  gist: string;
  /** Whether it could change a row of the deals. */
  touches(row: number): boolean;
  blocks?: BlockFinder;
  table?: Table;
}

function slipsOfDay({ calendar, zone }: Block, day: number): [DaySlip, gist: string][] {
  const [holiday, hours] = [holidayOn(calendar.holidays, day), zone.hoursIn(day)];
  const gist = `They billed ${dayInWords(day)} as 24 hours, and the clock change gave it ${hours}`;
  const slips: [DaySlip, string][] = holiday ? [['working day', `They billed ${holiday} as a peak day`]] : [];
  return hours === 24 ? slips : [...slips, ['earlier hour', gist], ['later hour', gist]];
}

/** Each holiday and clock change of some days, taken as an ordinary day. */
export function calendarSlips(
  { given: { input, table } }: DealBreaks,
  blocks: BlockFinder,
  rows: readonly number[],
  days: Period,
): CalculationSlip[] {
  if (input.block === undefined) return [];
  const [nameOf, calendarOf] = [cellsOf(table, input.block), cellsOf(table, input.calendar)];
  const blockOfRow = new Map(rows.map((row) => [row, blocks(nameOf(row), calendarOf(row))]));
  const slips = new Map<string, CalculationSlip & { mistaken: Map<unknown, Block> }>();
  for (const block of new Set(blockOfRow.values())) {
    for (let day = days.from; typeof block !== 'string' && day <= days.to; day++) {
      for (const [kind, gist] of slipsOfDay(block, day)) {
        const other = block.mistaking(day, kind);
        if (other.hoursOn(day).join() === block.hoursOn(day).join()) continue;
        const mistaken = (slips.get(`${day} ${kind}`)?.mistaken ?? new Map<unknown, Block>()).set(block, other);
        slips.set(`${day} ${kind}`, {
          cause: kind === 'working day' ? 'holiday' : 'clock_change',
          finding: { day: isoDate(day) },
          gist,
          mistaken,
          touches: (row) => mistaken.has(blockOfRow.get(row)),
          blocks: (...names) => mistaken.get(blocks(...names)) ?? blocks(...names),
        });
      }
    }
  }
  return [...slips.values()];
}

const OTHER_MARKETS = [
  ['DA', 'RT', 'real-time prices, and not day-ahead'],
  ['RT', 'DA', 'day-ahead prices, and not real-time'],
  ['DAILY', 'MONTHLY', 'the monthly index, and not the daily'],
  ['MONTHLY', 'DAILY', 'the daily index, and not the monthly'],
];

/** An index taken from the other market, or without its adder. */
export function indexSlips({ plan, given: { input, table } }: DealBreaks): CalculationSlip[] {
  const { market, adder } = plan.calculation.netting;
  const [marketOf, adderOf] = [cellsOf(table, market), cellsOf(table, adder)];
  const markets = market === undefined ? undefined : columnOf(table, market);
  const slips: CalculationSlip[] = [];
  if (market && markets?.kind === 'text') {
    const other = (text: string): string => OTHER_MARKETS.find(([own]) => own === text.toUpperCase())?.[1] ?? text;
    const swapped = { ...table, columns: new Map(table.columns).set(market, mapEntries(markets, other)) };
    for (const [own, , words] of OTHER_MARKETS) {
      const touches = (row: number): boolean => marketOf(row).toUpperCase() === own;
      slips.push({ cause: 'other_index', gist: `They billed at ${words}`, table: swapped, touches });
    }
  }
  if (adder && input.fields.get(adder)?.type === 'decimal') {
    const columns = new Map(table.columns).set(adder, blankColumn('decimal', table.rowCount));
    const touches = (row: number): boolean => adderOf(row) !== '';
    slips.push({
      cause: 'other_index',
      gist: 'They billed the index without its adder',
      table: { ...table, columns },
      touches,
    });
  }
  return slips;
}
