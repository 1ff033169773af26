import { spread, type SeenColumn, type Sides } from './columns.ts';
import { likeness, oneToOne } from './names.ts';

/** Rows of the two files that are surely the same thing, found before anyone knows which columns correspond. */
export type Anchor = [ours: number, theirs: number];

const ROWS_TO_TRY = 1500;
/** A value held by more rows than this is too common to search by. */
const MOST_CANDIDATES = 2000;

/** A value for finding by. Of a number only the digits count, since the sides may differ in sign or in units. */
const gist = ({ type, values }: SeenColumn, row: number): string =>
  type === 'decimal' ? values[row].replace(/[-.]/g, '').replace(/^0+(?=.)|(?<=[1-9])0+$/g, '') : values[row];

const countsRows = ({ meaning, values, written }: SeenColumn): boolean =>
  meaning !== 'hour' && values.length > 2 && values.every((_, row) => Number(written(row)) === row + 1);

/** Two files' own line numbers are alike, and say nothing about their rows. */
export const mayCorrespond = (ours: SeenColumn, theirs: SeenColumn): boolean =>
  ours.type === theirs.type && !(countsRows(ours) && countsRows(theirs));

function rowsByValue(column: SeenColumn): Map<string, number[]> {
  const index = Map.groupBy(column.values.keys(), (row) => gist(column, row));
  index.delete('');
  return index;
}

interface Clue {
  ours: SeenColumn;
  theirs: SeenColumn;
  index: Map<string, number[]>;
  score: number;
}

/** Pairs of columns that hold many of the same values. */
function cluesOf(ours: readonly SeenColumn[], theirs: readonly SeenColumn[], rows: readonly number[]): Clue[] {
  const samples = ours.map((column) => [...new Set(rows.map((row) => gist(column, row)))].filter(Boolean));
  const clues = theirs.flatMap((other) => {
    if (!ours.some(({ type }) => type === other.type)) return [];
    const index = rowsByValue(other);
    return ours.flatMap((column, at) => {
      if (!mayCorrespond(column, other)) return [];
      const common = samples[at].filter((value) => index.has(value)).length;
      const overlap = common / Math.max(1, Math.min(samples[at].length, index.size));
      // Any few small numbers are among a long run of them, so the larger set must be like the smaller too.
      const mutual = common / Math.max(1, samples[at].length, index.size);
      const score = overlap * (1 - 1 / (common + 1)) + mutual / 3 + likeness(column.header, other.header) / 2;
      return overlap >= 0.2 ? [{ ours: column, theirs: other, index, score }] : [];
    });
  });
  return oneToOne(clues, ({ uses }) => uses);
}

/** Two rows share a day by chance more readily than a long number. */
const bonus = ({ ours }: Clue, value: string): number => (ours.type === 'decimal' && value.length > 3 ? 0.5 : 0);

/** The row that shares the most with ours, rare values counting for more, if no other comes near it. */
function counterpart(
  row: number,
  clues: readonly Clue[],
  rowCount: number,
): { theirs: number; score: number } | undefined {
  const found = clues
    .map((clue) => ({ clue, value: gist(clue.ours, row), rows: clue.index.get(gist(clue.ours, row)) ?? [] }))
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => a.rows.length - b.rows.length);
  const candidates = new Set(found.slice(0, 2).flatMap(({ rows }) => (rows.length > MOST_CANDIDATES ? [] : rows)));
  let [best, score, second] = [-1, 0, 0];
  for (const other of candidates) {
    let evidence = 0;
    for (const { clue, value, rows } of found)
      if (gist(clue.theirs, other) === value) evidence += Math.log2(rowCount / rows.length) + bonus(clue, value);
    if (evidence > score) [best, score, second] = [other, evidence, score];
    else second = Math.max(second, evidence);
  }
  // Less evidence than it takes to single out one row is what chance gives.
  return score > second && score >= Math.log2(rowCount) * 0.9 ? { theirs: best, score } : undefined;
}

export interface Anchors {
  /** In our file's order. */
  pairs: Anchor[];
  /** The share of the shorter file's rows that they stand for. */
  coverage: number;
}

export function findAnchors({ ours, theirs }: Sides<readonly SeenColumn[]>): Anchors {
  const [ourCount, theirCount] = [ours[0].values.length, theirs[0].values.length];
  const rows = spread(ourCount, ROWS_TO_TRY);
  const clues = cluesOf(ours, theirs, rows);
  const found = rows.flatMap((row) => {
    const other = counterpart(row, clues, theirCount);
    return other ? [{ ours: row, ...other }] : [];
  });
  const pairs = oneToOne(found)
    .map((pair): Anchor => [pair.ours, pair.theirs])
    .sort((a, b) => a[0] - b[0]);
  return { pairs, coverage: Math.min(1, pairs.length / (rows.length * Math.min(1, theirCount / ourCount))) };
}
