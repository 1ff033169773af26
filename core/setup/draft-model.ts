import type { ModelJson } from '../models/schema.ts';
import { shareOf, type SeenColumn } from './columns.ts';
import { given } from './glance.ts';
import { unusedName } from './layout.ts';
import { wordsOf, type Meaning } from './names.ts';
import { isUnique, type Design } from './roles.ts';

type Source = ModelJson['sources'][string];
type Matcher = ModelJson['matchers'][number];
type Pass = Matcher['passes'][number];
type Rule = Pass['rules'][number];
type Named = Design['links'][number] & { name: string };
type Side = 'ours' | 'theirs';

export const slugOf = (text: string, fallback: string): string =>
  wordsOf(text)
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .join('_')
    .slice(0, 60) || fallback;

/** `string_map` sends both sides through its mapping, so it cannot say that their Buy is our Sell. */
function swapsCodes({ codes = [], ours }: Named): boolean {
  const known = new Set(ours.values);
  return codes.some(([theirs]) => known.has(theirs.toUpperCase()));
}

function ruleOf(link: Named): Rule {
  const { name, role, codes, days, unsigned } = link;
  const master = [name];
  if (codes && !swapsCodes(link)) return { function: 'string_map', master, mapping: name };
  const required = role === 'check' ? false : undefined;
  if (days) return given({ master, value: days, required, function: 'within_days' }) as Rule;
  return given({ function: unsigned ? 'abs_number' : 'exact_match', master, required }) as Rule;
}

function sameNumber({ name, tolerance }: Named): Rule {
  return tolerance
    ? { function: 'within', master: [name], value: tolerance }
    : { function: 'exact_match', master: [name] };
}

function passesOf({ shape }: Design, links: readonly Named[]): Pass[] {
  const terms = links.filter(({ role }) => role === 'key' || role === 'check');
  const rules = terms.map(ruleOf);
  const numbers = links.filter(({ role }) => role === 'compare');
  if (shape === 'sum') return [{ name: 'added up', whenSeveral: 'sum', rules }];
  if (shape === 'unique') {
    // With no required rule, every row left over would be a candidate for every other.
    const isLoose = rules.every((rule) => rule.function === 'string_map' || rule.required === false);
    return [
      {
        name: 'key',
        whenSeveral: 'review',
        rules: isLoose ? rules.map((rule) => ({ ...rule, required: true })) : rules,
      },
    ];
  }
  const pair = (name: string, equal: readonly Named[]): Pass => ({
    name,
    whenSeveral: 'pair',
    rules: [...rules, ...equal.map(sameNumber)],
  });
  // An amount follows from the other numbers, so it cannot be the only one that holds.
  const basic =
    numbers.length > 2 ? numbers.filter(({ ours }) => ours.meaning !== 'amount' && ours.meaning !== 'fee') : numbers;
  const allBut = basic.map((number) =>
    pair(
      `all but ${number.name}`,
      basic.filter((other) => other !== number),
    ),
  );
  const near = (number: Named): Pass => ({
    ...pair(`near ${number.name}`, []),
    rules: [...rules, { function: 'within', master: [number.name], value: '5%' }],
  });
  const looser = basic.length > 1 ? allBut.slice(0, 4) : basic.map(near);
  const review: Pass = { ...pair('review', basic), whenSeveral: 'review' };
  const hasCodes = rules.some((rule) => rule.function === 'string_map');
  return [pair('all equal', numbers), ...looser, ...(hasCodes && basic.length > 0 ? [review] : [])];
}

const means = (link: Named, meaning: Meaning): boolean =>
  [link.ours, link.theirs].some((column) => column.meaning === meaning);

function comparisonsOf({ shape }: Design, links: readonly Named[]): Pick<Matcher, 'compare' | 'impact'> {
  const numbers = links.filter(({ role }) => role === 'compare');
  const [quantity, price, amount] = (['quantity', 'price', 'amount'] as const).map(
    (meaning) => numbers.find((link) => means(link, meaning))?.name,
  );
  // The first comparison that fails names the break, and a wrong amount is only the result of the others.
  const compare = numbers
    .toSorted((a, b) => Number(a.name === amount) - Number(b.name === amount))
    .map(({ name, tolerance = '0' }) => ({
      name,
      master: name,
      tolerance,
      ...(shape === 'sum' && name === price && quantity && { weightedBy: quantity }),
    }));
  return {
    compare,
    impact: amount ? [amount] : quantity && price && quantity !== price ? [quantity, price] : undefined,
  };
}

const MOST_SHOWN = 8;

function sourceOf(side: Side, { shape }: Design, links: readonly Named[], columns: readonly SeenColumn[]): Source {
  const fields = new Map<string, NonNullable<Source['fields']>[string]>();
  const dates = links.filter(({ ours }) => ours.type === 'date');
  const day = (dates.find(({ ours }) => /deliv|oper|flow/i.test(ours.header)) ?? dates.at(0))?.name;
  for (const link of links) {
    const { header, type, values } = link[side];
    const own = side === 'theirs' && { factor: link.factor, mapping: swapsCodes(link) ? link.name : undefined };
    const optional =
      link.role === 'shown' || (link.role !== 'compare' && shareOf(values, (value) => value === '') > 0.05);
    const options = { ...own, of: type === 'hour' ? day : undefined, optional: optional || undefined };
    fields.set(link.name, { type, column: header, ...given(options) });
  }
  const spare = columns.filter((column) => column.values.some(Boolean) && !links.some((link) => link[side] === column));
  const names = new Map(links.map((link) => [link[side], link.name]));
  const isId = ({ meaning }: SeenColumn): number => Number(meaning === 'id' || meaning === 'version');
  // Other columns come along as text, so that a break can be told from its row and none can make a row invalid.
  for (const column of spare.toSorted((a, b) => isId(b) - isId(a)).slice(0, MOST_SHOWN)) {
    const name = unusedName(slugOf(column.header, 'column'), [...fields.keys()], '_');
    const type = column.meaning === 'version' && column.type === 'decimal' ? 'decimal' : 'text';
    names.set(column, name);
    fields.set(name, { type, column: column.header, optional: true });
  }
  const id =
    shape === 'sum'
      ? undefined
      : [...names.keys()].find((column) => column.meaning === 'id' && isUnique([column], 0.9));
  const version = id && [...names.keys()].find(({ meaning, type }) => meaning === 'version' && type === 'decimal');
  return given({ id: id && names.get(id), version: version && names.get(version), fields: Object.fromEntries(fields) });
}

/** The model that a design comes to. */
export function draftModel(
  name: string,
  chosen: Design,
  sides: Record<Side, { source: string; columns: readonly SeenColumn[] }>,
): ModelJson {
  const links: Named[] = [];
  for (const link of chosen.links) {
    const taken = links.map((other) => other.name);
    links.push({ ...link, name: unusedName(slugOf(link.ours.header, 'column'), taken, '_') });
  }
  const { ours, theirs } = sides;
  const mappings = links.flatMap((link) => (link.codes ? [[link.name, Object.fromEntries(link.codes)] as const] : []));
  const counterparty = links.find((link) => link.ours.type === 'code' && means(link, 'counterparty'))?.name;
  const matcher = { source: theirs.source, passes: passesOf(chosen, links) };
  return {
    name,
    master: ours.source,
    mappings: Object.fromEntries(mappings),
    sources: {
      [ours.source]: sourceOf('ours', chosen, links, ours.columns),
      [theirs.source]: sourceOf('theirs', chosen, links, theirs.columns),
    },
    matchers: [{ ...matcher, ...given({ ...comparisonsOf(chosen, links), counterparty }) }],
  };
}
