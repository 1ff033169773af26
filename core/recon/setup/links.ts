import type { DateOrder } from '../../base/values/date-text.ts';
import { findAnchors, mayCorrespond, type Anchors } from './anchors.ts';
import { headersOf, shareOf, SIDES, spread, varies, type SeenColumn, type Side, type Sides } from './columns.ts';
import { hasSigns, isNegative, signTest } from './combined.ts';
import { likeness, oneToOne, type Meaning } from './names.ts';
import { hasMinutes } from './readings.ts';
import { forgivenBy, isEqualUnsigned, theoryOf, type Agrees, type Relation, type Sighting } from './theories.ts';

/** What a looser reading would let pass. */
export interface Forgiven {
  count: number;
  /** The rows that were judged. */
  of: number;
  /** Most rows of the files need it, and it is a likely habit. */
  isUsual: boolean;
  rows: Sides<{ line: number; text: string }>[];
}

/** Two columns that correspond. Their relation is plain equality until a question is answered otherwise. */
export interface Link extends Relation, Sides<SeenColumn> {
  /** The share of the anchors on which they agree; undefined if there are too few to judge by. */
  agreement: number | undefined;
  looser?: { relation: Relation; agreement: number; forgiven: Forgiven };
  score: number;
}

export interface Linked {
  links: Link[];
  anchors: Anchors;
}

export const MOST_ROWS_SHOWN = 100;
const FEWEST_SIGHTINGS = 3;
const MOST_SIGHTINGS = 600;
const WORTH_KEEPING = 0.6;

const isEqual: Agrees = (a, b) => a === b;
const isClose: Agrees = (a, b) => Math.abs(+a - +b) <= Math.abs(+a) * 0.02;

const agreementOf = (seen: readonly Sighting[], agrees: Agrees): number =>
  shareOf(seen, ({ ours, theirs }) => agrees(ours, theirs));

/** Agreement beyond what rows that have nothing to do with each other show. */
function beyondChance(seen: readonly Sighting[], agrees: Agrees): number {
  const [ours, theirs] = SIDES.map((side) => spread(seen.length, 30).map((at) => seen[at][side]));
  const chance = ours.reduce((sum, one) => sum + shareOf(theirs, (other) => agrees(one, other)), 0) / ours.length;
  return chance > 0.95 ? 0 : Math.max(0, (agreementOf(seen, agrees) - chance) / (1 - chance));
}

/** The share of our values that they have too. */
function overlapOf(ours: SeenColumn, theirs: SeenColumn): number {
  const sample = ({ values }: SeenColumn, most: number): string[] =>
    spread(values.length, most).flatMap((row) => values[row] || []);
  const known = new Set(sample(theirs, 5000));
  return shareOf(sample(ours, 200), (value) => known.has(value));
}

/** Each side's own references and bookkeeping look alike by name, so only values can show that they correspond. */
const OWN_AFFAIRS = new Set<Meaning | undefined>(['id', 'version', 'source']);

function spanOf({ values }: SeenColumn): number {
  const days = spread(values.length, 200).flatMap((row) => (values[row] ? +values[row] : []));
  return Math.max(...days) - Math.min(...days);
}

/** Among equally good readings the plainest wins, and then the order that keeps a file's dates close together. */
const doubtOf = (column: SeenColumn): number =>
  (column.isSecondGuess ? 0.01 : 0) + (column.assumedOrder ? spanOf(column) * 1e-7 : 0);

