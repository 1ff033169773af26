import type { SeenColumn } from './columns.ts';
import type { Link } from './links.ts';

/**
 * `key` ties rows together; `check` must agree too, or the rows are Partial; `compare` is a number whose gap is a
 * break; `shown` plays no part.
 */
export type Role = 'key' | 'check' | 'compare' | 'shown';

/** `unique`: a key names one row a side. `sum`: one side splits what the other has whole. `pair`: keys repeat. */
export type Shape = 'unique' | 'sum' | 'pair';

export interface Design {
  shape: Shape;
  links: (Link & { role: Role })[];
}

const NEARLY_ALL = 0.95;

const keysOf = (columns: readonly SeenColumn[]): string[] =>
  columns[0].values.map((_, row) => columns.map(({ values }) => values[row]).join('\n'));

export const isUnique = (columns: readonly SeenColumn[], share = NEARLY_ALL): boolean => {
  const keys = keysOf(columns);
  return new Set(keys).size >= Math.floor(keys.length * share);
};

/** Their keys in our codes. */
function theirKeys(key: readonly Link[]): string[] {
  const inOurCodes = key.map(({ theirs, codes = [] }) => {
    const ours = new Map(codes.map(([from, to]) => [from.toUpperCase(), to.toUpperCase()]));
    return { ...theirs, values: theirs.values.map((value) => ours.get(value) ?? value) };
  });
  return keysOf(inOurCodes);
}

/** Whether some number, added up by key, agrees on most of the keys whose rows the sides split differently. */
function addsUp(key: readonly Link[], numbers: readonly Link[]): boolean {
  const [ours, theirs] = [keysOf(key.map((link) => link.ours)), theirKeys(key)].map((keys) =>
    Map.groupBy(keys.keys(), (row) => keys[row]),
  );
  const split = [...ours].flatMap(([value, rows]) => {
    const others = theirs.get(value);
    return others && others.length !== rows.length ? [{ rows, others }] : [];
  });
  const total = ({ values }: SeenColumn, rows: readonly number[]): number =>
    rows.reduce((sum, row) => sum + Number(values[row]), 0);
  return numbers.some((link) => {
    const agreeing = split.filter(({ rows, others }) => {
      const [here, there] = [total(link.ours, rows), total(link.theirs, others) * Number(link.factor ?? 1)];
      return Math.abs(here - there) <= Math.abs(here) * 1e-6;
    });
    return agreeing.length > split.length / 2;
  });
}

/** A reference that both sides quote names a thing alone. */
const isReference = ({ ours, theirs, codes, agreement }: Link): boolean =>
  ours.type === 'code' &&
  !codes &&
  agreement !== undefined &&
  [ours, theirs].every(({ values }) => values.filter(Boolean).length >= values.length * 0.8) &&
  [ours, theirs].some((column) => isUnique([column], 0.9)) &&
  (ours.values.length >= 20 || ours.meaning === 'id' || theirs.meaning === 'id');

/** Each side's own references and bookkeeping look alike by name, but only values can show that they correspond. */
const isOwnAffair = ({ ours: { meaning }, agreement }: Link): boolean =>
  meaning === 'version' || meaning === 'source' || (meaning === 'id' && agreement === undefined);

/** Decides how rows are tied together, and what each pair of columns is for. */
export function design(all: readonly Link[]): Design {
  const used = all.filter((link) => !isOwnAffair(link));
  const numbers = used.filter(({ ours, unsigned }) => ours.type === 'decimal' && !unsigned);
  const terms = used.filter((link) => !numbers.includes(link) && (link.agreement ?? 1) >= 0.7);
  const reference = terms.find(isReference);
  const exact = terms.filter(({ days, ours }) => days === undefined && ours.type !== 'decimal');
  const isSum = exact.length > 0 && addsUp(reference ? [reference] : exact, numbers);
  const key = isSum ? exact : reference ? [reference] : terms;
  const isOneToOne =
    reference !== undefined ||
    (exact.length > 0 && isUnique(exact.map(({ ours }) => ours)) && isUnique(exact.map(({ theirs }) => theirs)));
  const roleOf = (link: Link): Role => {
    if (numbers.includes(link)) return 'compare';
    if (key.includes(link)) return isOneToOne && !isSum && link.unsigned ? 'check' : 'key';
    return terms.includes(link) && !isSum ? 'check' : 'shown';
  };
  return {
    shape: isSum ? 'sum' : isOneToOne ? 'unique' : 'pair',
    links: all.map((link) => ({ ...link, role: roleOf(link) })),
  };
}
