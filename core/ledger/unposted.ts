import type { Chain, Line } from './rules.ts';
import { isUnposted } from './states.ts';

/** The chain's highest sequence, undecided conflicts aside. */
export const latestOf = ({ lines, last }: Chain): Line | undefined =>
  lines.findLast(({ state }) => isUnposted(state)) ?? last;

/** The held and rejected lines, each with its change from the amount before it. */
export function unpostedOf({ lines, last }: Chain): { index: number; change: bigint }[] {
  let before = last?.amount ?? 0n;
  return lines.flatMap(({ state, amount }, index) => {
    if (!isUnposted(state)) return [];
    const change = amount - before;
    before = amount;
    return { index, change };
  });
}

export const isDisputed = ({ lines }: Chain): boolean => lines.some(({ state }) => state === 'rejected');

/** One rejected line puts all that the chain has not posted in dispute. */
export const disputedOf = (chain: Chain): bigint =>
  isDisputed(chain) ? (latestOf(chain)?.amount ?? 0n) - (chain.last?.amount ?? 0n) : 0n;
