import type { ModelJson } from '../../engine/models/schema.ts';
import type { SeenColumn, Sides } from './columns.ts';
import { isBlankOnBothSides, mapsInField, nameFields, sourceOf, type Named } from './draft-source.ts';
import { given } from './glance.ts';
import type { Meaning } from './names.ts';
import type { Design } from './roles.ts';

type Matcher = ModelJson['matchers'][number];
type Pass = Matcher['passes'][number];
type Rule = Pass['rules'][number];

function ruleOf(link: Named, terms: readonly Named[]): Rule {
  const { name, role, codes, days, unsigned } = link;
  const master = [name];
  if (codes && !mapsInField(link)) return { function: 'string_map', master, mapping: name };
  const required = role === 'check' ? false : undefined;
  if (days) return given({ master, value: days, required, function: 'within_days' }) as Rule;
  if (unsigned) return given({ function: 'abs_number', master, required }) as Rule;
  // A rule whose fields are all blank never holds, so a field that may be blank goes with one that is filled.
  const filled = isBlankOnBothSides(link) && terms.find((term) => !term.looser && !isBlankOnBothSides(term));
  return given({ function: 'exact_match', master: filled ? [name, filled.name] : master, required }) as Rule;
}

function sameNumber({ name, tolerance }: Named): Rule {
  return tolerance
    ? { function: 'within', master: [name], value: tolerance }
    : { function: 'exact_match', master: [name] };
}

function passesOf({ shape, hasRepeats }: Design, links: readonly Named[]): Pass[] {
  const terms = links.filter(({ role }) => role !== 'compare');
  const rules = terms.map((term) => ruleOf(term, terms));
  const numbers = links.filter(({ role }) => role === 'compare');
  if (shape === 'sum') return [{ name: 'added up', whenSeveral: 'sum', rules }];
  const pair = (name: string, equal: readonly Named[]): Pass => ({
    name,
    whenSeveral: 'pair',
    rules: [...rules, ...equal.map(sameNumber)],
  });
  if (shape === 'unique') {
    // With no required rule, every row left over would be a candidate for every other.
    const isLoose = rules.every((rule) => rule.function === 'string_map' || rule.required === false);
    const required = isLoose ? rules.map((rule) => ({ ...rule, required: true })) : rules;
    const byKey: Pass = { name: 'key', whenSeveral: 'review', rules: required };
    // Or a stray row under a key would hold up the two that agree.
    return hasRepeats ? [pair('all equal', numbers), byKey] : [byKey];
  }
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

/** The model that a design comes to. */
export function draftModel(
  name: string,
  chosen: Design,
  sources: Sides<string>,
  leftOut: Sides<readonly SeenColumn[]>,
  party: SeenColumn | undefined,
): ModelJson {
  const { links, partyField } = nameFields(chosen, leftOut, party);
  const mappings = links.flatMap((link) => (link.codes ? [[link.name, Object.fromEntries(link.codes)] as const] : []));
  const matcher = { source: sources.theirs, passes: passesOf(chosen, links) };
  return {
    name,
    master: sources.ours,
    mappings: Object.fromEntries(mappings),
    sources: {
      [sources.ours]: sourceOf('ours', chosen, links, leftOut.ours, partyField),
      [sources.theirs]: sourceOf('theirs', chosen, links, leftOut.theirs, partyField),
    },
    matchers: [{ ...matcher, ...given({ ...comparisonsOf(chosen, links), counterparty: partyField?.name }) }],
  };
}
