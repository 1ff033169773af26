import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { isBusinessDay, type Holiday } from '../../base/values/holidays.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { NettingPlan } from '../../engine/calculation/netting.ts';
import { monthEnd } from '../../engine/grain/lines.ts';

const USUAL_TERMS = { day: 20, monthsAfter: 1, otherwise: 'next' } as const;
const STEPS = { next: 1, previous: -1, same: 0 };

/** When a counterparty's month, given by its first day, is to be paid. */
export function dueDate(netting: NettingPlan, holidays: readonly Holiday[], party: string, month: string): string {
  const own = Object.entries(netting.termsFor ?? {}).find(([name]) => canonicalCode(name) === party)?.[1];
  const { day, monthsAfter, otherwise } = { ...USUAL_TERMS, ...netting.terms, ...own };
  let first = dayOfIso(month);
  for (let count = 0; count < monthsAfter; count++) first = monthEnd(first) + 1;
  let due = Math.min(first + day - 1, monthEnd(first));
  while (STEPS[otherwise] !== 0 && !isBusinessDay(holidays, due)) due += STEPS[otherwise];
  return isoDate(due);
}
