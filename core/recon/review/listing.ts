import { LIMITS } from '../../base/limits.ts';
import { ADVICE, refuse } from '../../base/problem.ts';
import type { Db } from '../../store/workspace.ts';
import { Exact } from '../../base/values/decimal.ts';
import { largestFirst } from './grid/impact.ts';
import { itemsOf, type Item } from './grid/items.ts';
import { isOutstanding, STATES, type State } from '../breaks/standing.ts';
import { allWorklists } from '../queue/worklist.ts';

export interface Listing {
  state?: State | 'all';
  model?: string;
  limit?: number;
}

/** The breaks of every model, largest dollars first, and how many there are without the limit. */
export async function listBreaks(
  db: Db,
  { state, model, limit = Infinity }: Listing,
): Promise<{ items: Item[]; all: number }> {
  const fits = (own: number): boolean => state === 'all' || (state ? STATES[own] === state : isOutstanding(own));
  const lists = await allWorklists(db, state === 'all' || state === 'accepted' || state === 'cleared');
  const chosen = lists
    .filter((list) => model === undefined || list.model === model)
    .map((list) => ({ list, breaks: largestFirst(list.breaks).filter((one) => fits(list.state[one])) }));
  const all = chosen.reduce((count, { breaks }) => count + breaks.length, 0);
  if (Math.min(all, limit) > LIMITS.listedBreaks) {
    refuse({
      code: 'limit.list',
      cause: `There are ${all} such breaks, and a list holds at most ${LIMITS.listedBreaks}.`,
      remedy: ADVICE.fewerBreaks,
    });
  }
  const items = chosen.flatMap(({ list, breaks }) => itemsOf(list, breaks.subarray(0, Math.min(limit, all))));
  if (chosen.length === 1) return { items, all };
  const sized = items.map((item) => ({
    item,
    size: item.impact === null ? new Exact(-1) : new Exact(item.impact).abs(),
  }));
  return {
    items: sized
      .sort((a, b) => b.size.cmp(a.size))
      .slice(0, limit)
      .map(({ item }) => item),
    all,
  };
}
