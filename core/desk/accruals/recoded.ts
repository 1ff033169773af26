import { showMoney } from '../../base/values/display.ts';
import { addUp, gatheredBy, isNil, type AccrualFigure, type ItemFigures } from './figures.ts';

type Known = ItemFigures['taken'][number];

/** Calculated figures whose charge a better source has, or may have, under another code. */
interface Recoding {
  old: Known[];
  better: Known[];
  /** The amounts are the same. */
  isSure: boolean;
}

const isOwed = (figure: AccrualFigure): figure is Known => figure.amount !== null && !isNil(figure.amount);
const totalOf = (figures: readonly Known[]): string => addUp(figures.map(({ amount }) => amount));
const daysOf = (figures: readonly AccrualFigure[]): Set<number> => new Set(figures.flatMap(({ days }) => days));
const byItem = (figures: readonly Known[]): Known[][] => gatheredBy(figures, ({ item }) => [item]);

function within<Figure extends AccrualFigure>(figures: readonly Figure[], others: readonly AccrualFigure[]): Figure[] {
  const covered = daysOf(others);
  return figures.filter(({ days }) => days.every((day) => covered.has(day)));
}

/** Books that are calculated apart have other sources, or else other files and other items. */
function isRedoneBy({ scope: earlier }: AccrualFigure, { scope: later }: AccrualFigure): boolean {
  if (!earlier || !later) return false;
  const sharesAnItem = [...earlier.items].some((item) => later.items.has(item));
  return earlier.files.every(({ source, name }) =>
    later.files.some((file) => file.source === source && (sharesAnItem || file.name === name)),
  );
}

/** Sets the items that only `ours` has against those that only `better` has. Each is the figures of one source. */
function recodingsBetween(ours: readonly Known[], better: readonly AccrualFigure[]): Recoding[] {
  const named = new Set(better.map(({ item }) => item));
  const fresh = new Set(byItem(better.filter(isOwed).filter(({ item }) => !ours[0].scope?.items.has(item))));
  const found: Recoding[] = [];
  const unpaired: Known[][] = [];
  for (const own of byItem(ours.filter(({ item }) => !named.has(item)))) {
    const twin = [...fresh].find((other) => {
      const [here, there] = [within(own, other), within(other, own)];
      return here.length > 0 && daysOf(here).size === daysOf(there).size && totalOf(here) === totalOf(there);
    });
    if (twin && fresh.delete(twin)) found.push({ old: within(own, twin), better: twin, isSure: true });
    else unpaired.push(own);
  }
  const rest = [...fresh].flat();
  if (!isRedoneBy(ours[0], better[0])) return found;
  const doubted = unpaired.map((own) => ({ old: within(own, rest), better: rest, isSure: false }));
  return [...found, ...doubted.filter(({ old }) => old.length > 0)];
}

function recodingsOf(taken: readonly Known[], all: readonly AccrualFigure[]): Recoding[] {
  const sources = gatheredBy(all, ({ basis, recency, source }) => [basis, recency, source]).toReversed();
  const calculated = taken.filter((one) => one.basis === 'calculated' && isOwed(one));
  return gatheredBy(calculated, ({ source }) => [source]).flatMap((own) => {
    const standing = new Set(own);
    const better = sources.filter(([{ basis, recency }]) => basis !== 'calculated' || recency > own[0].recency);
    return better.flatMap((other) => {
      const found = standing.size > 0 ? recodingsBetween([...standing], other) : [];
      for (const figure of found.flatMap(({ old }) => old)) standing.delete(figure);
      return found;
    });
  });
}

const codesOf = (figures: readonly Known[]): string =>
  byItem(figures)
    .map(([{ item }]) => item)
    .join(', ');

function warningOf(alike: readonly Recoding[]): string {
  const [{ better, isSure }, old] = [alike[0], alike.flatMap((one) => one.old)];
  const left = `${showMoney(totalOf(old))} of ${old[0].item} in ${old[0].source} is not accrued`;
  return isSure
    ? `${left}, since ${better[0].source} has the same amount as ${codesOf(better)}. If both are owed, calculate them together.`
    : `${left}, since ${better[0].source} has ${codesOf(better)} in its place. Calculate them together, with a quantity of 0 for any that is not owed.`;
}

/** A charge whose code was corrected counts under the new one alone. Where that is in doubt, the old one is a gap. */
export function withoutRecoded(
  { taken, gaps }: ItemFigures,
  all: readonly AccrualFigure[],
): ItemFigures & { warnings: string[] } {
  const found = recodingsOf(taken, all);
  const gone = new Set(found.flatMap(({ old }) => old));
  const kept = taken.filter((one) => !gone.has(one));
  const ended = new Set([...gone].map(({ item }) => item).filter((item) => !kept.some((one) => one.item === item)));
  const held = found
    .filter(({ isSure }) => !isSure)
    .flatMap(({ old, better }) =>
      [...daysOf(old)].map((day) => ({
        item: old[0].item,
        day,
        why: `Left out of ${better[0].source}, which may have it as ${codesOf(better)}`,
      })),
    );
  return {
    taken: kept,
    gaps: [...gaps.filter(({ item }) => !ended.has(item)), ...held],
    warnings: gatheredBy(found, ({ old, better, isSure }) => [old[0].source, old[0].item, codesOf(better), isSure]).map(
      warningOf,
    ),
  };
}
