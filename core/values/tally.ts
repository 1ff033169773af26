import { counted } from '../problem.ts';
import { showMoney, showNumber } from './display.ts';

export interface Tally {
  count: number;
  /** Dollars, with signs and without. */
  net: string;
  gross: string;
  /** How many of the breaks are for an unknown amount, and so are in neither total. */
  unknown: number;
}

/** "$20.00 gross, and 2 of unknown amount". Unknown dollars are never shown as none. */
export function showGross({ count, gross, unknown }: Tally): string {
  if (unknown === 0) return `${showMoney(gross)} gross`;
  return unknown === count ? 'amount unknown' : `${showMoney(gross)} gross, ${showNumber(unknown)} of unknown amount`;
}

export function showTally(tally: Tally): string {
  const net = tally.unknown < tally.count ? `, ${showMoney(tally.net, { signed: true })} net` : '';
  return `${counted(tally.count, 'break')}, ${showGross(tally)}${net}`;
}
