import { join } from 'node:path';
import { dayOfIso, MS_PER_HOUR } from '../../core/base/values/days.ts';
import { fixedText } from '../../core/base/values/units.ts';
import { EASTERN, Zone } from '../../core/base/values/zone.ts';
import { draw, writeLines } from './generate.ts';
import { measure, TIEOUT } from './measure.ts';

const NODES = 20;
const HOURS = 721;
const DEALS_OF_A_PARTY = 100;
/** Each block, with its hours in November 2026. */
const BLOCKS = Object.entries({ PEAK: 320, OFFPEAK: 401, '7X24': 721, '7X8': 241, GAS: 30 });

const centsAt = (node: number, hour: number): number => 2000 + draw(node * HOURS + hour, 1, 6000);

/**
 * November's deals, a fifth of them on an index, with their prices in `prices.tieout`. One party in five sends a total
 * that lacks two deals, and one line in fifty of the others is wrong.
 */
export function deals(folder: string, count: number): void {
  const start = new Zone(EASTERN).startOfDay(dayOfIso('2026-11-01'));
  writeLines(join(folder, 'da_hrl_lmps.csv'), 'datetime_beginning_utc,pnode_name,total_lmp_da', NODES * HOURS, (n) => {
    const [node, hour] = [Math.floor(n / HOURS), n % HOURS];
    return `${new Date(start + hour * MS_PER_HOUR).toISOString().slice(0, 19)},HUB ${node},${fixedText(centsAt(node, hour), 2)}`;
  });
  measure(folder, TIEOUT, '--workspace', 'prices.tieout', 'prices', 'import', 'da_hrl_lmps.csv');
  const indexes = Array.from({ length: NODES }, (_, node) =>
    Array.from({ length: HOURS }, (_none, hour) => centsAt(node, hour) + 35).reduce((sum, cents) => sum + cents),
  );
  const all = Array.from({ length: count }, (_, n) => {
    const [party, node, size, cents] = [
      Math.floor(n / DEALS_OF_A_PARTY),
      draw(n, 2, NODES),
      1 + draw(n, 3, 50),
      2000 + draw(n, 4, 6000),
    ];
    const [side, sign] = draw(n, 5, 2) === 0 ? ['BUY', 1] : ['SELL', -1];
    const [block, hours] = BLOCKS[draw(n, 6, BLOCKS.length)];
    const terms = n % 5 === 0 ? `7X24,,HUB ${node},DA,0.35` : `${block},${fixedText(cents, 2)},,,`;
    const line = `D${n},PARTY ${party},${side},2026-11-01,2026-11-30,${size},${terms}`;
    return { party, line, amount: sign * size * (n % 5 === 0 ? indexes[node] : hours * cents) };
  });
  const header = 'deal_id,counterparty,side,start,end,quantity,block,price,index_node,index_market,adder';
  writeLines(join(folder, 'deals.csv'), header, count, (n) => all[n].line);
  writeLines(join(folder, 'invoice.csv'), 'counterparty,month,deal_id,amount', count, (n) => {
    const { party, amount } = all[n];
    if (party % 5 !== 0)
      return `PARTY ${party},2026-11,D${n},${fixedText(amount + (draw(n, 7, 50) === 0 ? 12_345 : 0), 2)}`;
    if (n % DEALS_OF_A_PARTY !== 0) return '';
    const total = all.slice(n + 2, n + DEALS_OF_A_PARTY).reduce((sum, deal) => sum + deal.amount, 0);
    return `PARTY ${party},2026-11,,${fixedText(total, 2)}`;
  });
}
