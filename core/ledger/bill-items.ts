import type { Controls } from './control-types.ts';

/** Billing line items, such as 1200: their cycles and their GL accounts. */

/** Stands, in the control, for every item that is neither energy, FTR nor capacity and has no account of its own. */
export const OTHER_ITEMS = 'OTHER';

/** Balancing, and everything else that settles after the day, is real time. */
const CYCLES: [cycle: string, name: RegExp, item: RegExp][] = [
  ['FTR', /\bFTR\b|FINANCIAL TRANSMISSION RIGHT|AUCTION REVENUE RIGHT/i, /^[12]5\d\d$/],
  ['CAP', /\bRPM\b|CAPACITY|LOCATIONAL RELIABILITY/i, /^[12]6\d\d$/],
  ['DA', /DAY.AHEAD/i, /^12[012]0$/],
];

/** Spot energy, congestion and losses, and their load reconciliation. */
const ENERGY_ITEM = /^[12][24][012]\d$/;

/** By the item's name on the bill. Its number serves where there is no bill yet. */
export const cycleOfItem = (item: string, name?: string): string =>
  CYCLES.find(([, words, numbers]) => (name ? words.test(name) : numbers.test(item)))?.[0] ?? 'RT';

/** Whether an item would be in its cycle's energy account only for want of a better one. */
export const isOtherItem = (item: string, cycle: string): boolean =>
  (cycle === 'DA' || cycle === 'RT') && !ENERGY_ITEM.test(item);

/** The account that the control gives an item, if it gives one. */
export function chosenAccount({ itemAccounts }: Controls, item: string, cycle: string): string | undefined {
  const accounts = new Map(itemAccounts);
  return accounts.get(item) ?? (isOtherItem(item, cycle) ? accounts.get(OTHER_ITEMS) : undefined);
}

/** The GL account that a bill's line of this item posts to: its own, else that of other items, else its cycle's. */
export function accountOfItem(controls: Controls, item: string, cycle = cycleOfItem(item)): string {
  return chosenAccount(controls, item, cycle) ?? controls.cycles.find((terms) => terms.cycle === cycle)?.account ?? '';
}

/** A bill's chain is named by the customer account and then the item. */
export const nodeOfItem = (customer: string, item: string): string => `${customer} ${item}`.trim();

export function itemOfNode(node: string): { customer: string; item: string } {
  const space = node.lastIndexOf(' ');
  return { customer: node.slice(0, Math.max(space, 0)), item: node.slice(space + 1) };
}
