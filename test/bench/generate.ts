import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { isoDate, dayOfIso } from '../../core/base/values/days.ts';
import { fixedText } from '../../core/base/values/units.ts';

/** A whole number below `limit` that depends only on `n` and `salt`, so that rows can be written in any order. */
export function draw(n: number, salt: number, limit: number): number {
  let bits = Math.imul(n ^ Math.imul(salt + 1, 0x9e3779b1), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 16), 0x27d4eb2f);
  return ((bits ^ (bits >>> 15)) >>> 0) % limit;
}

function shuffled(count: number, salt: number): Int32Array {
  const order = new Int32Array(count);
  for (let n = 0; n < count; n++) {
    const other = draw(n, salt, n + 1);
    order[n] = order[other];
    order[other] = n;
  }
  return order;
}

/** Writes `lineOf(n)` for each `n` below `count`, shuffled. An empty line is left out. */
export function writeLines(path: string, head: string, count: number, lineOf: (n: number) => string, tail = ''): void {
  const file = openSync(path, 'w');
  let text = `${head}\n`;
  for (const n of shuffled(count, head.length + path.split(/[\\/]/).at(-1)!.charCodeAt(0))) {
    const line = lineOf(n);
    if (line) text += `${line}\n`;
    if (text.length < 2 ** 20) continue;
    writeSync(file, text);
    text = '';
  }
  writeSync(file, text + tail);
  closeSync(file);
}

const DAYS = Array.from({ length: 500 }, (_, n) => isoDate(dayOfIso('2026-04-01') + n));
const PRODUCTS = ['PWR-DA', 'PWR-RT', 'PWR-PEAK', 'PWR-OFFPEAK'];
const padded = (n: number, width: number): string => String(n).padStart(width, '0');

export const TRADE_FIELDS =
  'trade_id,delivery_date,hour_ending,product_code,counterparty_id,delivery_point,volume_mwh,price_usd'.split(',');

export type Shape = 'usual' | 'all breaks' | 'one key' | 'all distinct';

function tradeKey(n: number, shape: Shape): string[] {
  if (shape === 'one key') return [DAYS[0], '1', PRODUCTS[0], 'CP001', 'NODE-0001'];
  const names = [
    PRODUCTS[Math.floor(n / 720) % 4],
    `CP${padded(Math.floor(n / 2880) % 50, 3)}`,
    `NODE-${padded(Math.floor(n / 144_000), 4)}`,
  ];
  const own = (name: string, salt: number): string =>
    `${draw(n, salt, 2 ** 30)
      .toString(36)
      .toUpperCase()}-${name}`;
  return [DAYS[n % 30], String(1 + (Math.floor(n / 30) % 24)), ...(shape === 'all distinct' ? names.map(own) : names)];
}

/** Of 200 trades, one is missing on each side, two differ in volume, two in price, and four by a tolerated cent. */
export function tradeCells(n: number, side: 'internal' | 'external', shape: Shape): string[] {
  const fate = shape === 'all breaks' ? 4 : draw(n, 1, 200);
  const isTheirs = side === 'external';
  if (fate === Number(isTheirs)) return [];
  const volume = draw(n, 2, 400_000) + (isTheirs && (fate === 2 || fate === 3) ? 750 : 0);
  const price = draw(n, 3, 25_000) - 1500 + (!isTheirs || fate < 4 || fate > 9 ? 0 : fate < 6 ? 40 : 1);
  const key = tradeKey(n, shape).map((cell) => (isTheirs && draw(n, 4, 8) === 0 ? cell.toLowerCase() : cell));
  return [
    `${isTheirs ? 'CNF' : 'TRD'}-${padded(draw(7, 5, 1000) + n, 8)}`,
    ...key,
    fixedText(volume, 3),
    fixedText(price, 2),
  ];
}

export function trades(folder: string, count: number, shape: Shape = 'usual'): void {
  for (const side of ['internal', 'external'] as const) {
    writeLines(join(folder, `${side}.csv`), TRADE_FIELDS.join(), count, (n) => tradeCells(n, side, shape).join());
  }
}

export function tradesAsXml(path: string, count: number): void {
  const element = (cell: string, index: number): string => `<${TRADE_FIELDS[index]}>${cell}</${TRADE_FIELDS[index]}>`;
  const record = (cells: string[]): string => (cells.length > 0 ? `<trade>${cells.map(element).join('')}</trade>` : '');
  writeLines(path, '<trades>', count, (n) => record(tradeCells(n, 'external', 'usual')), '</trades>\n');
}

