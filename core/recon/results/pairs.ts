import type { MatcherPlan, Rule, Side, SourcePlan } from '../../engine/models/plan-types.ts';

export const SIDES = ['master', 'matcher'] as const satisfies Side[];

/** A field of each side that mean the same thing, or a field that only one side has. */
export interface FieldPair {
  name: string;
  master?: string;
  matcher?: string;
  /** A `key` is equal on both sides of every line, so one column can show it. */
  role: 'key' | 'rule' | 'compared' | 'id' | 'other';
  /** Its place among the matcher's comparisons. */
  comparison?: number;
}

const ROLES: FieldPair['role'][] = ['key', 'rule', 'compared', 'id', 'other'];

export const isAbout = ({ master, matcher }: Pick<Rule, Side>, pair: Pick<FieldPair, Side>): boolean =>
  master.some((field, at) => field === pair.master && matcher[at] === pair.matcher);

export const rulesAbout = ({ passes, post }: MatcherPlan, pair: FieldPair): Rule[] =>
  [...passes, ...post].flatMap(({ rules }) => rules).filter((rule) => isAbout(rule, pair));

/** Candidates of a review pass need not pass its rules, so such a matcher has no keys. */
function isAlwaysEqual({ passes, post }: MatcherPlan, master: string, matcher: string): boolean {
  return (
    passes.every(({ whenSeveral }) => whenSeveral !== 'review') &&
    [...passes, ...post].every(({ rules }) =>
      rules.some((rule) => rule.kind === 'exact_match' && isAbout(rule, { master, matcher })),
    )
  );
}

/** Every field of a matcher's two sources, beside its counterpart where the model or the name shows one. */
export function pairFields(masterSource: SourcePlan, plan: MatcherPlan): FieldPair[] {
  const pairs: FieldPair[] = plan.compare.map(({ name, master, matcher }, comparison) => ({
    name,
    master,
    matcher,
    role: 'compared',
    comparison,
  }));
  const isNew = (side: Side, field: string | undefined): field is string =>
    field !== undefined && !pairs.some((pair) => pair[side] === field);
  const add = (role: FieldPair['role'], master: string | undefined, matcher: string | undefined): void => {
    if (isNew('master', master) && isNew('matcher', matcher)) pairs.push({ name: master, master, matcher, role });
  };
  for (const rule of [
    ...plan.passes.flatMap(({ rules }) => rules),
    ...plan.post.flatMap((post) => [post, ...post.rules]),
  ]) {
    rule.master.forEach((master, at) =>
      add(isAlwaysEqual(plan, master, rule.matcher[at]) ? 'key' : 'rule', master, rule.matcher[at]),
    );
  }
  for (const { addsUp } of plan.post) add('rule', addsUp?.master, addsUp?.matcher);
  add('id', masterSource.id, plan.source.id);
  for (const field of masterSource.fields.keys()) if (plan.source.fields.has(field)) add('other', field, field);
  for (const side of SIDES) {
    const { fields, id } = side === 'master' ? masterSource : plan.source;
    for (const name of fields.keys())
      if (isNew(side, name)) pairs.push({ name, [side]: name, role: name === id ? 'id' : 'other' });
  }
  return pairs.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
}
