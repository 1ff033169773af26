import { blockFinder } from '../../engine/calendars/blocks.ts';
import type { Environment } from '../../engine/formulas/compile.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import type { PricePins } from '../../prices/standing/pins.ts';
import { StoredPrices } from '../../prices/standing/stored-prices.ts';
import type { Db } from '../../store/workspace.ts';
import type { Recipe } from './run.ts';

/** What a plan's formulas read in a workspace. No price is read until a formula asks for it. */
export interface RunEnvironment extends Environment {
  /** The published quotes behind `prices`: for the twin's own arithmetic, and to cite import, file and line. */
  quotes: StoredPrices['quotes'];
  /** For the run's recipe, once its formulas have been worked out. Undefined if they asked for no price. */
  pins: () => PricePins | undefined;
}

/** With the prices as of an audit entry, or else today's. */
export function environmentOf(db: Db, plan: Plan, entry?: number): RunEnvironment {
  const stored = new StoredPrices(db, { entry, iso: plan.calculation?.iso, timezone: plan.timezone });
  const { prices, quotes } = stored;
  return { tables: plan.tables, blocks: blockFinder(plan.calendars), prices, quotes, pins: () => stored.pins() };
}

/** As a stored run had it. One that pinned nothing asked for no price, and is given none. */
export const environmentOfRun = (db: Db, { plan, recipe }: { plan: Plan; recipe: Recipe }): RunEnvironment =>
  environmentOf(db, plan, recipe.pins?.entry ?? 0);