/** No key is unique: a few accounts hold most rows, and a third of the amounts are one of four round sums. */
export function tolerance(folder: string, count: number): void {
  const line = (n: number, isRight: boolean): string => {
    const account = Math.floor((count / 60) * (draw(n, 1, 1e6) / 1e6) ** 3);
    const drift = isRight && draw(n, 2, 10) < 3 ? draw(n, 3, 15) - 7 : 0;
    const amount = (draw(n, 4, 3) === 0 ? 2500 * (1 + draw(n, 5, 4)) : 400 + draw(n, 5, 80_000)) + drift;
    const day = DAYS[5 + draw(n, 6, 360) + (isRight ? draw(n, 7, 7) - 3 : 0)];
    return `PAN${padded(account >> 1, 7)},TAN${account & 1},${amount},${Math.floor(amount / 10)},${day}`;
  };
  const head = 'PAN,TAN,TAXABLE_VALUE,TDS,date';
  writeLines(join(folder, 'left.csv'), head, count, (n) => line(n, false));
  writeLines(join(folder, 'right.csv'), head, Math.round(count / 5), (n) => line(n, true));
}

/** One account, whose every row is within tolerance of every row on the other side. */
export function crowd(folder: string, count: number): void {
  for (const [salt, name] of ['left.csv', 'right.csv'].entries()) {
    writeLines(join(folder, name), 'PAN,TAN,TAXABLE_VALUE,TDS,date', count, (n) => {
      const amounts = [fixedText(800_000 + draw(n, salt, 5000), 3), fixedText(8000 + draw(n, salt + 2, 200), 2)];
      return `PAN1,TAN1,${amounts.join()},${DAYS[draw(n, salt + 4, 4)]}`;
    });
  }
}

/** Each node and day comes as a morning row and an evening row, and one in four has a later correction. */
export function nodal(folder: string, nodeDays: number): void {
  const hours = Array.from({ length: 25 }, (_, hour) => hour);
  const head = `Create date,Node identifier,Observation Date,${hours.map((hour) => hour + 1).join()}`;
  writeLines(join(folder, 'nodal.csv'), head, nodeDays * 3, (n) => {
    const [cell, part] = [Math.floor(n / 3), n % 3];
    if (part === 2 && draw(cell, 1, 4) > 0) return '';
    const cut = 1 + draw(cell, 2, 23);
    const [from, to] = [
      [0, cut],
      [cut, 24],
      [cut >> 1, cut + 1],
    ][part];
    const prices = hours.map((hour) => (hour >= from && hour < to ? fixedText(draw(n, hour, 25_000) - 1500, 2) : ''));
    return `${DAYS[(cell % 40) + (part === 2 ? 4 : 1)]},N${padded(Math.floor(cell / 40), 6)},${DAYS[cell % 40]},${prices.join()}`;
  });
}

/** Chains of four statements. The last is often outside its cycle's window. */
export function ledger(folder: string, lines: number): void {
  const head = 'SETTLEMENT_CYCLE_ID,OPERATING_DAY,POSTING_DATE,NODE_ID,AMOUNT,REVISION_SEQ';
  writeLines(join(folder, 'settlements.csv'), head, lines, (n) => {
    const [chain, sequence] = [n >> 2, n & 3];
    const day = (chain >> 2) % 50;
    const posted = DAYS[day + 2 + sequence * 11 + draw(n, 1, 10)];
    const amount = fixedText(draw(chain, 2, 4_000_000) - 300_000 + draw(n, 3, 30_000), 2);
    return `${['DA', 'RT', 'FTR', 'CAP'][chain & 3]},${DAYS[day]},${posted},${40_000 + Math.floor(chain / 200)},${amount},${sequence}`;
  });
}

/** Exchange fills of which none pairs: each has the right product, side, price and lots, but never all together. */
export function leftovers(folder: string, count: number): void {
  const month = (n: number): string => `2027M${padded(1 + (n % 12), 2)}`;
  const price = (n: number): string => fixedText(2000 + draw(n, 1, 3000), 2);
  writeLines(join(folder, 'etrm.csv'), 'product,buy_sell,absolute,price,lots,venue,broker,clearer', count, (n) =>
    ['TTF', n % 2 ? 'Buy' : 'Sell', month(n), price(n), 1 + 2 * draw(n, 2, 50), 'ICE Endex', 'Marex', 'ABN'].join(),
  );
  writeLines(join(folder, 'ice.csv'), 'instrument,side,absolute,price,lots', count, (n) =>
    ['TTF', n % 2 ? 'Buy' : 'Sell', month(n), price(n), 2 + draw(n, 3, 99)].join(),
  );
}
