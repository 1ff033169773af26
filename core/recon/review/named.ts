import { showMoney } from '../../base/values/display.ts';
import type { Found } from '../queue/worklist.ts';
import { eachOf, type ChosenBreaks } from './choice.ts';
import { impactsOf, moneyAt } from './grid/impact.ts';
import { keyOf } from './grid/items.ts';

/** How many of an annotation's breaks the log names. */
export const BREAKS_NAMED = 20;

export const keyText = (found: Found): string =>
  [found.list.model, ...Object.values(keyOf(found))].filter(Boolean).join(' ');

/** A break as people know it: its model, its key and its dollars. */
export function breakText(found: Found): string {
  const impact = moneyAt(impactsOf(found.list.breaks), found.one);
  return impact === null ? keyText(found) : `${keyText(found)}, ${showMoney(impact)}`;
}

export const namedBreaks = (batches: readonly ChosenBreaks[]): string[] =>
  Array.from(
    eachOf(batches)
      .filter(({ one }) => one >= 0)
      .take(BREAKS_NAMED),
    breakText,
  );
