export interface SmallSets {
  /** The first two sets with exactly the sum, as places among the amounts. */
  exact: number[][];
  /** By size, how many other sets come within the margin of it. */
  near: number[];
  /** False if so many came near that the search stopped. */
  isComplete: boolean;
}

const MOST_NEAR = 100_000;

/** Looks for one to three whole numbers that add up to a target, in time that goes with the square of their count. */
export function smallSetsOf(amounts: readonly number[], target: number, margin: number): SmallSets {
  const order = [...amounts.keys()].sort((a, b) => amounts[a] - amounts[b]);
  const sorted = Float64Array.from(order, (place) => amounts[place]);
  const found: SmallSets = { exact: [], near: [0, 0, 0, 0], isComplete: true };
  const isOver = (): boolean => found.exact.length > 1 || !found.isComplete;
  const meet = (miss: number, set: number[]): void => {
    if (miss === 0) found.exact.push(set.map((at) => order[at]));
    else if (++found.near[set.length] > MOST_NEAR) found.isComplete = false;
  };
  const pairsAfter = (first: number): void => {
    const rest = first < 0 ? target : target - sorted[first];
    for (let low = first + 1, high = sorted.length - 1; low < high && !isOver(); low++) {
      while (high > low && sorted[low] + sorted[high] > rest + margin) high--;
      for (let at = high; at > low && sorted[low] + sorted[at] >= rest - margin && !isOver(); at--)
        meet(sorted[low] + sorted[at] - rest, first < 0 ? [low, at] : [first, low, at]);
    }
  };
  for (const [at, amount] of sorted.entries())
    if (Math.abs(amount - target) <= margin && !isOver()) meet(amount - target, [at]);
  for (let first = -1; first < sorted.length && !isOver(); first++) pairsAfter(first);
  return found;
}
