import type { Market } from '../../prices/series.ts';
import { CREATED, DAY, HOURS, NODE } from '../../prices/wide.ts';
import { dayOfIso, isoDate, MS_PER_HOUR } from '../../base/values/days.ts';
import { unitsText } from '../../base/values/units.ts';
import { EASTERN, Zone } from '../../base/values/zone.ts';
import type { DemoDesk } from './desk.ts';

/** PJM's hubs, each with the dollars that it usually stands above the system price at the peak. The prices are made up. */
const BASIS = new Map([
  ['WESTERN HUB', 3],
  ['AEP-DAYTON HUB', -2],
  ['DOMINION HUB', 9],
  ['EASTERN HUB', 6],
  ['N ILLINOIS HUB', -14],
  ['NEW JERSEY HUB', 1],
]);

export const DEMO_NODES = [...BASIS.keys()];
const SCRAPED_NODES = ['FTR SINK 101', 'FTR SOURCE 204'];
const DAYS = 45;
const ZONE = new Zone(EASTERN);

/** From -1 to 1, and always the same for the same keys. */
export function noise(...keys: number[]): number {
  const hash = keys.reduce((sum, key) => Math.imul(sum ^ (sum >>> 15) ^ key, 0x9e3779b1), 17);
  return Math.imul(hash ^ (hash >>> 13), 0x85ebca6b) / 2 ** 31;
}

export function centsOf(
  node: string,
  day: number,
  hour: number,
  market: Market,
): { energy: number; congestion: number } {
  const isWeekend = (day + 5) % 7 < 2;
  const load = 0.45 * Math.exp(-((hour - 8) ** 2) / 5) + Math.exp(-((hour - 18) ** 2) / 16);
  const weather = 1 + 0.25 * Math.sin(day / 3.1) + 0.1 * noise(day);
  const surprise = market === 'rt' ? 5 * noise(day, hour, 1) + 90 * load * Math.max(0, noise(day, hour, 2)) ** 14 : 0;
  const energy = (21 + (isWeekend ? 17 : 34) * load) * weather + noise(day, hour) + surprise;
  const congestion = (BASIS.get(node) ?? node.length - 10) * (0.2 + load) * (1 + 0.8 * noise(day, node.charCodeAt(4)));
  return { energy: Math.round(100 * energy), congestion: Math.round(100 * congestion) };
}

export const dollars = (cents: number): string => unitsText(BigInt(cents), 2);

/** The price that the demo's store holds for one of `DEMO_NODES` on an ISO date, in an ordinal hour. */
export function demoPrice(node: string, date: string, hour: number, market: Market = 'da'): string {
  const { energy, congestion } = centsOf(node, dayOfIso(date), hour, market);
  return dollars(energy + congestion);
}

export const hoursOf = (day: number): number[] => HOURS.slice(0, ZONE.hoursIn(day));

/** A download in PJM's layout. `errorIn` gives the cents by which an hour's congestion was published wrong. */
function pjmFile(
  market: Market,
  days: number[],
  version: number,
  errorIn = (_day: number, _hour: number) => 0,
): string {
  const lines = days.flatMap((day) =>
    hoursOf(day).flatMap((hour) => {
      const start = new Date(ZONE.startOfDay(day) + (hour - 1) * MS_PER_HOUR).toISOString().slice(0, 19);
      return DEMO_NODES.map((node) => {
        const { energy, congestion } = centsOf(node, day, hour, market);
        const published = congestion + errorIn(day, hour);
        return [start, node, ...[energy, energy + published, published].map(dollars), version].join();
      });
    }),
  );
  const prices = ['system_energy_price', 'total_lmp', 'congestion_price'].map((name) => `${name}_${market}`);
  return [['datetime_beginning_utc', 'pnode_name', ...prices, 'version_nbr'].join(), ...lines].join('\n');
}

/** Two partial rows for each node and day, with a few hours that neither has and a few on which they differ. */
function scrape(days: number[]): string {
  const lines = SCRAPED_NODES.flatMap((node) =>
    days.flatMap((day) => {
      const row = (from: number, to: number, cents: number): string => {
        const cells = HOURS.map((hour) => {
          const { energy, congestion } = centsOf(node, day, hour, 'da');
          return hour >= from && hour <= to ? dollars(energy + congestion + cents) : '';
        });
        return [isoDate(day), node, isoDate(day), ...cells].join();
      };
      const cut = 12 + Math.round(6 * noise(day, node.length));
      const rows = [row(1, cut, 0), row(cut + (day % 8 === 0 ? 4 : 1), ZONE.hoursIn(day), 0)];
      return day % 11 === 0 ? [...rows, row(cut - 1, cut, 125)] : rows;
    }),
  );
  return [[CREATED, NODE, DAY, ...HOURS].join(), ...lines].join('\n');
}

/** Imports both markets for the days up to `today`, a correction of one real-time afternoon, and a scrape. */
export async function demoPrices({ call, today, file, as }: DemoDesk): Promise<void> {
  const last = dayOfIso(today);
  const days = Array.from({ length: DAYS }, (_, step) => last - DAYS + 1 + step);
  const corrected = last - 4;
  const errorIn = (day: number, hour: number): number => (day === corrected && hour >= 15 && hour <= 19 ? 1840 : 0);
  const downloads = [
    file('da_hrl_lmps.csv', pjmFile('da', days, 1)),
    file('rt_hrl_lmps.csv', pjmFile('rt', days.slice(0, -1), 1, errorIn)),
  ];
  as('analyst1', `${today}T11:05:00Z`);
  await call('prices.import', { files: downloads });
  await call('prices.import', { files: [file('ftr_scrape.csv', scrape(days))], market: 'da', hours: 'ordinal' });
  as('analyst1', `${today}T11:20:00Z`);
  await call('prices.import', { files: [file('rt_hrl_lmps_corrected.csv', pjmFile('rt', [corrected], 2))] });
}
