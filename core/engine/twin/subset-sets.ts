/** The most sets that the twin holds for one row: of half the size, and of those near the total. */
const [MOST_HALVES, MOST_TRIED] = [60_000, 200_000];

interface Half {
  sum: bigint;
  /** Rising. */
  places: number[];
}

/** Every set of up to `size` of the amounts, by rising sum; undefined if there are too many. */
export function halvesOf(amounts: readonly bigint[], size: number): Half[] | undefined {
  let count = 0;
  for (let taken = 0, ways = 1; taken <= size; ways = (ways * (amounts.length - taken)) / ++taken) count += ways;
  if (count > MOST_HALVES) return undefined;
  const halves: Half[] = [{ sum: 0n, places: [] }];
  for (const { sum, places } of halves) {
    for (let next = (places.at(-1) ?? -1) + 1; places.length < size && next < amounts.length; next++)
      halves.push({ sum: sum + amounts[next], places: [...places, next] });
  }
  return halves.sort((a, b) => (a.sum < b.sum ? -1 : Number(a.sum > b.sum)));
}

/** Every set of up to `most` whose sum is from `low` to `high`, each made of its first half and its second. */
export function setsBetween(halves: readonly Half[], low: bigint, high: bigint, most: number): number[][] | undefined {
  const sets: number[][] = [];
  let [start, tried] = [halves.length, 0];
  for (const first of halves) {
    while (start > 0 && first.sum + halves[start - 1].sum >= low) start--;
    for (let at = start; at < halves.length && first.sum + halves[at].sum <= high; at++) {
      if (++tried > MOST_TRIED) return undefined;
      const [front, back] = [first.places, halves[at].places];
      const isEvenlyCut = front.length === back.length || front.length === back.length + 1;
      const isInOrder = front.length > 0 && (back.length === 0 || front[front.length - 1] < back[0]);
      if (isEvenlyCut && isInOrder && front.length + back.length <= most) sets.push([...front, ...back]);
    }
  }
  return sets;
}
