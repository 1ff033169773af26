import { closest } from 'fastest-levenshtein';
import type { Place } from '../../base/place.ts';
import { quoted } from '../../base/problem.ts';
import { readDate } from '../../base/values/date-text.ts';
import { isoDate, dayOfIso } from '../../base/values/days.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { checkConstants } from './check-constants.ts';
import {
  COMPARISONS,
  FUNCTIONS,
  LOOKUP_USAGE,
  type Expression,
  type Operation,
  type Signature,
  type ValueType,
} from './expression.ts';
import type { LookupTable } from './lookup-tables.ts';
import { FormulaFault, parseFormula, type Syntax } from './syntax.ts';

/** What a formula may name. */
export interface Vocabulary {
  names: ReadonlyMap<string, ValueType>;
  tables: ReadonlyMap<string, LookupTable>;
  /** It is worked out for an hour or an interval. */
  hasTime?: boolean;
}

type Call = Extract<Syntax, { kind: 'call' }>;

const WORDS: Record<ValueType, string> = {
  number: 'a number',
  text: 'text',
  date: 'a date',
  contract: 'a contract',
  logical: 'true or false',
  blank: 'a blank',
};

const call = (name: Operation, type: ValueType, ...args: Expression[]): Expression => ({
  kind: 'call',
  name,
  type,
  args,
});

export const asText = (value: Expression): Expression =>
  value.type === 'text' || value.type === 'blank' ? value : call('spell', 'text', value);

function unknown(what: string, { at, name }: { at: number; name: string }, known: Iterable<string>): never {
  const choices = [...known];
  const remedy = choices.length === 0 ? 'Add it to the model.' : `Did you mean ${quoted(closest(name, choices))}?`;
  throw new FormulaFault(at, `there is no ${what} ${quoted(name)}`, remedy);
}

/** Excel has no way to write a date, so text such as "2026-11-01" stands for one where a date is needed. */
function fitted(value: Expression, type: ValueType, at: number): Expression {
  if (value.type === type || value.type === 'blank') return value;
  const isDate = value.kind === 'constant' && /^\d{4}-\d\d-\d\d$/.test(value.text) && readDate(value.text);
  if (type === 'date' && isDate && isoDate(dayOfIso(value.text)) === value.text) return { ...value, type };
  const remedy = value.type === 'text' && type === 'number' ? 'VALUE(text) reads text as a number.' : undefined;
  throw new FormulaFault(at, `${WORDS[type]} is needed here, and this is ${WORDS[value.type]}`, remedy);
}

const sharedType = (values: readonly Expression[]): ValueType =>
  (values.find(({ type }) => type === 'date') ?? values.find(({ type }) => type !== 'blank'))?.type ?? 'blank';

function checkOperator({ name, args: written }: Call, args: Expression[]): Expression {
  const as = (index: number, type: ValueType): Expression => fitted(args[index], type, written[index].at);
  if (args.length === 1) return name === '-' ? call('negate', 'number', as(0, 'number')) : as(0, 'number');
  if (name === '&') return call('&', 'text', ...args.map(asText));
  const comparison = COMPARISONS.find((sign) => sign === name);
  if (comparison) {
    // As in Excel, comparing with "" asks whether a value is blank.
    const other = args.find(({ type }) => type !== 'blank') ?? args[0];
    const asksBlank = args.some(({ kind, type }) => kind === 'constant' && type === 'blank');
    if (asksBlank && name === '=') return call('ISBLANK', 'logical', other);
    if (asksBlank && name === '<>') return call('NOT', 'logical', call('ISBLANK', 'logical', other));
    return call(comparison, 'logical', as(0, sharedType(args)), as(1, sharedType(args)));
  }
  const [left, right] = args.map(({ type }) => type);
  if (name === '+' && left === 'date') return call('addDays', 'date', args[0], as(1, 'number'));
  if (name === '+' && right === 'date') return call('addDays', 'date', args[1], as(0, 'number'));
  if (name === '-' && left === 'date' && right === 'number')
    return call('addDays', 'date', args[0], call('negate', 'number', args[1]));
  if (name === '-' && sharedType(args) === 'date') return call('daysBetween', 'number', as(0, 'date'), as(1, 'date'));
  return call(name as Operation, 'number', as(0, 'number'), as(1, 'number'));
}

