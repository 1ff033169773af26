import { Exact, plain } from '../../base/values/decimal.ts';
import { warnBriefly } from '../rows/named-rows.ts';
import { isNumber } from './x12/values.ts';

/** A part of a FIX message: its values by tag. */
export type Fields = Map<string, string>;

/** For each tag of a report's instrument, the tag that a leg has in its place. */
const OF_INSTRUMENT = { 55: '600', 48: '602', 167: '609', 200: '610', 201: '1358', 202: '612' };
/** The same, where the report's value holds for a leg that has none. */
const INHERITED = { 207: '616', 231: '614', 996: '999', 15: '556' };
const [LEG_RATIO, LEG_SIDE] = ['623', '624'];
const LEG_PRICES = ['637', '566'];
const LEG_QUANTITIES = ['1418', '687'];
const [SELL, SIDE_QUANTITY] = ['2', '1009'];
const OPPOSITE = new Map([
  ['1', '2'],
  ['2', '1'],
]);

export const LEG_TAGS: ReadonlySet<string> = new Set(
  [Object.values(OF_INSTRUMENT), Object.values(INHERITED), LEG_RATIO, LEG_SIDE, LEG_PRICES, LEG_QUANTITIES].flat(),
);

const firstOf = (leg: Fields, tags: readonly string[]): string | undefined =>
  tags.map((tag) => leg.get(tag)).find(Boolean);

/** A side that has only a part of the trade has that part of each leg. Blank if the numbers do not say how much. */
function quantityOf(leg: Fields, whole: string, part: string): string {
  const [own, ratio = ''] = [firstOf(leg, LEG_QUANTITIES), leg.get(LEG_RATIO)];
  if (own === undefined) return [ratio, part].every(isNumber) ? plain(new Exact(ratio).times(part)) : '';
  if (part === whole) return own;
  if (![own, whole, part].every(isNumber) || new Exact(whole).isZero()) return '';
  return plain(new Exact(own).times(part).dividedBy(whole));
}

/**
 * One side of a spread as a trade for each leg, under the tags of an outright trade. `leg`, `spread symbol` and
 * `spread price` say what it is a part of. Legs with no price, side or size of their own leave the spread whole.
 */
export function legTrades(trade: Fields, legs: readonly Fields[], sideCount: number, warnings: string[]): Fields[] {
  const whole = trade.get('32') ?? '';
  const quantities = legs.map((leg) => quantityOf(leg, whole, trade.get(SIDE_QUANTITY) ?? whole));
  if (
    !legs.every((leg, index) => firstOf(leg, LEG_PRICES) && OPPOSITE.has(leg.get(LEG_SIDE) ?? '') && quantities[index])
  ) {
    warnBriefly(warnings, 'some spreads do not give each leg a side, quantity and price, so each is one row.');
    return [trade];
  }
  const isSold = trade.get('54') === SELL;
  if (isSold && sideCount === 1)
    warnBriefly(
      warnings,
      'the legs of a sold spread have their sides as written. Some senders write those of its buyer.',
    );
  return legs.map((leg, index) => {
    const own = new Map(trade);
    for (const [tag, legTag] of Object.entries(OF_INSTRUMENT)) own.set(tag, leg.get(legTag) ?? '');
    for (const [tag, legTag] of Object.entries(INHERITED)) own.set(tag, leg.get(legTag) ?? trade.get(tag) ?? '');
    const side = leg.get(LEG_SIDE) ?? '';
    return own
      .set('54', isSold && sideCount > 1 ? (OPPOSITE.get(side) ?? '') : side)
      .set('31', firstOf(leg, LEG_PRICES) ?? '')
      .set(SIDE_QUANTITY, quantities[index])
      .set('leg', String(index + 1))
      .set('spread symbol', trade.get('55') ?? '')
      .set('spread price', trade.get('31') ?? '');
  });
}
