import { Exact } from '../values/decimal.ts';
import { placesOf } from '../values/units.ts';
import type { Anchor } from './anchors.ts';
import { shareOf, type SeenColumn } from './columns.ts';
import { likeness, oneToOne } from './names.ts';

/** What must be allowed for before two columns agree. With nothing set, they are simply equal. */
export interface Relation {
  /** Turns their number into ours: other units, or the other party's sign. */
  factor?: string;
  unsigned?: true;
  /** One side rounds. */
  tolerance?: string;
  /** Their date is within so many days of ours. */
  days?: string;
  /** Their codes and ours, as written. */
  codes?: [theirs: string, ours: string][];
}

/** Two columns that correspond. */
export interface Link extends Relation {
  ours: SeenColumn;
  theirs: SeenColumn;
  /** The share of the anchors on which they agree; undefined if there are none to judge by. */
  agreement: number | undefined;
  score: number;
}

/** Our value and theirs on one anchor, neither blank. */
interface Sighting {
  ours: string;
  theirs: string;
  anchor: Anchor;
}

/** A relation, the test of it, and how much of the agreement that it finds is to be believed. */
type Theory = [Relation, agrees: (ours: string, theirs: string) => boolean, trust?: number];

const SAME: Theory = [{}, (ours, theirs) => ours === theirs];
const FACTORS = ['-1', '0.001', '1000', '0.01', '100', '0.1', '10'];

function numberTheories(seen: readonly Sighting[]): Theory[] {
  const places = (side: 'ours' | 'theirs'): number => Math.max(...seen.map((one) => placesOf(one[side])));
  const tolerance = `0.${'0'.repeat(Math.min(places('ours'), places('theirs')))}5`;
  const isNear = (a: number, b: number, gap: number): boolean => Math.abs(a - b) <= gap;
  // Only a guess rests on these binary fractions: the model that comes of it is exact.
  const scaled = FACTORS.map((factor): Theory => [
    { factor },
    (a, b) => isNear(+a, +b * +factor, Math.abs(+a) * 1e-12),
  ]);
  const rounded: Theory = [{ tolerance }, (a, b) => new Exact(a).minus(b).abs().lte(tolerance)];
  const unsigned: Theory = [{ unsigned: true }, (a, b) => a.replace('-', '') === b.replace('-', '')];
  const close: Theory = [{}, (a, b) => isNear(+a, +b, Math.abs(+a) * 0.02), 0.6];
  return [...scaled, unsigned, ...(places('ours') === places('theirs') ? [] : [rounded]), close];
}

const LONGEST_LAG = 10;

function dateTheories(seen: readonly Sighting[]): Theory[] {
  const lags = seen.map(({ ours, theirs }) => +theirs - +ours).sort((a, b) => a - b);
  const trim = Math.floor(lags.length * 0.02);
  const near = lags.slice(trim, lags.length - trim).filter((lag) => Math.abs(lag) <= LONGEST_LAG);
  const [least, most] = [Math.min(0, ...near), Math.max(0, ...near)];
  return [[{ days: `${least}..${most}` }, (a, b) => +b - +a >= least && +b - +a <= most, 0.85]];
}

/** For each value of one side, the sightings of the other side's commonest value with it. */
function commonest(seen: readonly Sighting[], from: 'ours' | 'theirs'): { best: Sighting[]; count: number }[] {
  const to = from === 'ours' ? 'theirs' : 'ours';
  return [...Map.groupBy(seen, (one) => one[from]).values()].map((all) => ({
    best: [...Map.groupBy(all, (one) => one[to]).values()].sort((a, b) => b.length - a.length)[0],
    count: all.length,
  }));
}

/** How well one side's value foretells the other's, each value's first sighting proving nothing. */
function foretells(groups: ReturnType<typeof commonest>): number {
  const repeats = groups.reduce((sum, { count }) => sum + count - 1, 0);
  return repeats < 3 ? 0 : groups.reduce((sum, { best }) => sum + best.length - 1, 0) / repeats;
}

