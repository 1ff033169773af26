import { RE2JS } from 're2js';
import type { Block, BlockFinder } from '../calendars/blocks.ts';
import { messageOf, quoted } from '../../base/problem.ts';
import { isoDate } from '../../base/values/days.ts';
import { Fraction } from '../../base/values/fraction.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { lookupKey, type LookupRow, type LookupTable } from './lookup-tables.ts';
import { counting, textValue } from './operations.ts';
import { COMPONENTS, MARKETS, type NodePrices, type Prices } from './prices.ts';
import { spanFault } from './span.ts';
import { Lack, type Value } from './value.ts';

function latestFrom(rows: readonly LookupRow[], day: number): LookupRow | undefined {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle].from <= day) low = middle + 1;
    else high = middle;
  }
  return rows[low - 1];
}

export const lookUp =
  (name: string, { keys, rows }: LookupTable) =>
  (...args: (string | number)[]): Value => {
    const given = args.slice(0, keys.length) as string[];
    const day = args.at(keys.length) as number | undefined;
    const row = latestFrom(rows.get(lookupKey(given)) ?? [], day ?? 0);
    if (row && row.to >= (day ?? 0)) return Fraction.ofText(row.value);
    const topic = `the table ${name} has no value${given.length > 0 ? ` for ${given.map(quoted).join(', ')}` : ''}`;
    return new Lack(day === undefined ? topic : `${topic} on ${isoDate(day)}`, topic);
  };

export function pricesOf(prices: Prices, node: string, marketName: string, componentName: string): NodePrices | Lack {
  const market = MARKETS.find((name) => name === marketName.toLowerCase());
  const component = COMPONENTS.find((name) => name === componentName.toLowerCase());
  if (!market) return new Lack(`${quoted(marketName)} is not a market (${MARKETS.join(', ')})`);
  if (!component) return new Lack(`${quoted(componentName)} is not a component of a price`);
  return prices({ node: canonicalCode(node), market, component });
}

export function hoursOf(blocks: BlockFinder, name: string, start: number, end: number, calendar: string): Value {
  const block = blocks(name, calendar);
  if (typeof block === 'string') return new Lack(block);
  const fault = spanFault(start, end);
  if (fault) return new Lack(fault);
  return new Fraction(block.hoursFrom(start, end));
}

export const isInBlock = (block: Block | string, day: number, hour: Fraction): Value =>
  typeof block === 'string'
    ? new Lack(block)
    : counting(hour, 1, block.zone.hoursIn(day), (whole) => block.hoursOn(day).includes(whole));

/** Gives a pattern's first group, or all that it matches if it has none. RE2 takes time in line with the text. */
export function extractor(): (text: string, pattern: string) => Value {
  let latest: RE2JS | undefined;
  return (text, pattern) => {
    try {
      if (latest?.pattern() !== pattern) latest = RE2JS.compile(pattern);
    } catch (error) {
      return new Lack(messageOf(error));
    }
    const found = latest.matcher(text);
    return found.find() ? textValue(found.group(Math.min(1, found.groupCount())) ?? '') : null;
  };
}
