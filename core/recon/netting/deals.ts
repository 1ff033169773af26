import { cellText } from '../../base/tables/column.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { NettingPlan } from '../../engine/calculation/netting.ts';
import { daysOf, spanOf, type Period } from '../../engine/calculation/period.ts';
import type { Calculation } from '../../engine/calculation/plan-types.ts';
import { blockFinder } from '../../engine/calendars/blocks.ts';
import { rowScope } from '../../engine/formulas/columns.ts';
import { compile } from '../../engine/formulas/compile.ts';
import { NO_PRICES } from '../../engine/formulas/prices.ts';
import { textReader } from '../../engine/grain/lines.ts';
import type { Plan } from '../../engine/models/plan-types.ts';

export type NettedPlan = Plan & { calculation: Calculation & { netting: NettingPlan } };

export const isNetted = (plan: Plan): plan is NettedPlan => plan.calculation?.netting !== undefined;

/** Reads a field's cells as text. Without a field, all are blank. */
export function cellsOf(table: Table, field: string | undefined): (row: number) => string {
  const column = field === undefined ? undefined : columnOf(table, field);
  return (row) => (column ? cellText(column, row) : '');
}

/** Gives the rows of deal terms that are behind a row of `master` in some days. */
export function dealRowsFinder(plan: NettedPlan, deals: Table, master: Table): (row: number, days: Period) => number[] {
  const { netting, determinants, keys } = plan.calculation;
  const parts = [...determinants.values()].flat().filter(({ input }) => input.name === netting.input);
  const cursor = { row: 0, start: 0, seconds: 0 };
  const scope = rowScope(
    deals,
    { tables: plan.tables, blocks: blockFinder(plan.calendars), prices: NO_PRICES },
    cursor,
  );
  const byLine = new Map<string, Set<number>>();
  for (const pricing of parts.flatMap(({ pricings }) => pricings)) {
    const readers = pricing.keys.map((key) => compile(key, scope));
    for (cursor.row = 0; cursor.row < deals.rowCount; cursor.row++) {
      const texts = readers.map((read) => read());
      const line = texts.map((text) => (typeof text === 'string' ? canonicalCode(text) : '')).join('\n');
      byLine.set(line, (byLine.get(line) ?? new Set<number>()).add(cursor.row));
    }
  }
  const lineOf = textReader(master, keys);
  const spans = parts.length > 0 ? daysOf(parts[0].input, deals) : undefined;
  return (row, days) =>
    [...(byLine.get(lineOf(row)) ?? [])].filter((own) => {
      const { from, to } = spans ? spanOf(spans.first[own], spans.last[own], days) : days;
      return from <= days.to && to >= days.from;
    });
}
