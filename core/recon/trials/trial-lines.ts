import { cellText, isBlank } from '../../base/tables/column.ts';
import { Total } from '../../base/tables/numbers.ts';
import { columnOf, numbersOf } from '../../base/tables/table.ts';
import { Exact } from '../../base/values/decimal.ts';
import type { RunResult } from '../../engine/matching/result.ts';
import type { Plan } from '../../engine/models/plan-types.ts';

/** A calculated line's total over the whole run: absent if there is no such line, and null if it has a gap. */
export interface ChangedLine {
  line: string;
  before?: string | null;
  after?: string | null;
}

interface Calculated {
  plan: Plan;
  result: RunResult;
}

function totalsOf({ plan: { calculation, master }, result }: Calculated): Map<string, string | null> {
  const table = result.tables.get(master.name);
  const field = calculation?.fills.entries().find(([, fill]) => fill === 'amount')?.[0];
  if (!calculation || !table || field === undefined) return new Map();
  const [amounts, keys] = [numbersOf(table, field), calculation.keys.map((key) => columnOf(table, key))];
  const totals = new Map<string, Total | null>();
  for (let row = 0; row < table.rowCount; row++) {
    const line = keys.map((key) => cellText(key, row)).join(' ');
    if (isBlank(amounts, row)) totals.set(line, null);
    else if (!totals.has(line)) totals.set(line, new Total(amounts));
    totals.get(line)?.add(row);
  }
  return new Map(Array.from(totals, ([line, total]) => [line, total && new Exact(total.text).toFixed(2)]));
}

/** The calculated lines whose totals differ between two runs of the same files. */
export function changedLines(before: Calculated, after: Calculated): ChangedLine[] {
  const [earlier, later] = [totalsOf(before), totalsOf(after)];
  return [...new Set([...later.keys(), ...earlier.keys()])]
    .map((line) => ({ line, before: earlier.get(line), after: later.get(line) }))
    .filter((one) => one.before !== one.after);
}
