import { readFileSync } from 'node:fs';
import { dayOfIso, isoDate, MS_PER_HOUR } from '../../base/values/days.ts';
import { EASTERN, Zone } from '../../base/values/zone.ts';
import { monthStart } from '../../engine/grain/lines.ts';
import type { Market } from '../../prices/series.ts';
import type { DemoDesk } from './desk.ts';
import { centsOf, dollars, hoursOf, noise } from './prices.ts';

/** Each zone's usual load, in MWh. */
const LOADS = new Map([
  ['PECO', 180],
  ['BGE', 120],
]);
const FAULT = { node: 'PECO', dayOfMonth: 17, hour: 18, mwh: 90 };
/** PJM bills a month in the first week of the next. */
const DAYS_TO_BILL = 7;
const ZONE = new Zone(EASTERN);

const NAMES = new Map([
  ['1200', 'Day-ahead Spot Market Energy'],
  ['1205', 'Balancing Spot Market Energy'],
  ['1210', 'Day-ahead Transmission Congestion'],
  ['1215', 'Balancing Transmission Congestion'],
  ['1220', 'Day-ahead Transmission Losses'],
  ['1225', 'Balancing Transmission Losses'],
]);

interface NodeHour {
  node: string;
  day: number;
  hour: number;
}

function priceFile(market: Market, all: readonly NodeHour[]): string {
  const lines = all.map(({ node, day, hour }) => {
    const start = new Date(ZONE.startOfDay(day) + (hour - 1) * MS_PER_HOUR).toISOString().slice(0, 19);
    const { energy, congestion } = centsOf(node, day, hour, market);
    const basis = congestion + Math.round(400 * noise(day, hour, node.length, 5));
    const loss = Math.round(energy * (0.02 + 0.015 * noise(day, hour, node.length, 6)));
    return [start, node, ...[energy, energy + basis + loss, basis, loss].map(dollars), 1].join();
  });
  const prices = ['system_energy_price', 'total_lmp', 'congestion_price', 'marginal_loss_price'];
  const header = ['datetime_beginning_utc', 'pnode_name', ...prices.map((name) => `${name}_${market}`), 'version_nbr'];
  return [header.join(), ...lines].join('\n');
}

const scheduled = ({ node, hour }: NodeHour): number =>
  Math.round((LOADS.get(node) ?? 0) * (0.8 + 0.4 * Math.exp(-((hour - 17) ** 2) / 30)));

const metered = (at: NodeHour): number => scheduled(at) + Math.round(9 * noise(at.day, at.hour, at.node.length, 7));

const energyFile = (all: readonly NodeHour[], mwhOf: (at: NodeHour) => number): string =>
  [
    'operating_day,hour_ending,node,kind,mwh',
    ...all.map((at) => [isoDate(at.day), at.hour, at.node, 'LOAD', mwhOf(at)].join()),
  ].join('\n');

const usDate = (day: number): string => isoDate(day).replace(/(\d+)-(\d+)-(\d+)/, '$2/$3/$1');

/** The bill for a month's calculated charges, with a line that the model does not calculate. */
function billOf(charges: string, from: number, to: number): string {
  const lines = [...charges.matchAll(/^[\d-]+,(\d+),([-\d.]+)/gm)].map(
    ([, code, amount]) => `${code},,${NAMES.get(code)},,${amount}`,
  );
  return [
    'Report Name:,Monthly Billing Statement',
    'Customer Account:,Demo Desk',
    'Customer Code:,DEMO',
    'Customer ID:,1',
    `Final Billing Statement Issued:,${usDate(to + DAYS_TO_BILL)} 10:15:00`,
    `Billing Period Start Date:,${usDate(from)}`,
    `Billing Period End Date:,${usDate(to)}`,
    'CHARGES,ADJ,BILLING LINE ITEM NAME,SOURCE BILLING PERIOD START,AMOUNT',
    ...lines,
    '1375,,Balancing Operating Reserve,,18412.66',
    'End of Report',
  ].join('\n');
}

/** The last day of the last month that PJM has billed. */
export const lastBilledDay = (today: string): number => monthStart(dayOfIso(today) - DAYS_TO_BILL + 1) - 1;

/** Stores a month's prices, and gives our files and PJM's bill. Its meter has too much in one hour, which only the bill's totals show. */
export async function pjmMonth({ call, file }: DemoDesk, to: number) {
  const from = monthStart(to);
  const all = Array.from({ length: to - from + 1 }, (_, step) => from + step).flatMap((day) =>
    hoursOf(day).flatMap((hour) => Array.from(LOADS.keys(), (node) => ({ node, day, hour }))),
  );
  const isFaulty = ({ node, day, hour }: NodeHour): boolean =>
    node === FAULT.node && day === from + FAULT.dayOfMonth - 1 && hour === FAULT.hour;
  const month = isoDate(from).slice(0, 7);
  const input = (source: string, name: string, content: string) => ({
    source,
    path: file(`${name}_${month}.csv`, content),
  });
  const schedule = input('schedule', 'schedule', energyFile(all, scheduled));

  const markets: Market[] = ['da', 'rt'];
  await call('prices.import', {
    files: markets.map((market) => file(`${market}_zones_${month}.csv`, priceFile(market, all))),
  });
  const theirs = input(
    'meter',
    'their_meter',
    energyFile(all, (at) => metered(at) + (isFaulty(at) ? FAULT.mwh : 0)),
  );
  const out = file('their_charges.csv', '');
  await call('calculations.calculate', { model: 'pjm', files: [schedule, theirs], by: 'month', whatIf: true, out });
  const bill = input('iso', 'pjm_bill', billOf(readFileSync(out, 'utf8'), from, to));
  return { ours: [schedule, input('meter', 'meter', energyFile(all, metered))], bill };
}

export async function demoSettlement(desk: DemoDesk): Promise<void> {
  const { call, today, as } = desk;
  as('analyst1', `${today}T10:30:00Z`);
  const { ours, bill } = await pjmMonth(desk, lastBilledDay(today));
  await call('runs.reconcile', { model: 'pjm', date: today, files: [...ours, bill] });
}
