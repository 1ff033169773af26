import { Exact } from '../../base/values/decimal.ts';
import { placesOf } from '../../base/values/units.ts';
import type { Anchor } from './anchors.ts';
import { shareOf, SIDES, type SeenColumn, type Side, type Sides } from './columns.ts';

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

/** Our value and theirs on one anchor, neither blank. */
export interface Sighting extends Sides<string> {
  anchor: Anchor;
}

export type Agrees = (ours: string, theirs: string) => boolean;

/** A looser reading of two columns than plain equality. */
export interface Theory {
  relation: Relation;
  agrees: Agrees;
  /** Worth a question though few rows need it, since all the rows that it could apply to do. */
  isOfSomeRows?: true;
  /** However many rows show it, it is as likely an error as a habit. */
  isSuspect?: boolean;
}

export interface Evidence extends Sides<SeenColumn> {
  seen: readonly Sighting[];
  /** How many of the two files have a column that says buy or sell. */
  sideColumns: number;
}

/** The rows that differ, and that a theory would let pass. */
export const forgivenBy = ({ agrees }: Theory, seen: readonly Sighting[]): Sighting[] =>
  seen.filter(({ ours, theirs }) => ours !== theirs && agrees(ours, theirs));

export const isEqualUnsigned: Agrees = (a, b) => a.replace('-', '') === b.replace('-', '');

const FACTORS = ['-1', ...['0.001', '1000', '0.01', '100', '0.1', '10'].flatMap((factor) => [factor, `-${factor}`])];

function numberTheories({ seen, sideColumns }: Evidence): Theory[] {
  const negative = SIDES.map((side) => shareOf(seen, (one) => one[side].startsWith('-')));
  // One file signs what the other says in a side column, so no factor holds, however many rows are sales.
  const signed = negative.includes(0) ? Math.max(...negative) : 0;
  if (sideColumns === 2 && signed > 0.25 && signed < 0.75)
    return [{ relation: { unsigned: true }, agrees: isEqualUnsigned, isOfSomeRows: true }];
  if (sideColumns === 1 && signed > 0.25 && signed < 1) return [];
  // Only a guess rests on these binary fractions: the model that comes of it is exact.
  const scaled = FACTORS.map((factor): Theory => ({
    relation: { factor },
    agrees: (a, b) => Math.abs(+a - +b * +factor) <= Math.abs(+a) * 1e-12,
  }));
  // A few cells with more places than the rest are errors, and must not set the column's precision.
  const places = SIDES.map((side) => seen.map((one) => placesOf(one[side])).sort((a, b) => a - b));
  const [fewer, more] = places.map((all) => all[Math.floor(all.length * 0.7)]).sort((a, b) => a - b);
  const tolerance = `0.${'0'.repeat(fewer)}5`;
  const rounded: Theory = { relation: { tolerance }, agrees: (a, b) => new Exact(a).minus(b).abs().lte(tolerance) };
  return fewer === more ? scaled : [...scaled, rounded];
}

const LONGEST_LAG = 10;

/** Only the lags that are a habit count: one that few rows have is a wrong day. */
function dateTheories({ seen }: Evidence): Theory[] {
  const habits = [...Map.groupBy(seen, ({ ours, theirs }) => +theirs - +ours)]
    .filter(([, { length }]) => length > seen.length / 2 || length >= Math.max(5, seen.length * 0.15))
    .map(([lag]) => lag)
    .filter((lag) => Math.abs(lag) <= LONGEST_LAG);
  if (habits.length === 0) return [];
  const [least, most] = [Math.min(...habits), Math.max(...habits)];
  return [{ relation: { days: `${least}..${most}` }, agrees: (a, b) => +b - +a >= least && +b - +a <= most }];
}

/** Two codes are one thing if they are seen together more than once, and each mostly with the other. */
function codeTheories({ seen, ours, theirs }: Evidence): Theory[] {
  const [byOurs, byTheirs] = SIDES.map((side: Side) => Map.groupBy(seen, (one) => one[side]));
  const aliases = [...Map.groupBy(seen, (one) => `${one.ours}\n${one.theirs}`).values()].flatMap((together) => {
    const [one] = together;
    const most = Math.max(byOurs.get(one.ours)?.length ?? 0, byTheirs.get(one.theirs)?.length ?? 0);
    return one.ours !== one.theirs && together.length > Math.max(1, most / 2) ? [one] : [];
  });
  if (aliases.length === 0) return [];
  const known = new Map(aliases.map((one) => [one.theirs, one.ours]));
  const codes = aliases
    .map(({ anchor }): [string, string] => [theirs.written(anchor[1]), ours.written(anchor[0])])
    .sort(([a], [b]) => (a < b ? -1 : 1));
  // Their Buy is often our Sell. But their WEST is hardly our EAST, nor their CAD our USD.
  const isSide = ours.meaning === 'side' || theirs.meaning === 'side';
  const isSuspect = /currency|ccy/i.test(ours.header) || (!isSide && aliases.some((one) => byOurs.has(one.theirs)));
  return [{ relation: { codes }, agrees: (a, b) => (known.get(b) ?? b) === a, isOfSomeRows: true, isSuspect }];
}

const THEORIES = {
  decimal: numberTheories,
  date: dateTheories,
  code: codeTheories,
  hour: () => [],
  contract: () => [],
};

/** The tightest theory that most rows need. */
export const theoryOf = (evidence: Evidence): Theory | undefined =>
  THEORIES[evidence.ours.type](evidence).find(
    (theory) => forgivenBy(theory, evidence.seen).length > (theory.isOfSomeRows ? 1 : evidence.seen.length / 2),
  );
