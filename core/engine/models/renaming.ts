import { quoted, refuse } from '../../base/problem.ts';
import { withFieldRenamed } from '../formulas/rewrite.ts';
import type { ModelJson } from './schema.ts';

/** What renaming a field, a source and a mapping have in common. They work on a model as written, faults and all. */

export type Source = ModelJson['sources'][string];
export type Matcher = ModelJson['matchers'][number];
export type Rule = NonNullable<Matcher['post']>[number];

export interface Renaming {
  from: string;
  to: string;
  /** Stored runs and breaks know the old name. */
  hasRuns: boolean;
}

interface Renamed {
  formerly?: string[];
}

export const rekeyed = <Value>(record: Record<string, Value>, named: (key: string) => string): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [named(key), value]));

export const cannotRename = (cause: string, remedy: string): never => refuse({ code: 'model.rename', cause, remedy });

export function inFormula(formula: string | number, { from, to }: Renaming): string | number {
  const rewritten = typeof formula === 'string' ? withFieldRenamed(formula, from, to) : formula;
  if (rewritten !== formula && to.includes(']'))
    cannotRename('A formula could not name a field with "]" in it.', 'Choose another name.');
  return rewritten;
}

export const rulesOf = ({ pre = [], passes, post = [] }: Matcher): Rule[] => [
  ...pre,
  ...passes.flatMap(({ rules }) => rules),
  ...post.flatMap((rule) => [rule, ...(rule.rules ?? [])]),
];

export function withFormer(renamed: Renamed, { from, to, hasRuns }: Renaming): void {
  if (hasRuns) renamed.formerly = [...(renamed.formerly ?? []).filter((name) => name !== to), from];
}

/** Another's former name is taken too, because stored rows under it belong to that other. */
export function refuseTaken(what: string, all: [name: string, one: Renamed][], { from, to }: Renaming): void {
  const owner = all.find(([name, { formerly = [] }]) => name !== from && [name, ...formerly].includes(to))?.[0];
  if (owner === undefined) return;
  refuse({
    code: 'model.rename',
    cause:
      owner === to
        ? `There is a ${what} ${quoted(to)} already.`
        : `Earlier runs know the ${what} ${quoted(owner)} as ${quoted(to)}.`,
    remedy: 'Choose another name.',
  });
}
