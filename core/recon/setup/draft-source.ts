import type { ModelJson } from '../../engine/models/schema.ts';
import { canonicalCode } from '../../base/values/text.ts';
import { placesOf } from '../../base/values/units.ts';
import { nameInFormula } from '../../engine/formulas/rewrite.ts';
import { DEFAULT_PLACES } from '../../engine/formulas/value.ts';
import { shareOf, SIDES, type FieldJson, type SeenColumn, type Side, type Sides } from './columns.ts';
import { given } from './glance.ts';
import { unusedName } from './layout.ts';
import { provenOrder } from './links.ts';
import { wordsOf } from './names.ts';
import { isUnique, type Design } from './roles.ts';

export type Named = Design['links'][number] & { name: string };
type PartyField = { column: SeenColumn; name: string } | undefined;

export const slugOf = (text: string, fallback: string): string =>
  wordsOf(text)
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .join('_')
    .slice(0, 60) || fallback;

const fieldName = ({ uses }: SeenColumn, taken: readonly (string | undefined)[]): string =>
  unusedName(slugOf(uses.join(' '), 'column'), taken, '_');

export const isBlankOnBothSides = (link: Named): boolean => SIDES.every((side) => link[side].values.includes(''));

/** `string_map` sends both sides through its mapping, so it cannot say that their Buy is our Sell; nor pair blanks. */
export function mapsInField(link: Named): boolean {
  if (!link.codes) return false;
  const known = new Set(link.ours.values);
  return link.codes.some(([theirs]) => known.has(canonicalCode(theirs))) || isBlankOnBothSides(link);
}

/** Names the fields that the matcher refers to. */
export function nameFields(
  chosen: Design,
  leftOut: Sides<readonly SeenColumn[]>,
  party: SeenColumn | undefined,
): { links: Named[]; partyField: PartyField } {
  const links: Named[] = [];
  const taken = (): string[] => links.map(({ name }) => name);
  for (const link of chosen.links) links.push({ ...link, name: fieldName(link.ours, taken()) });
  if (!party) return { links, partyField: undefined };
  const isOwn = SIDES.some((side) => leftOut[side].includes(party));
  const name = isOwn ? fieldName(party, taken()) : links.find(({ ours }) => ours === party)?.name;
  return { links, partyField: name === undefined ? undefined : { column: party, name } };
}

/** The date that an hour is of: its own column's, if it is an instant. */
function dayOf(hour: Named, links: readonly Named[]): Named | undefined {
  const dates = links.filter(({ ours }) => ours.type === 'date');
  return (
    dates.find((date) => SIDES.some((side) => date[side].header === hour[side].header)) ??
    dates.find(({ ours }) => /deliv|oper|flow/i.test(ours.header)) ??
    dates.at(0)
  );
}

function linkedField(side: Side, link: Named, links: readonly Named[]): FieldJson {
  const { header, type, values, field } = link[side];
  const own = side === 'theirs' && { factor: link.factor, mapping: mapsInField(link) ? link.name : undefined };
  const mayBeBlank = isBlankOnBothSides(link) || shareOf(values, (value) => value === '') > 0.05;
  // An instant's day and hour must take it as the same end of the interval, and only the hour shows which.
  const hour = links.find((other) => other[side].header === header && other[side].type === 'hour');
  const options = {
    ...own,
    instant: hour?.[side].field.instant,
    of: type === 'hour' ? dayOf(link, links)?.name : undefined,
    optional: (link.role !== 'compare' && mayBeBlank) || undefined,
  };
  return { type, ...field, ...given(options) };
}

/** Gives each field that is made of several columns its formula, and adds a field for each of those columns. */
function addFormulas(side: Side, links: readonly Named[], fields: Map<string, FieldJson>, party: PartyField): void {
  const inputNames = new Map<string, string>();
  for (const link of links) {
    const { combined, values } = link[side];
    if (!combined) continue;
    for (const { header, field } of combined.inputs.filter((input) => !inputNames.has(input.header))) {
      const [slug, taken] = [slugOf(header, 'column'), [...fields.keys(), party?.name]];
      const name = unusedName(taken.includes(slug) ? `${slug}_as_written` : slug, taken, '_');
      inputNames.set(header, name);
      fields.set(name, { ...field, column: header });
    }
    const formula = combined.formula(combined.inputs.map(({ header }) => nameInFormula(inputNames.get(header) ?? '')));
    // Rounding must not hide a difference.
    const isFine = values.some((value) => placesOf(value) + placesOf(link.factor ?? '') > DEFAULT_PLACES);
    fields.set(link.name, {
      ...linkedField(side, link, links),
      formula,
      ...(isFine && { places: 2 * DEFAULT_PLACES }),
    });
  }
}

const MOST_SHOWN = 8;

export function sourceOf(
  side: Side,
  { shape }: Design,
  links: readonly Named[],
  leftOut: readonly SeenColumn[],
  party: PartyField,
): ModelJson['sources'][string] {
  const fields = new Map(links.map((link) => [link.name, linkedField(side, link, links)]));
  addFormulas(side, links, fields, party);
  const names = new Map(links.map((link) => [link[side], link.name]));
  const rank = (column: SeenColumn): number =>
    column === party?.column ? 2 : Number(column.meaning === 'id' || column.meaning === 'version');
  const spare = leftOut.filter(({ values, uses, header }) => uses[0] === header && values.some(Boolean));
  // Other columns come along as text, so that a break can be told from its row and none can make a row invalid.
  for (const column of spare.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_SHOWN)) {
    const isParty = column === party?.column;
    const name = isParty ? party.name : fieldName(column, [...fields.keys(), party?.name]);
    const type = isParty ? 'code' : column.meaning === 'version' && column.type === 'decimal' ? 'decimal' : 'text';
    names.set(column, name);
    fields.set(name, { type, column: column.header, optional: true });
  }
  const columns = [...names.keys()];
  const version = columns.find(({ meaning, type }) => meaning === 'version' && type === 'decimal');
  // An id sets repeated rows aside, and a row that is billed twice must come out as an exception.
  const isId = (column: SeenColumn): boolean =>
    column.meaning === 'id' && isUnique([column], 0.9) && isUnique(version ? [column, version] : [column], 1);
  const id = shape === 'sum' ? undefined : columns.find(isId);
  return given({
    id: id && names.get(id),
    version: id && version && names.get(version),
    dateOrder: links.map((link) => provenOrder(link, side)).find(Boolean),
    fields: Object.fromEntries(fields),
  });
}
