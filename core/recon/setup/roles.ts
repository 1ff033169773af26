import { counted } from '../../base/problem.ts';
import { Exact } from '../../base/values/decimal.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { keysOf, rowsByKey, SIDES, type SeenColumn } from './columns.ts';
import { MOST_ROWS_SHOWN, type Forgiven, type Link } from './links.ts';

/** `key` ties rows together; `check` must agree too, or the rows are Partial; `compare` is a number whose gap is a break. */
export type LinkUse = 'key' | 'check' | 'compare';

/** `unique`: a key names one row a side. `sum`: one side splits what the other has whole. `pair`: keys repeat. */
export type KeyRepetition = 'unique' | 'sum' | 'pair';

export interface Design {
  shape: KeyRepetition;
  /** Some key is held by two rows of one file. */
  hasRepeats: boolean;
  links: (Link & { role: LinkUse })[];
}

const NEARLY_ALL = 0.95;

export const isUnique = (columns: readonly SeenColumn[], share = NEARLY_ALL): boolean => {
  const keys = keysOf(columns);
  return new Set(keys).size >= Math.floor(keys.length * share);
};

function inOurCodes({ theirs, codes = [] }: Link): SeenColumn {
  const ours = new Map(codes.map(([from, to]) => [canonicalCode(from), canonicalCode(to)]));
  return { ...theirs, values: theirs.values.map((value) => ours.get(value) ?? value) };
}

const isCompared = ({ ours, unsigned }: Link): boolean => ours.type === 'decimal' && !unsigned;

const MOST_KEYS_JUDGED = 1500;

/** The keys whose rows the sides split differently and whose totals agree, if that is so for most such keys. */
export function totalsThatAgree(links: readonly Link[]): Forgiven | undefined {
  const key = links.filter((link) => !isCompared(link));
  const numbers = links.filter((link) => isCompared(link) && SIDES.every((side) => link[side].meaning !== 'price'));
  // Rows are added up under equal keys only.
  if (key.length === 0 || key.some(({ days, unsigned }) => days ?? unsigned)) return undefined;
  const [ours, theirs] = [key.map((link) => link.ours), key.map(inOurCodes)].map((side) => rowsByKey(keysOf(side)));
  const shared = [...ours].flatMap(([value, rows]) => {
    const others = theirs.get(value);
    return others ? [{ ours: rows, theirs: others }] : [];
  });
  const judged = shared.slice(0, MOST_KEYS_JUDGED);
  const split = judged.filter((group) => group.ours.length !== group.theirs.length);
  const total = ({ values }: SeenColumn, rows: readonly number[]): Exact =>
    rows.reduce((sum, row) => sum.plus(values[row] || 0), new Exact(0));
  const cell = (column: SeenColumn, rows: readonly number[]): Forgiven['rows'][number]['ours'] => ({
    line: column.line(rows[0]),
    text: `${total(column, rows).toFixed()} in ${counted(rows.length, 'row')}`,
  });
  const size = (groups: typeof shared): number =>
    groups.reduce((sum, group) => sum + Math.max(group.ours.length, group.theirs.length), 0);
  for (const link of numbers) {
    const agreeing = split.filter((group) => {
      const [here, there] = [total(link.ours, group.ours), total(link.theirs, group.theirs).times(link.factor ?? 1)];
      return (
        !here.isZero() &&
        here
          .minus(there)
          .abs()
          .lte(link.tolerance ?? 0)
      );
    });
    if (agreeing.length <= Math.max(1, split.length / 2)) continue;
    const rows = agreeing
      .slice(0, MOST_ROWS_SHOWN)
      .map((group) => ({ ours: cell(link.ours, group.ours), theirs: cell(link.theirs, group.theirs) }));
    return { count: size(agreeing), of: size(judged), isUsual: size(agreeing) > size(judged) / 2, rows };
  }
  return undefined;
}

/** A reference that both sides quote names a thing alone. */
const isReference = ({ ours, theirs, codes, agreement }: Link): boolean =>
  ours.type === 'code' &&
  !codes &&
  agreement !== undefined &&
  [ours, theirs].every(({ values }) => values.filter(Boolean).length >= values.length * 0.8) &&
  [ours, theirs].some((column) => isUnique([column], 0.9)) &&
  (ours.values.length >= 20 || ours.meaning === 'id' || theirs.meaning === 'id');

/** Decides how rows are tied together, and what each pair of columns is for. Every pair must agree in one way. */
export function design(links: readonly Link[], isSum: boolean): Design {
  const terms = links.filter((link) => !isCompared(link));
  const reference = isSum ? undefined : terms.find(isReference);
  const exact = reference ? [reference] : terms.filter(({ days, unsigned }) => !days && !unsigned);
  const isKey = (share?: number): boolean =>
    exact.length > 0 && [exact.map(({ ours }) => ours), exact.map(inOurCodes)].every((side) => isUnique(side, share));
  const shape = isSum ? 'sum' : reference || isKey() ? 'unique' : 'pair';
  const roleOf = (link: Link): LinkUse => {
    if (isCompared(link)) return 'compare';
    return (reference ? link !== reference : shape === 'unique' && link.unsigned) ? 'check' : 'key';
  };
  return { shape, hasRepeats: !isKey(1), links: links.map((link) => ({ ...link, role: roleOf(link) })) };
}