function linkOf(ours: SeenColumn, theirs: SeenColumn, { pairs, coverage }: Anchors, sideColumns: number): Link {
  const byName = OWN_AFFAIRS.has(ours.meaning) ? 0 : likeness(ours.header, theirs.header);
  const doubt = doubtOf(ours) + doubtOf(theirs);
  const seen = pairs
    .map((anchor) => ({ ours: ours.values[anchor[0]], theirs: theirs.values[anchor[1]], anchor }))
    .filter((one) => one.ours !== '' && one.theirs !== '');
  const isFilled = [ours, theirs].every(({ values }) => values.some(Boolean));
  const isThin = seen.length < FEWEST_SIGHTINGS || coverage < 0.2;
  const overlap = isFilled && isThin ? overlapOf(ours, theirs) : 0;
  const byHeader = isFilled && isThin && doubt < 0.01 ? byName : 0;
  const unanchored = Math.max(byHeader, overlap > 0.7 ? 0.9 * overlap + 0.5 * byName - doubt : 0);
  if (seen.length < FEWEST_SIGHTINGS) return { ours, theirs, agreement: undefined, score: unanchored };

  const agreement = agreementOf(seen, isEqual);
  const theory = agreement < 1 ? theoryOf({ ours, theirs, seen, sideColumns }) : undefined;
  const loosely = theory ? agreementOf(seen, theory.agrees) : 0;
  // Columns that are equal on most rows are linked even if chance explains it: the other rows may be the errors.
  const proofs = [beyondChance(seen, isEqual), agreement > 0.5 ? 0.62 + 0.2 * agreement : 0];
  if (theory) proofs.push(0.9 * beyondChance(seen, theory.agrees), loosely > 0.7 && byName >= 0.6 ? 0.4 : 0);
  if (ours.type === 'decimal' && agreement < 1)
    proofs.push(0.6 * beyondChance(seen, isClose), 0.8 * beyondChance(seen, isEqualUnsigned));
  // Of two readings that both hold, the one that leaves no side or credit unchecked is the stricter.
  const fit = (one: readonly Sighting[]): number =>
    Math.max(agreementOf(one, isEqual), theory ? agreementOf(one, theory.agrees) : 0);
  const signed = seen.filter((one) => SIDES.some((side) => isNegative(one[side])));
  const bearsOutSigns = signed.length === 0 || fit(signed) > 0.5 || ![ours, theirs].every(hasSigns);
  const strictness = (ours.combined ?? theirs.combined) && fit(seen) > 0.75 && bearsOutSigns ? 0.35 : 0;
  const score = strictness + Math.max(...proofs) + 0.5 * byName * (0.4 + 0.6 * Math.max(agreement, loosely)) - doubt;
  const link = { ours, theirs, agreement, score: Math.max(score, unanchored) };
  if (!theory) return link;
  const needy = forgivenBy(theory, seen);
  const rows = needy.slice(0, MOST_ROWS_SHOWN).map(({ anchor: [here, there] }) => ({
    ours: { line: ours.line(here), text: ours.written(here) },
    theirs: { line: theirs.line(there), text: theirs.written(there) },
  }));
  const share = needy.length / seen.length;
  // Where rows are much alike few can be anchored, and then nearly all of those must show it.
  const isUsual = !theory.isSuspect && (share * coverage > 0.5 || (share > 0.75 && coverage > 0.3));
  const forgiven = { count: needy.length, of: seen.length, isUsual, rows };
  return { ...link, looser: { relation: theory.relation, agreement: loosely, forgiven } };
}

/** Numbers, days and hours that plainly belong together are compared even if they never agree: that may be the news. */
function belongTogether({ ours, theirs }: Link, files: Sides<readonly SeenColumn[]>): boolean {
  const isPlain = (column: SeenColumn): boolean =>
    !column.isSecondGuess && !OWN_AFFAIRS.has(column.meaning) && column.values.some(Boolean);
  if (ours.type === 'code' || ![ours, theirs].every(isPlain)) return false;
  if (ours.type === 'hour' && [ours, theirs].some(hasMinutes)) return false;
  const areAlone = SIDES.every(
    (side) => files[side].filter((one) => one.type === ours.type && isPlain(one)).length < 2,
  );
  return areAlone || likeness(ours.header, theirs.header) >= (ours.type === 'decimal' ? 0.6 : 1);
}

/**
 * One code on every row proves nothing by going with another. But if each file has one column of codes left, and a few
 * rows break the pattern, those rows may be the errors.
 */
function lastCodes(all: readonly Link[], links: readonly Link[]): Link[] {
  const isFree = (side: Side, { header, type, meaning, isSecondGuess }: SeenColumn): boolean =>
    type === 'code' &&
    !isSecondGuess &&
    !OWN_AFFAIRS.has(meaning) &&
    // A side column that signs a linked number is taken too.
    links.every((link) => !headersOf(link[side]).includes(header));
  const free = all.filter((link) => SIDES.every((side) => isFree(side, link[side])));
  if (free.length !== 1) return [];
  return free.filter(({ ours, theirs, looser }) => (looser?.agreement ?? 0) > 0.7 && [ours, theirs].some(varies));
}

/** The columns that correspond, in our file's order. */
export function findLinks(files: Sides<readonly SeenColumn[]>): Linked {
  const anchors = findAnchors(files);
  const pairs = spread(anchors.pairs.length, MOST_SIGHTINGS).map((at) => anchors.pairs[at]);
  const sideColumns = SIDES.filter((side) => files[side].some((one) => one.meaning === 'side' && varies(one))).length;
  const [oursMaySign, theirsMaySign] = [signTest(files.theirs), signTest(files.ours)];
  const all = files.ours.flatMap((one) =>
    files.theirs
      .filter((other) => mayCorrespond(one, other) && oursMaySign(one, other) && theirsMaySign(other, one))
      .map((other) => linkOf(one, other, { ...anchors, pairs }, sideColumns)),
  );
  const kept = all.filter((link) => link.score >= WORTH_KEEPING || belongTogether(link, files));
  const sure = oneToOne(kept, ({ uses }) => uses);
  const links = [...sure, ...lastCodes(all, sure)];
  const placeOf = ({ ours }: Link): number => files.ours.findIndex(({ uses }) => uses[0] === ours.uses[0]);
  return { links: links.sort((a, b) => placeOf(a) - placeOf(b)), anchors };
}

/** The order of a side's days and months, where its own cells do not show it and the other file does. */
export function provenOrder(link: Link, side: Side): DateOrder | undefined {
  const { assumedOrder } = link[side];
  const isBorneOut = (link.looser?.agreement ?? link.agreement ?? 0) > 0.5;
  const isOtherSure = !link[side === 'ours' ? 'theirs' : 'ours'].assumedOrder;
  return assumedOrder === 'dmy' || (isBorneOut && isOtherSure) ? assumedOrder : undefined;
}