function checkFunction(syntax: Call, args: Expression[], { hasTime }: Vocabulary): Expression {
  const name = syntax.name as keyof typeof FUNCTIONS;
  const { takes, gives, usage, needsTime }: Signature = FUNCTIONS[name];
  if (needsTime && !hasTime)
    throw new FormulaFault(syntax.at, `${name} is for the hours of a calculation`, `Use ${FUNCTIONS.PRICE.usage}.`);
  const least = takes.filter((type) => !type.endsWith('?')).length;
  if (args.length < least || (args.length > takes.length && !takes[takes.length - 1].endsWith('...')))
    throw new FormulaFault(
      syntax.at,
      `${name} has too ${args.length < least ? 'few' : 'many'} arguments`,
      `Write ${usage}.`,
    );
  const wanted = args.map(
    (_, index) => takes[Math.min(index, takes.length - 1)].replace(/\W+/, '') as ValueType | 'same',
  );
  const same = sharedType(args.filter((_, index) => wanted[index] === 'same'));
  if ((name === 'MIN' || name === 'MAX') && same !== 'date') wanted.fill('number');
  const checked = args.map((value, index) =>
    fitted(value, wanted[index] === 'same' ? same : wanted[index], syntax.args[index].at),
  );
  checkConstants(name, checked, syntax.args);
  return call(name, gives === 'same' ? same : gives, ...checked);
}

function checkLookup({ at, args: [first, ...rest] }: Call, vocabulary: Vocabulary): Expression {
  if (first?.kind !== 'name') throw new FormulaFault(at, "LOOKUP starts with a table's name", `Write ${LOOKUP_USAGE}.`);
  const { keys, isDated } = vocabulary.tables.get(first.name) ?? unknown('table', first, vocabulary.tables.keys());
  if (rest.length !== keys.length + 1 && (isDated || rest.length !== keys.length)) {
    const wanted = [first.name, ...keys, ...(isDated ? ['date'] : [])];
    throw new FormulaFault(at, `this table needs other arguments`, `Write LOOKUP(${wanted.join(', ')}).`);
  }
  const args = rest.map((syntax, index) =>
    index < keys.length ? asText(check(syntax, vocabulary)) : fitted(check(syntax, vocabulary), 'date', syntax.at),
  );
  return { kind: 'lookup', type: 'number', table: first.name, args };
}

function check(syntax: Syntax, vocabulary: Vocabulary): Expression {
  if (syntax.kind === 'text')
    return { kind: 'constant', type: syntax.text === '' ? 'blank' : 'text', text: syntax.text };
  if (syntax.kind === 'name') {
    const type = vocabulary.names.get(syntax.name);
    if (type) return { ...syntax, type };
    if (/^(true|false)$/i.test(syntax.name))
      return { kind: 'constant', type: 'logical', text: syntax.name.toUpperCase() };
    return unknown('field', syntax, vocabulary.names.keys());
  }
  if (syntax.kind !== 'call') {
    const text = readNumber(syntax.text)['.'];
    if (text === undefined) throw new FormulaFault(syntax.at, 'this number has too many digits');
    return { kind: 'constant', type: 'number', text };
  }
  if (syntax.name === 'LOOKUP') return checkLookup(syntax, vocabulary);
  const isFunction = Object.hasOwn(FUNCTIONS, syntax.name);
  if (!isFunction && !/^([-+*/&=<>]|<>|[<>]=)$/.test(syntax.name))
    unknown('function', syntax, [...Object.keys(FUNCTIONS), 'LOOKUP']);
  const args = syntax.args.map((argument) => check(argument, vocabulary));
  return isFunction ? checkFunction(syntax, args, vocabulary) : checkOperator(syntax, args);
}

/** Parses a formula and checks its names and types. `gives` lists the types that its result may have. */
export function planFormula(
  formula: string,
  vocabulary: Vocabulary,
  place: Place,
  gives?: readonly ValueType[],
): Expression {
  try {
    const expression = check(parseFormula(formula), vocabulary);
    return !gives || gives.includes(expression.type) ? expression : fitted(expression, gives[0], 0);
  } catch (error) {
    if (!(error instanceof FormulaFault)) throw error;
    return place.refuse(`at character ${error.at + 1}, ${error.message}.`, error.remedy ?? 'Correct the formula.');
  }
}
