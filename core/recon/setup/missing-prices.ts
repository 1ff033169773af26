import { isoDate } from '../../base/values/days.ts';
import { Zone } from '../../base/values/zone.ts';
import { calculateMaster, type CalculatedPlan } from '../../engine/calculate.ts';
import { periodOfText } from '../../engine/calculation/period.ts';
import { gapWarnings } from '../../engine/calculation/warnings.ts';
import type { Environment } from '../../engine/formulas/compile.ts';
import type { PriceName, Prices } from '../../engine/formulas/prices.ts';
import { Lack } from '../../engine/formulas/value.ts';
import { seriesTitle } from '../../prices/series.ts';
import { loadSources, type SourceInput } from '../runs/sources.ts';

/** One download's worth: a market's prices at some nodes. */
export interface MissingPrices {
  /** Such as `PJM real-time`. */
  market: string;
  components: string[];
  nodes: string[];
  from: string;
  to: string;
  /** How many days from the first to the last lack a price. */
  days: number;
}

export interface Forecast {
  from: string;
  to: string;
  missing: MissingPrices[];
  /** Gaps that no price file would fill. */
  otherGaps: string[];
  /** What leaves no amount blank and may still make one wrong, such as days with no rows. */
  doubts: string[];
}

interface Wanted {
  name: PriceName;
  days: Set<number>;
}

function byMarket(wanted: readonly Wanted[], iso = ''): MissingPrices[] {
  const lacking = wanted.filter(({ days }) => days.size > 0);
  return Array.from(
    Map.groupBy(lacking, ({ name }) => name.market),
    ([market, own]) => {
      const days = [...new Set(own.flatMap((one) => [...one.days]))].sort((a, b) => a - b);
      const distinct = (key: keyof PriceName): string[] => [...new Set(own.map(({ name }) => name[key]))].sort();
      return {
        market: seriesTitle({ iso, market, component: 'total', minutes: 60 }),
        components: distinct('component'),
        nodes: distinct('node'),
        from: isoDate(days[0]),
        to: isoDate(days[days.length - 1]),
        days: days.length,
      };
    },
  );
}

/** Works the calculation through, and keeps only what it lacked. */
export async function forecast(
  plan: CalculatedPlan,
  inputs: readonly SourceInput[],
  environment: Environment,
  period: string | undefined,
): Promise<Forecast> {
  const asked = periodOfText(period);
  const zone = new Zone(plan.timezone);
  const [wanted, topics] = [[] as Wanted[], new Set<string>()];
  const prices: Prices = (name) => {
    const [own, days] = [environment.prices(name), new Set<number>()];
    wanted.push({ name, days });
    const noted = <Price>(price: Price, instant: number): Price => {
      if (!(price instanceof Lack)) return price;
      topics.add(price.topic);
      days.add(zone.dayOf(instant));
      return price;
    };
    return {
      ofHour: (day, hour) => noted(own.ofHour(day, hour), zone.startOfDay(day)),
      ofHourAt: (instant) => noted(own.ofHourAt(instant), instant),
      over: (instant, seconds) => noted(own.over(instant, seconds), instant),
    };
  };
  const noting = { ...environment, prices };
  const { tables } = await loadSources({ ...plan, matchers: [] }, inputs, noting);
  const { amounts, period: days, warnings } = calculateMaster(plan, tables, noting, asked);
  const ofGaps = new Set(gapWarnings(amounts));
  return {
    from: isoDate(days.from),
    to: isoDate(days.to),
    missing: byMarket(wanted, plan.calculation.iso),
    otherGaps: gapWarnings({ ...amounts, gaps: amounts.gaps.filter(({ topic }) => !topics.has(topic)) }),
    doubts: warnings.filter((warning) => !ofGaps.has(warning)),
  };
}
