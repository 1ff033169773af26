import { mappingOfField } from '../../engine/models/field-mapping.ts';
import { inherited } from '../../engine/models/plan-sources.ts';
import { Place } from '../../base/place.ts';
import type { Model, SourceJson } from '../../engine/models/schema.ts';
import { quoted, refuse } from '../../base/problem.ts';
import type { Origin } from '../../base/tables/table.ts';
import { Exact, plain } from '../../base/values/decimal.ts';
import { canonicalCode } from '../../base/values/text.ts';

/**
 * Changes to a model. Each alters the copy that it is given, and says in a sentence what it did. A model that has the
 * change already is left as it is.
 */

export function cannotFix(cause: string): never {
  refuse({ code: 'break.fix', cause, remedy: 'Change the model in Models, or match or accept the breaks.' });
}

const sourceIn = (model: Model, name: string): SourceJson => inherited(name, model, new Place(model.name));

function fieldIn(model: Model, source: string, field: string): NonNullable<SourceJson['fields']>[string] {
  return sourceIn(model, source).fields?.[field] ?? cannotFix(`The model no longer has the field ${quoted(field)}.`);
}

function setField(model: Model, source: string, field: string, change: object): void {
  const own = model.sources[source];
  own.fields = { ...own.fields, [field]: { ...fieldIn(model, source, field), ...change } };
}

export function addEntry(model: Model, mapping: string, from: string, to: string): string {
  const entries = model.mappings?.[mapping] ?? {};
  const taken = Object.keys(entries).find((key) => canonicalCode(key) === canonicalCode(from));
  if (taken === undefined) model.mappings = { ...model.mappings, [mapping]: { ...entries, [from]: to } };
  else if (canonicalCode(entries[taken]) !== canonicalCode(to))
    cannotFix(`The mapping ${quoted(mapping)} already maps ${quoted(from)} to ${quoted(entries[taken])}.`);
  return `Map ${from} to ${to} in ${mapping}`;
}

/** A field without a mapping gets one of its own. */
export function addAlias(model: Model, source: string, field: string, from: string, to: string): string {
  return addEntry(model, mappingOfField(model, source, field), from, to);
}

/** A name with its numbers left open, so that tomorrow's file of the same sender fits it too. */
export const namePattern = (name: string): string => name.replace(/\d[\d._-]*\d|\d/g, '*');

const layoutsIn = (model: Model, source: string) =>
  (sourceIn(model, source).layouts ?? []).map((layout, at) => ({ name: `layout ${at + 1}`, ...layout }));

/**
 * Scales a field: in the files of one sender if `origin` is given, else in all of the source's. The factor is on top of
 * the one in `ran`, the version that read the rows.
 */
export function addFactor(
  model: Model,
  ran: Model,
  source: string,
  field: string,
  factor: string,
  origin?: Origin,
): string {
  const isRead = ({ name }: { name: string }): boolean => name === origin?.layout;
  const earlier = layoutsIn(ran, source).find(isRead)?.fields?.[field]?.factor ?? fieldIn(ran, source, field).factor;
  const scaled = { factor: plain(new Exact(earlier ?? 1).times(factor)) };
  if (!origin) {
    setField(model, source, field, scaled);
    return `Multiply ${field} by ${factor} in every file of ${source}`;
  }
  const file = namePattern(origin.name);
  const layouts = layoutsIn(model, source);
  const own = layouts.find(({ name }) => name === file) ?? layouts.find(isRead);
  const fields = { ...own?.fields, [field]: { ...own?.fields?.[field], ...scaled } };
  model.sources[source].layouts = [
    { ...own, name: file, file, fields },
    ...layouts.filter(({ name }) => name !== file),
  ];
  return `Multiply ${field} by ${factor} in files named ${file}`;
}

const matcherIn = (model: Model, name: string): Model['matchers'][number] =>
  model.matchers.find((matcher) => (matcher.name ?? matcher.source) === name) ??
  cannotFix(`The model no longer has the matcher ${quoted(name)}.`);

export function sumRows(model: Model, matcher: string): string {
  const { passes } = matcherIn(model, matcher);
  const pass =
    passes.find(({ whenSeveral }) => whenSeveral === 'collide') ??
    passes.find(({ whenSeveral }) => whenSeveral === 'sum');
  (pass ?? cannotFix('The model no longer has a pass whose rows collide.')).whenSeveral = 'sum';
  return `Add up the rows that share a key in ${matcher}`;
}

/** `filter`, such as `counterparty=ACME`, keeps the wider tolerance from everyone else's rows. */
export function widenTolerance(
  model: Model,
  matcher: string,
  field: string,
  tolerance: string,
  filter?: string,
): string {
  const comparison = matcherIn(model, matcher).compare?.find(({ master }) => master === field);
  if (!comparison) cannotFix(`A rule needs ${quoted(field)} to be equal, so it has no tolerance to widen.`);
  if (filter === undefined) comparison.tolerance = tolerance;
  else comparison.toleranceFor = { [filter]: tolerance, ...comparison.toleranceFor, [filter]: tolerance };
  return `Allow a ${comparison.name} gap of ${tolerance}${filter === undefined ? '' : ` where ${filter}`}`;
}
