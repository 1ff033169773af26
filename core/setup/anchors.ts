import { spread, type SeenColumn } from './columns.ts';
import { likeness, oneToOne } from './names.ts';

/** Rows of the two files that are surely the same thing, found before anyone knows which columns correspond. */
export type Anchor = [ours: number, theirs: number];

const ROWS_TO_TRY = 1500;
/** A value held by more rows than this is too common to search by. */
const MOST_CANDIDATES = 2000;

/** A value for finding by. One side often signs a quantity that the other does not. */
const unsigned = ({ type, values }: SeenColumn, row: number): string =>
  type === 'decimal' && values[row].startsWith('-') ? values[row].slice(1) : values[row];

function rowsByValue(column: SeenColumn): Map<string, number[]> {
  const index = Map.groupBy(column.values.keys(), (row) => unsigned(column, row));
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
  const samples = ours.map((column) => [...new Set(rows.map((row) => unsigned(column, row)))].filter(Boolean));
  const clues = theirs.flatMap((other) => {
    const index = rowsByValue(other);
    return ours.flatMap((column, at) => {
      if (column.type !== other.type) return [];
      const common = samples[at].filter((value) => index.has(value)).length;
      const overlap = common / Math.max(1, Math.min(samples[at].length, index.size));
      const score = overlap * (1 - 1 / (common + 1)) + likeness(column.header, other.header) / 2;
      return overlap >= 0.2 ? [{ ours: column, theirs: other, index, score }] : [];
    });
  });
  return oneToOne(clues);
}

/** The row that shares the most with ours, rare values counting for more, if no other comes near it. */
function counterpart(
  row: number,
  clues: readonly Clue[],
  rowCount: number,
): { theirs: number; score: number } | undefined {
  const found = clues
    .map((clue) => ({ clue, value: unsigned(clue.ours, row), rows: clue.index.get(unsigned(clue.ours, row)) ?? [] }))
    .filter(({ rows }) => rows.length > 0)
    .sort((a, b) => a.rows.length - b.rows.length);
  const candidates = new Set(found.slice(0, 2).flatMap(({ rows }) => (rows.length > MOST_CANDIDATES ? [] : rows)));
  let [best, score, second] = [-1, 0, 0];
  for (const other of candidates) {
    let evidence = 0;
    for (const { clue, value, rows } of found)
      if (unsigned(clue.theirs, other) === value) evidence += Math.log2(rowCount / rows.length);
    if (evidence > score) [best, score, second] = [other, evidence, score];
    else second = Math.max(second, evidence);
  }
  // Less evidence than it takes to single out one row is what chance gives.
  return score > second && score >= Math.log2(rowCount) * 0.9 ? { theirs: best, score } : undefined;
}

export function findAnchors(ours: readonly SeenColumn[], theirs: readonly SeenColumn[]): Anchor[] {
  const rows = spread(ours[0].values.length, ROWS_TO_TRY);
  const clues = cluesOf(ours, theirs, rows);
  const pairs = rows.flatMap((row) => {
    const found = counterpart(row, clues, theirs[0].values.length);
    return found ? [{ ours: row, ...found }] : [];
  });
  return oneToOne(pairs).map((pair) => [pair.ours, pair.theirs]);
}
