import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { dayOfIso } from '../../core/base/values/days.ts';
import { Lack } from '../../core/engine/formulas/value.ts';
import { priceChangeFinder } from '../../core/prices/standing/changes.ts';
import { latestPriceEntry } from '../../core/prices/standing/snapshot.ts';
import { StoredPrices } from '../../core/prices/standing/stored-prices.ts';
import { randomOf } from '../matching/random-cases.ts';
import { forSeeds } from '../seed.ts';
import { priceDesk, span } from './desk.ts';

const HOUR = 3_600_000;
const START = Date.parse('2026-03-07T05:00Z');
const NAME = { node: 'HUB', market: 'rt', component: 'total' } as const;
const OUTLOOK = { timezone: 'America/Chicago' };

/** Each way of asking, for each hour of three days that hold a change of the clocks. */
const QUESTIONS = span(0, 70).flatMap((hour) => [
  (prices) => prices.ofHour(dayOfIso('2026-03-07') + Math.floor(hour / 23), 1 + (hour % 23)),
  (prices) => prices.ofHourAt(START + hour * HOUR),
  (prices) => prices.over(START + hour * HOUR, 300),
]);

const shown = (price) => (price instanceof Lack ? 'lacking' : price.text(6));

test('a pinned hour is found changed just when its price is another, after imports and withdrawals', () =>
  forSeeds(2, async (seed) => {
    const [desk, random] = [priceDesk(), randomOf(seed)];
    const standing = [];
    const entries = [];
    const db = new Database(desk.workspacePath);
    onTestFinished(() => void db.close());
    for (let step = 1, imports = 0; step <= 5; step++) {
      const from = random.below(55);
      const rows = span(from, from + 15).map(
        (hour) => `${new Date(START + hour * HOUR).toISOString().slice(0, 19)},HUB,${hour === from ? step : 30}`,
      );
      if (standing.length > 0 && random.chance(30))
        await desk.call('prices.withdraw', { import: standing.shift(), reason: 'Wrong file' });
      else {
        await desk.load(`${step}.csv`, ['datetime_beginning_utc,pnode_name,total_lmp_rt', ...rows]);
        standing.push(++imports);
      }
      entries.push(latestPriceEntry(db));
    }
    const [firstChange, today] = [priceChangeFinder(db), new StoredPrices(db, OUTLOOK).prices(NAME)];
    const found = entries.flatMap((entry) =>
      random.some(QUESTIONS, 40, 40).map((ask) => {
        const then = new StoredPrices(db, { ...OUTLOOK, entry });
        const hasChanged = shown(ask(then.prices(NAME))) !== shown(ask(today));
        expect(firstChange(then.pins(), OUTLOOK) !== undefined).toBe(hasChanged);
        return hasChanged;
      }),
    );
    expect(new Set(found).size).toBe(2);
  }));
