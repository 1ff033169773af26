import type { Db } from '../store/workspace.ts';
import { isoDate } from '../base/values/days.ts';
import type { Series } from './series.ts';
import { pricedDays } from './store.ts';

export interface Days {
  from: string;
  to: string;
}

/** The unbroken stretches of days on which a series has prices, oldest first. A spread needs both of its series. */
export function coverageOf(db: Db, series: Series, minus: Series | undefined): Days[] {
  const other = minus && new Set(pricedDays(db, minus));
  const days = pricedDays(db, series).filter((day) => other?.has(day) ?? true);
  const starts = days.filter((day, at) => days[at - 1] !== day - 1);
  const ends = days.filter((day, at) => days[at + 1] !== day + 1);
  return starts.map((start, at) => ({ from: isoDate(start), to: isoDate(ends[at]) }));
}
