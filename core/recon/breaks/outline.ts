import type { Field } from '../../read/fields/field.ts';
import type { Comparison, MatcherPlan, Plan, Rule, Side, SourcePlan } from '../../engine/models/plan-types.ts';
import { blankColumn, isBlank, type Column } from '../../base/tables/column.ts';
import { mapEntries } from '../../base/tables/entries.ts';
import { withoutSigns } from '../../base/tables/numbers.ts';
import { columnOf, type Table } from '../../base/tables/table.ts';
import { canonicalCode, codeMapping } from '../../base/values/text.ts';
import { cutColumn, cutFields, type Cut } from '../../engine/grain/cut.ts';

export interface SourceOutline extends Pick<SourcePlan, 'name' | 'id' | 'day' | 'cumulative'> {
  fields: Pick<Field, 'name' | 'type' | 'mapping' | 'of' | 'formerly'>[];
}

/** A field of the business key. It goes by the master's name. */
export interface KeyField extends Partial<Record<Side, string>> {
  name: string;
  kind: Rule['kind'];
  /** Set where the field is compared only as far as its row's grain goes. */
  cut?: Cut;
  /** For a `string_map` rule. */
  mapping?: { name?: string; entries: Readonly<Record<string, string>> };
}

/** What the queue needs to know of a matcher. It is stored with the breaks, so that they outlive the model's changes. */
export interface MatcherOutline
  extends Record<Side, SourceOutline>, Pick<MatcherPlan, 'name' | 'impact' | 'counterparty'> {
  model: string;
  timezone: string;
  /** The ISO whose charges are calculated. Where no field names a counterparty, every row is its own. */
  iso?: string;
  /** Its breaks stand for no dollars, so a blank impact hides none. */
  moneyless?: true;
  key: KeyField[];
  /** The first pass lets a key repeat, so the key alone does not say which break is meant. */
  repeats: boolean;
  compare: Comparison[];
  /** A post rule may set one row against its legs, which need not add up to it. Format 1 does not say. */
  hasLegs?: boolean;
}

const sourceShape = ({ name, id, day, cumulative, fields }: SourcePlan): SourceOutline => ({
  name,
  id,
  day,
  cumulative,
  fields: [...fields.values()].map((field) => ({
    name: field.name,
    type: field.type,
    mapping: field.mapping,
    of: field.of,
    formerly: field.formerly,
  })),
});

const keyFieldsOf = (rule: Rule): KeyField[] =>
  rule.master.map((master, at) => ({
    name: master,
    master,
    matcher: rule.matcher.at(at),
    kind: rule.kind,
    mapping: rule.kind === 'string_map' ? { name: rule.json.mapping, entries: rule.mapping } : undefined,
  }));

export function shapeOf(
  plan: Plan,
  { name, source, passes, post, compare, impact, counterparty, grain }: MatcherPlan,
): MatcherOutline {
  const cut = grain && { day: grain.day, hour: grain.hour, detail: grain.detail, into: grain.into };
  const key = passes[0].rules
    .flatMap(keyFieldsOf)
    .map((field) => (cut && cutFields(cut).includes(field.name) ? { ...field, cut } : field));
  return {
    model: plan.name,
    timezone: plan.timezone,
    ...(!plan.money && { moneyless: true }),
    name,
    master: sourceShape(plan.master),
    matcher: sourceShape(source),
    key: key.filter((field, at) => key.findIndex((other) => other.name === field.name) === at),
    repeats: passes[0].whenSeveral !== 'collide' && passes[0].whenSeveral !== 'sum',
    compare,
    hasLegs: post.length > 0,
    impact,
    counterparty,
    ...(counterparty === undefined && plan.calculation?.iso !== undefined && { iso: plan.calculation.iso }),
  };
}

/** The fields whose codes are held against the other side's: the key, then those that are compared for equality. */
export const codedFields = ({ key, compare }: MatcherOutline): KeyField[] => [
  ...key,
  ...compare.flatMap(({ how, master, matcher }): KeyField[] =>
    how === 'equal' ? [{ name: master, master, matcher, kind: 'exact_match' }] : [],
  ),
];

type Cells = Pick<Table, 'rowCount' | 'columns'>;

/** A key field's cells as they are in the table; blank if the side has no such field. */
export function keyCells(table: Cells, side: Side, field: KeyField): Column {
  const name = field[side];
  if (name === undefined) return blankColumn('text', table.rowCount);
  return field.cut && table.columns.has(field.cut.into) ? cutColumn(table, name, field.cut) : columnOf(table, name);
}

/** A key field's cells as its rule sees them, so that they are the same on both sides of a pair. */
export function ruledCells(table: Cells, side: Side, field: KeyField): Column {
  const column = keyCells(table, side, field);
  if (field.kind === 'abs_number') return withoutSigns(column);
  if (!field.mapping || column.kind !== 'text') return column;
  const mapping = codeMapping(field.mapping.entries);
  return mapEntries(column, (text) => mapping.get(canonicalCode(text)) ?? canonicalCode(text));
}

export function hasIdTest(table: Table, side: Side, shape: MatcherOutline): (row: number) => boolean {
  const { id } = shape[side];
  const ids = id === undefined ? undefined : columnOf(table, id);
  return (row) => ids !== undefined && !isBlank(ids, row);
}

/** Whether only its business date tells a row from next month's under the same key: it has no id, and no date in its key. */
export function ownDateTest(table: Table, side: Side, shape: MatcherOutline): (row: number) => boolean {
  if (shape[side].cumulative) return () => false;
  const hasId = hasIdTest(table, side, shape);
  const dates = shape.key.map((field) => keyCells(table, side, field)).filter(({ kind }) => kind === 'date');
  return (row) => !hasId(row) && dates.every((column) => isBlank(column, row));
}

/** Rows that were read by one version of a model, as another would hold them. A field that is new is blank. */
export function conformed(table: Table, from: SourceOutline, to: SourceOutline): Table {
  const columns = to.fields.map(({ name, type, mapping = {}, formerly }): [string, Column] => {
    const earlier =
      from.fields.find((field) => field.name === name) ??
      from.fields.find((field) => formerly?.includes(field.name) || field.formerly?.includes(name));
    const isText = [type, earlier?.type].every((one) => one === 'text' || one === 'code');
    if (!earlier || (earlier.type !== type && !isText)) return [name, blankColumn(type, table.rowCount)];
    const [column, added] = [columnOf(table, earlier.name), codeMapping(mapping)];
    for (const known of codeMapping(earlier.mapping ?? {}).keys()) added.delete(known);
    if (column.kind !== 'text' || (added.size === 0 && earlier.type === type)) return [name, column];
    const spelled = (text: string): string => (type === 'code' ? canonicalCode(text) : text);
    return [name, mapEntries(column, (text) => added.get(canonicalCode(text)) ?? spelled(text))];
  });
  return { ...table, columns: new Map(columns) };
}
