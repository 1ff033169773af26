import { bySide, type Section } from '../../recon/breaks/exceptions.ts';
import { rowsOf } from '../../recon/breaks/rows.ts';
import { ruledCells, type KeyField, type MatcherOutline } from '../../recon/breaks/outline.ts';
import { exceptionsOf, leadOf, type Found } from '../../recon/queue/worklist.ts';
import { oncePer } from '../../base/once.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { SIDES } from '../../recon/results/pairs.ts';
import { cellText } from '../../base/tables/column.ts';
import { canonicalCode } from '../../base/values/text.ts';

/** A break with the exceptions that make it up. */
export interface Item {
  found: Found;
  section: Section;
  own: number[];
}

export const itemOf = (found: Found): Item => ({ found, section: leadOf(found).section, own: exceptionsOf(found) });

export const isSameName = (one: string, other: string): boolean => canonicalCode(one) === canonicalCode(other);

/** The fields that could name a firm, each with its name on both sides where the key pairs two. */
const namingFields = oncePer((shape: MatcherOutline): KeyField[] => {
  const names = bySide((side) =>
    shape[side].fields
      .filter(
        ({ name, type }) => name === shape.counterparty || (['code', 'text'].includes(type) && name !== shape[side].id),
      )
      .map(({ name }) => name),
  );
  const paired = shape.key.filter(
    ({ kind, master = '', matcher }) =>
      ['exact_match', 'string_map'].includes(kind) && names.master.includes(master) && matcher,
  );
  const others = [...new Set([...names.master, ...names.matcher])]
    .filter((name) => !paired.some(({ master, matcher }) => name === master || name === matcher))
    .map((name): KeyField => ({
      name,
      kind: 'exact_match',
      ...bySide((side) => names[side].find((own) => own === name)),
    }));
  return [...paired, ...others];
});

const cellsOf = oncePer((section: Section) =>
  oncePer((field: KeyField) => bySide((side) => ruledCells(section.exceptions[side].table, side, field))),
);

const namesIn = ({ section, own }: Item, field: KeyField): string[] =>
  SIDES.filter((side) => field[side] !== undefined).flatMap((side) =>
    rowsOf(section, side, own).map((row) => cellText(cellsOf(section)(field)[side], row)),
  );

const distinct = (names: readonly string[]): string[] => [
  ...new Map(names.map((name) => [canonicalCode(name), name])).values(),
];

const some = (names: readonly string[]): string =>
  `${names.slice(0, 4).map(quoted).join(', ')}${names.length > 4 ? ' and others' : ''}`;

export interface Addressee {
  party: string;
  /** The model does not say whose the rows are, so a person must. */
  isUnnamed: boolean;
  /** Whether all of a break's rows are this party's. */
  owns(item: Item): boolean;
  /** Why these rows might be several firms' after all. */
  doubtsAbout(items: readonly Item[]): string[];
}

function differences(items: readonly Item[]): string[] {
  return namingFields(items[0].section.shape).flatMap((field) => {
    const names = distinct(items.flatMap((item) => (item.section === items[0].section ? namesIn(item, field) : [])));
    return names.length > 1 ? `${field.name} (${some(names)})` : [];
  });
}

/**
 * Whom some breaks are for. Where the model has no counterparty field, a field in which they hold `to` serves as one;
 * failing that, the party is whoever sends the matcher's files.
 */
export function addresseeOf(chosen: readonly Item[], to?: string): Addressee {
  const fieldOf = oncePer((section: Section): { field?: KeyField } => {
    const { counterparty } = section.shape;
    const isParty = (field: KeyField): boolean =>
      counterparty === undefined
        ? to !== undefined &&
          chosen.some((item) => item.section === section && namesIn(item, field).some((name) => isSameName(name, to)))
        : field.master === counterparty || field.matcher === counterparty;
    return { field: namingFields(section.shape).find(isParty) };
  });
  const namedIn = (item: Item): string[] => {
    if (item.section.shape.iso !== undefined) return [item.section.shape.iso];
    const { field } = fieldOf(item.section);
    return field ? namesIn(item, field) : [];
  };
  const partiesOf = (item: Item): string[] =>
    namedIn(item).length > 0 ? namedIn(item) : [item.section.shape.matcher.name];
  const [party, ...others] = distinct(chosen.flatMap(partiesOf));
  if (others.length > 0) {
    refuse({
      code: 'dispute.parties',
      cause: `These breaks are of several counterparties (${some([party, ...others])}), and none may see another's rows.`,
      remedy: 'Make one package for each.',
    });
  }
  const isNamed = party !== '' && chosen.some((item) => namedIn(item).length > 0);
  return {
    party: isNamed ? party : (to ?? (party || 'an unnamed counterparty')),
    isUnnamed: !isNamed || chosen.some(({ section: { shape } }) => (shape.counterparty ?? shape.iso) === undefined),
    owns: (item) => partiesOf(item).every((name) => isSameName(name, party)),
    doubtsAbout(items) {
      const fields = isNamed ? [] : differences(items);
      return fields.length > 0
        ? [
            `The rows differ in ${fields.join(' and in ')}. If any of these are different firms, make one package for each.`,
          ]
        : [];
    },
  };
}
