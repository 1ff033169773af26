import type { FieldType } from '../../base/tables/column.ts';
import type { Field } from '../../read/fields/field.ts';
import { asText, planFormula, type Vocabulary } from '../formulas/check.ts';
import { VALUE_TYPES, type Expression, type ValueType } from '../formulas/expression.ts';
import type { Place } from '../../base/place.ts';
import { quoted } from '../../base/problem.ts';
import { THIS_DAY, THIS_HOUR, THIS_NODE, type Calculation, type InputPlan, type Part } from './plan-types.ts';
import { checkNetting } from './netting.ts';
import { FILLS, type CalculationJson, type InputJson } from './schema.ts';

interface Source {
  name: string;
  fields: ReadonlyMap<string, Field>;
}

export interface Surroundings {
  master: Source;
  sources: ReadonlyMap<string, Source>;
  tables: Vocabulary['tables'];
}

const TIME_FIELDS = {
  day: ['date'],
  lastDay: ['date'],
  hour: ['hour'],
  interval: ['decimal'],
  piece: ['code', 'text'],
  block: ['code', 'text'],
  calendar: ['code', 'text'],
} satisfies Partial<Record<keyof InputJson, FieldType[]>>;

function checkField({ fields }: Source, name: string, types: readonly FieldType[], place: Place): void {
  const { type } = place.find('field', name, fields);
  if (!types.includes(type))
    place.refuse(`this needs a field of type ${types.join(' or ')}, and ${quoted(name)} is of type ${type}.`);
}

const namesOf = ({ fields }: Source): [string, ValueType][] =>
  [...fields].map(([name, { type }]) => [name, VALUE_TYPES[type]]);

function planInput(name: string, json: CalculationJson, around: Surroundings, place: Place): InputPlan {
  const { keys = [], follows, skip, checks = [], ...times } = json.inputs[name];
  const source = place.find('source', name, around.sources);
  if (source === around.master) place.refuse('the master is calculated, so it cannot be an input.');
  for (const [key, types] of Object.entries(TIME_FIELDS)) {
    const field = times[key as keyof typeof TIME_FIELDS];
    if (field !== undefined) checkField(source, field, types, place.at(key));
  }
  if (times.hour && (times.lastDay || times.block))
    place.at('hour').refuse('a row of one hour has no "lastDay" or "block".');
  if (!times.hour && (times.interval || times.piece || follows))
    place.refuse('"interval", "piece" and "follows" need an "hour".');
  if (times.calendar && !times.block) place.at('calendar').refuse('this needs a "block".');
  for (const key of keys) place.at('keys').find('field', key, source.fields);
  const test = (formula: string, of: Source, at: Place): Expression =>
    planFormula(formula, { names: new Map(namesOf(of)), tables: around.tables }, at, ['logical']);

  const planFollows = ({ input, where }: NonNullable<InputJson['follows']>, at: Place): InputPlan['follows'] => {
    if (!at.at('input').find('input', input, new Map(Object.entries(json.inputs))).hour || input === name)
      at.at('input').refuse('this needs another input that has an "hour".');
    const leader = at.at('input').find('source', input, around.sources);
    for (const key of keys) checkField(leader, key, [place.find('field', key, source.fields).type], at.at('input'));
    return { input, where: where ? test(where, leader, at.at('where')) : undefined };
  };
  return {
    ...times,
    name,
    fields: source.fields,
    keys,
    follows: follows && planFollows(follows, place.at('follows')),
    skip: skip ? test(skip, source, place.at('skip')) : undefined,
    checks: checks.map(({ holds, otherwise }, index) => ({
      holds: test(holds, source, place.at('checks', index, 'holds')),
      otherwise,
    })),
  };
}

/** The expression with the part's own node in place of `this_node`, so that each node's prices are found once. */
function withNode(expression: Expression, node: Expression): Expression {
  if (expression.kind === 'name') return expression.name === THIS_NODE ? node : expression;
  if (expression.kind === 'constant') return expression;
  return { ...expression, args: expression.args.map((argument) => withNode(argument, node)) };
}

function checkMaster({ keys, fills, output }: CalculationJson, { master }: Surroundings, place: Place): void {
  for (const key of keys) checkField(master, key, ['code', 'text'], place.at('keys'));
  for (const [field, fill] of Object.entries(fills)) checkField(master, field, [FILLS[fill]], place.at('fills', field));
  for (const column of output?.columns ?? []) place.at('output', 'columns').find('field', column, master.fields);
  if (!Object.values(fills).includes('amount')) place.at('fills').refuse('one field must take the "amount".');
}

export function planCalculation(json: CalculationJson, around: Surroundings, place: Place): Calculation {
  const { iso, intervalsPerHour = 12, round = 'hour', everyHour = false, keys, netting } = json;
  const { tables } = around;
  checkMaster(json, around, place);
  place.at('charges').refuseRepeats('charges', json.charges);
  const inputs = new Map(
    Object.keys(json.inputs).map((name) => [name, planInput(name, json, around, place.at('inputs', name))]),
  );
  if (netting) checkNetting(netting, keys, inputs, place.at('netting'));
  const written = new Map(Object.entries(json.determinants));
  const charges = json.charges.map(({ name, determinant, keys: own = {} }, index) => {
    place.at('charges', index, 'determinant').find('determinant', determinant, written);
    for (const key of Object.keys(own))
      if (!keys.includes(key)) place.at('charges', index, 'keys').unknown('key', key, keys);
    return { name, determinant };
  });

  const determinants = new Map<string, Part[]>();
  for (const [determinant, parts] of written) {
    // Only earlier determinants can be named, so there is no circle.
    const earlier = [...determinants.keys()].map((name): [string, ValueType] => [name, 'number']);
    const planPart = (part: (typeof parts)[number], at: Place): Part => {
      const input = at.at('input').find('input', part.input, inputs);
      const ofRow = { names: new Map(namesOf(input)), tables };
      const node = part.node ? asText(planFormula(part.node, ofRow, at.at('node'))) : undefined;
      const names = new Map<string, ValueType>([...earlier, [THIS_DAY, 'date'], [THIS_HOUR, 'number'], ...ofRow.names]);
      if (node) names.set(THIS_NODE, 'text');
      const number = (formula: string, where: Place): Expression => {
        const expression = planFormula(formula, { names, tables, hasTime: true }, where, ['number']);
        return node ? withNode(expression, node) : expression;
      };
      const pricings = json.charges.flatMap(({ determinant: of, keys: own = {}, price }, index) => {
        if (of !== determinant) return [];
        const where = place.at('charges', index);
        const keyOf = (key: string): Expression =>
          asText(planFormula(Object.hasOwn(own, key) ? own[key] : `[${key}]`, ofRow, where.at('keys', key)));
        return [{ charge: charges[index], keys: keys.map(keyOf), price: number(price, where.at('price')) }];
      });
      const where = part.where ? planFormula(part.where, ofRow, at.at('where'), ['logical']) : undefined;
      const quantity = number(part.quantity, at.at('quantity'));
      return { determinant, input, where, node, quantity, byInterval: part.byInterval ?? false, pricings };
    };
    determinants.set(
      determinant,
      parts.map((part, index) => planPart(part, place.at('determinants', determinant, index))),
    );
  }
  const fills = new Map(Object.entries(json.fills));
  const output = { columns: json.output?.columns ?? [...around.master.fields.keys()], by: json.output?.by ?? round };
  return { iso, intervalsPerHour, round, everyHour, output, keys, fills, inputs, determinants, charges, netting };
}