function codeTheories(seen: readonly Sighting[], ours: SeenColumn, theirs: SeenColumn): Theory[] {
  const [forward, backward] = [commonest(seen, 'theirs'), commonest(seen, 'ours')];
  if (foretells(forward) < 0.85 || forward.length > seen.length / 2) return [];
  const usual = new Map(backward.map(({ best: [one] }) => [one.ours, one.theirs]));
  // A code seen once, for something that they usually call otherwise, may be a real break: it stays one.
  const pairs = forward.flatMap(({ best: [one], best }) =>
    best.length > 2 || usual.get(one.ours) === one.theirs ? one : [],
  );
  const known = new Map(pairs.map((one) => [one.theirs, one.ours]));
  const codes = pairs
    .filter((one) => one.ours !== one.theirs)
    .map(({ anchor }): [string, string] => [theirs.written(anchor[1]), ours.written(anchor[0])])
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const trust = 0.9 * Math.max(foretells(backward), likeness(ours.header, theirs.header));
  return [[{ codes }, (a, b) => (known.get(b) ?? b) === a, trust]];
}

/** Agreement beyond what rows that have nothing to do with each other show. */
function beyondChance(seen: readonly Sighting[], agrees: Theory[1], agreement: number): number {
  const steps = [1, 2, 3].map((third) => Math.max(1, Math.floor((seen.length * third) / 4)));
  const strangers = steps.flatMap((step) => seen.map(({ ours }, at) => [ours, seen[(at + step) % seen.length].theirs]));
  const chance = shareOf(strangers, ([ours, theirs]) => agrees(ours, theirs));
  return chance > 0.95 ? 0 : Math.max(0, (agreement - chance) / (1 - chance));
}

const FEWEST_SIGHTINGS = 3;
const MOST_SIGHTINGS = 600;

function linkOf(ours: SeenColumn, theirs: SeenColumn, anchors: readonly Anchor[]): Link {
  const byName = likeness(ours.header, theirs.header);
  const seen = anchors
    .map((anchor) => ({ ours: ours.values[anchor[0]], theirs: theirs.values[anchor[1]], anchor }))
    .filter((one) => one.ours !== '' && one.theirs !== '');
  if (seen.length < FEWEST_SIGHTINGS) {
    const isFilled = [ours, theirs].every(({ values }) => values.some(Boolean));
    return { ours, theirs, agreement: undefined, score: isFilled ? byName : 0 };
  }
  const more = { decimal: numberTheories, date: dateTheories, code: codeTheories, hour: () => [], contract: () => [] };
  const equal = shareOf(seen, (one) => one.ours === one.theirs);
  const theories = [SAME, ...(equal < 1 ? more[ours.type](seen, ours, theirs) : [])];
  const judged = theories.map(([relation, agrees, trust = 0.95]) => {
    const agreement = shareOf(seen, (one) => agrees(one.ours, one.theirs));
    // A column with one value proves nothing by agreeing, but it does if that value is the same as well.
    const proof = Math.max(
      beyondChance(seen, agrees, agreement),
      agrees === SAME[1] ? agreement * (ours.type === 'code' ? 0.6 : 0.55) : 0,
    );
    const weight = agrees === SAME[1] ? 1 : trust;
    return { ours, theirs, ...relation, agreement, score: weight * proof + 0.5 * byName * (0.4 + agreement * 0.6) };
  });
  const coded = judged.find(({ codes, score }) => codes && score >= 0.6);
  // A few aliases among many equal codes are worth having, though they hardly move the score.
  return coded?.codes?.length
    ? { ...coded, score: Math.max(coded.score, judged[0].score) }
    : judged.sort((a, b) => b.score - a.score)[0];
}

/** Numbers under the same name are worth comparing even if they never agree: that may be the news. */
const isWorthKeeping = ({ score, ours, theirs }: Link): boolean =>
  score >= 0.6 || (ours.type === 'decimal' && likeness(ours.header, theirs.header) >= 0.6);

/** The columns that correspond, in our file's order. */
export function findLinks(ours: readonly SeenColumn[], theirs: readonly SeenColumn[], all: readonly Anchor[]): Link[] {
  const anchors = all
    .toSorted((a, b) => a[0] - b[0])
    .filter((_, at) => at % Math.ceil(all.length / MOST_SIGHTINGS) === 0);
  const links = ours.flatMap((one) =>
    theirs.filter(({ type }) => type === one.type).map((other) => linkOf(one, other, anchors)),
  );
  return oneToOne(links.filter(isWorthKeeping)).sort((a, b) => ours.indexOf(a.ours) - ours.indexOf(b.ours));
}
