import { Exact } from '../../base/values/decimal.ts';
import { keysOf, rowsByKey, shareOf, type SeenColumn, type Side, type Sides } from './columns.ts';
import { findLinks, type Linked } from './links.ts';

/** A column with one value for each group of rows: a number's total, or what the rows have in common. */
function rolledUp(column: SeenColumn, groups: readonly number[][]): SeenColumn | undefined {
  const { type, meaning, values } = column;
  const line = (group: number): number => column.line(groups[group][0]);
  if (type === 'decimal' && meaning !== 'price') {
    const totals = groups.map((rows) => rows.reduce((sum, row) => sum.plus(values[row] || 0), new Exact(0)).toFixed());
    return { ...column, values: totals, written: (group) => totals[group], line };
  }
  const common = groups.map((rows) => (rows.every((row) => values[row] === values[rows[0]]) ? values[rows[0]] : ''));
  if (type !== 'decimal' && shareOf(groups, (rows) => rows.some((row) => values[row] !== values[rows[0]])) > 0.2)
    return undefined;
  return { ...column, values: common, written: (group) => column.written(groups[group][0]), line };
}

const MOST_TERMS = 7;
const MOST_GROUPINGS = 6;

/** The ways to group a file's rows that give about as many groups as the other file has rows, the nearest first. */
function groupings(columns: readonly SeenColumn[], wanted: number): number[][][] {
  const rowCount = columns[0].values.length;
  const terms = [...Map.groupBy(columns, ({ uses }) => uses[0]).values()]
    .flatMap((readings) => readings.find(({ type }) => type !== 'decimal') ?? [])
    .map((column) => ({ column, count: new Set(column.values).size }))
    .filter(({ count }) => count > 1 && count <= wanted * 1.5)
    .map(({ column }) => column)
    .slice(0, MOST_TERMS);
  const without = terms.flatMap((one, at) =>
    terms.slice(at).map((other) => terms.filter((term) => term !== one && term !== other)),
  );
  const distance = (groups: unknown[]): number => Math.abs(Math.log(groups.length / wanted));
  return [terms, ...without]
    .filter((key) => key.length > 0)
    .map((key) => [...rowsByKey(keysOf(key)).values()])
    .filter((groups) => groups.length < rowCount && distance(groups) < Math.LN2)
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_GROUPINGS);
}

/** The share of the shorter file's rows whose numbers the other file bears out. */
function support({ links, anchors }: Linked): number {
  const numbers = links.filter(({ ours }) => ours.type === 'decimal' && ours.meaning !== 'price');
  return anchors.coverage * Math.max(0, ...numbers.map((link) => link.looser?.agreement ?? link.agreement ?? 0));
}

const GOOD_SUPPORT = 0.8;

/** Links the files row to row or, where that fails, the shorter one's rows to the longer one's totals. */
export function linkRowsOrTotals(files: Sides<readonly SeenColumn[]>): Linked {
  let best = findLinks(files);
  const [ours, theirs] = [files.ours[0].values.length, files.theirs[0].values.length];
  const finer: Side = ours > theirs ? 'ours' : 'theirs';
  if (support(best) >= GOOD_SUPPORT || Math.max(ours, theirs) < 1.2 * Math.min(ours, theirs)) return best;
  for (const groups of groupings(files[finer], Math.min(ours, theirs))) {
    const originals = new Map(
      files[finer].flatMap((column) => {
        const rolled = rolledUp(column, groups);
        return rolled ? [[rolled, column] as const] : [];
      }),
    );
    const found = findLinks({ ...files, [finer]: [...originals.keys()] });
    if (support(found) <= Math.max(0.5, support(best))) continue;
    best = { ...found, links: found.links.map((link) => ({ ...link, [finer]: originals.get(link[finer]) })) };
    if (support(best) >= GOOD_SUPPORT) break;
  }
  return best;
}
