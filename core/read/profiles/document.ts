import { excerptOf } from '../formats/documents/excerpts.ts';
import { claimOf, valuesNamed, type Claim } from '../formats/documents/reach.ts';
import { childlessWarnings, shapesAt } from '../formats/documents/records.ts';
import { recordRows } from '../formats/documents/rows.ts';
import type { ElementSet, Tree, Values } from '../formats/documents/tree.ts';
import type { NamedRows } from '../rows/named-rows.ts';
import { quoted } from '../../base/problem.ts';
import { IntList } from '../../base/tables/arrays.ts';
import { cellText } from '../../base/tables/column.ts';
import { TextBuilder } from '../../base/tables/text-builder.ts';
import type { Profile, Reader } from './catalogue.ts';
import { heldToTotals } from './bill-xml.ts';
import { profileView, type Records } from './columns.ts';

function textsByOwner(values: Values | undefined): Map<number, string> {
  const texts = values?.texts.finish();
  return new Map(values && texts && Array.from(values.owners.view(), (owner, at) => [owner, cellText(texts, at)]));
}

/** For `Pty[R=24]/ID`: the ID of each record's first Pty whose R is 24. */
function keyedValues(shape: ElementSet, [, child, key, wanted, name]: string[]): Values | undefined {
  const list = shape.children.get(child);
  if (!list) return undefined;
  const values = { shape, path: [name], owners: new IntList(), texts: new TextBuilder() };
  const texts = textsByOwner(list.values.get(name));
  for (const [item, text] of textsByOwner(list.values.get(key))) {
    const owner = list.parents.items[item];
    if (text !== wanted || owner === values.owners.items[values.owners.length - 1]) continue;
    values.owners.push(owner);
    values.texts.add(texts.get(item) ?? '');
  }
  return values;
}

/** A name is the end of a path, a keyed child, or the `first()` or `last()` child of the first record. */
function claimFor(tree: Tree, shape: ElementSet, name: string): Claim | undefined {
  const keyed = /^(\w+)\[(\w+)=(\w+)\]\/(\w+)$/.exec(name);
  const end = ['last()', 'first()'].indexOf(name);
  if (!keyed && end < 0) return claimOf(shape, valuesNamed(tree, { headers: [name] }));
  const values = keyed
    ? keyedValues(shape, keyed)
    : [...shape.values.values()].filter(({ owners }) => owners.items[0] === 0).at(end - 1);
  return values && { name, sources: [{ values, up: 0, down: [], distance: 0 }], rivals: [] };
}

/** `totalsOf` names the file, if a bill's totals are to be checked. */
export function documentView(
  profile: Profile,
  { records: path, bill }: Reader<'xml'>,
  tree: Tree,
  totalsOf?: string,
): NamedRows {
  const shapes = shapesAt(tree, path);
  const read: Records = (names, warnings) => {
    const records = shapes.map((shape) => ({ shape, claims: names.map((name) => claimFor(tree, shape, name)) }));
    warnings.push(...(shapes.length === 0 ? [`there is no ${quoted(path)}, so no row.`] : childlessWarnings(records)));
    return recordRows(records, true);
  };
  const checked = bill && totalsOf !== undefined ? heldToTotals(read, bill, totalsOf) : read;
  return profileView(profile, checked, (line) => excerptOf(tree, shapes, line));
}
