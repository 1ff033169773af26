import type { Layout } from '../read/fields/field.ts';
import { oncePerDay } from '../base/once.ts';
import { quoted } from '../base/problem.ts';
import { boundsOf, gathered } from '../base/tables/arrays.ts';
import { BLANK, blankTexts, cellText, entryCount, entryText, isBlank, type TextColumn } from '../base/tables/column.ts';
import { integersOf, numbersOf, textsOf, type Table } from '../base/tables/table.ts';
import { TextBuilder, textColumn } from '../base/tables/text-builder.ts';
import { EASTERN, Zone } from '../base/values/zone.ts';
import { blankCents, inCents, type Lines } from './lines.ts';
import { periodOfDay } from './periods.ts';
import type { Cycle } from './control-types.ts';

export const STATEMENT: Layout = {
  name: '',
  fields: [
    { name: 'SETTLEMENT_CYCLE_ID', type: 'code' },
    { name: 'OPERATING_DAY', type: 'date' },
    { name: 'POSTING_DATE', type: 'timestamp' },
    { name: 'NODE_ID', type: 'code', mayBeNumber: true },
    { name: 'AMOUNT', type: 'decimal' },
    { name: 'REVISION_SEQ', type: 'decimal' },
    // Only a bill has these.
    { name: 'charge_code', type: 'code', constant: '', mayBeBlank: true },
    { name: 'period_start', type: 'date', constant: '', mayBeBlank: true },
    { name: 'adjustment', type: 'code', constant: '', mayBeBlank: true },
  ],
};

/** What a file says of its lines, before the cycle table is applied. */
export type Stated = Omit<Lines, 'id' | 'age' | 'window' | 'account' | 'duePeriod'>;

/** The faults, with one more for each row that `faultOf` words one for. */
function withFaults(faults: TextColumn, faultOf: (row: number) => string | undefined): TextColumn {
  const count = faults.codes.length;
  let first = 0;
  while (first < count && faultOf(first) === undefined) first++;
  if (first === count) return faults;
  const builder = new TextBuilder(count);
  for (let row = 0; row < count; row++) builder.add([cellText(faults, row), faultOf(row)].filter(Boolean).join('; '));
  return builder.finish();
}

function sequencesOf(table: Table): Pick<Stated, 'seq' | 'fault'> {
  const column = numbersOf(table, 'REVISION_SEQ');
  const isWhole = column.kind === 'decimal' && column.scale === 0;
  if (isWhole && boundsOf(column.units, NaN)[0] >= 0) return { seq: column.units, fault: table.faults };
  const seq = new Float64Array(table.rowCount);
  for (let row = 0; row < seq.length; row++) {
    if (isWhole) seq[row] = column.units[row] >= 0 ? column.units[row] : NaN;
    else seq[row] = Number(/^\d{1,15}$/.exec(cellText(column, row))?.[0]);
  }
  const fault = withFaults(table.faults, (row) =>
    Number.isNaN(seq[row]) && !isBlank(column, row)
      ? `REVISION_SEQ ${quoted(cellText(column, row))} is not a whole number from 0`
      : undefined,
  );
  return { seq, fault };
}

export function statedLines(table: Table): Stated {
  const postingTime = numbersOf(table, 'POSTING_DATE');
  if (postingTime.kind !== 'decimal') throw new Error('A timestamp is a number of milliseconds.');
  return {
    node: textsOf(table, 'NODE_ID'),
    day: integersOf(table, 'OPERATING_DAY'),
    cycle: textsOf(table, 'SETTLEMENT_CYCLE_ID'),
    amount: inCents(numbersOf(table, 'AMOUNT')),
    postingTime: postingTime.units,
    bill: blankTexts(table.rowCount),
    increment: blankCents(table.rowCount),
    origin: new Int32Array(table.originOf),
    sourceLine: table.lines,
    ...sequencesOf(table),
  };
}

/** Gives each line its age, and the terms that the cycle table has for it now. Later changes never reach back. */
export function underCycles(stated: Stated, cycles: readonly Cycle[]): Lines {
  const { cycle, day, postingTime } = stated;
  const count = day.length;
  const placeOfCode = Int32Array.from({ length: entryCount(cycle) }, (_, code) =>
    cycles.findIndex((terms) => terms.cycle === entryText(cycle, code)),
  );
  const places = gathered(placeOfCode, cycle.codes);
  const names = cycles.map((terms) => terms.cycle).join(', ');
  const fault = withFaults(stated.fault, (row) =>
    places[row] < 0 && !isBlank(cycle, row)
      ? `SETTLEMENT_CYCLE_ID ${quoted(cellText(cycle, row))} is not in the cycle table (${names})`
      : undefined,
  );
  const [age, window, duePeriod] = [1, 2, 3].map(() => new Int32Array(count).fill(BLANK));
  const zone = new Zone(EASTERN);
  const periodOf = oncePerDay(periodOfDay);
  for (let row = 0; row < count; row++) {
    if (fault.codes[row] !== 0) continue;
    const postingDay = zone.dayOf(postingTime[row]);
    age[row] = postingDay - day[row];
    window[row] = cycles[places[row]].windowDays;
    duePeriod[row] = periodOf(postingDay + cycles[places[row]].offsetDays);
  }
  const accounts = textColumn(cycles.map(({ account }) => account));
  const account = { ...accounts, codes: gathered(accounts.codes, places) };
  return { ...stated, id: new Int32Array(count), age, window, account, duePeriod, fault };
}
