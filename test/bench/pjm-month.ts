import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixedText } from '../../core/base/values/units.ts';
import { draw, writeLines } from './generate.ts';

const HOURS = 30 * 24;
const START = Date.UTC(2026, 8, 1);
const clock = new Intl.DateTimeFormat('en-US', { timeZone: 'UTC', dateStyle: 'short', timeStyle: 'medium' });
const stamp = (wall: number): string => clock.format(wall).replace('/26,', '/2026').replace('\u202f', ' ');
const nodeName = (node: number): string => `BUS${1000 + node}`;

function prices(folder: string, market: string, perHour: number, nodes: number): void {
  const parts = ['system_energy_price', 'total_lmp', 'congestion_price', 'marginal_loss_price'];
  const head = [
    'datetime_beginning_utc,datetime_beginning_ept,pnode_id,pnode_name',
    ...parts.map((part) => `${part}_${market}`),
  ];
  const intervals = Array.from({ length: HOURS * perHour }, (_, interval) => {
    const wall = START + (interval * 3_600_000) / perHour;
    const [times, energy] = [`${stamp(wall + 4 * 3_600_000)},${stamp(wall)}`, 2000 + draw(interval, perHour, 6000)];
    return Array.from({ length: nodes }, (_node, node) => {
      const [congestion, loss] = [16e6, 3e6].map((span) => draw(interval * nodes + node, span, span) - span / 2);
      const figures = [energy * 1e4 + congestion + loss, congestion, loss].map((units) => fixedText(units, 6));
      return `${times},${5000 + node},${nodeName(node)},${fixedText(energy, 2)},${figures.join()}\n`;
    }).join('');
  });
  writeFileSync(join(folder, `${market}.csv`), `${head.join()}\n${intervals.join('')}`);
}

function quantities(folder: string, name: string, perHour: number, nodes: number): void {
  const head = 'operating_day,hour_ending,interval,node,kind,mwh';
  writeLines(join(folder, `${name}.csv`), head, HOURS * perHour * nodes, (n) => {
    const [node, interval] = [n % nodes, Math.floor(n / nodes)];
    const hour = Math.floor(interval / perHour);
    const day = new Date(START + hour * 3_600_000).toISOString().slice(0, 10);
    const mwh = fixedText(draw(n, perHour, 96_000 / perHour), 3);
    return [
      day,
      (hour % 24) + 1,
      perHour > 1 ? (interval % perHour) + 1 : '',
      nodeName(node),
      node % 5 ? 'LOAD' : 'GEN',
      mwh,
    ].join();
  });
}

/** A month at some nodes: hourly schedules and prices, and five-minute readings and prices. */
export function pjmMonth(folder: string, nodes: number): void {
  prices(folder, 'da', 1, nodes);
  prices(folder, 'rt', 12, nodes);
  quantities(folder, 'schedule', 1, nodes);
  quantities(folder, 'meter', 12, nodes);
}
