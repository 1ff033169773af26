import type { BlockFinder } from '../calendars/blocks.ts';
import { LIMITS } from '../../base/limits.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { Fraction } from '../../base/values/fraction.ts';
import { extractor, hoursOf, isInBlock, lookUp, pricesOf } from './data-functions.ts';
import { needingAll, oncePerCode, type Cursor, type Evaluator } from './evaluator.ts';
import { partsOf, type Expression } from './expression.ts';
import type { LookupTable } from './lookup-tables.ts';
import { counting, PLAIN_OPERATIONS, spell, textValue } from './operations.ts';
import type { NodePrices, Prices } from './prices.ts';
import { Lack, type Known, type Value } from './value.ts';

/** All that formulas read besides their row. */
export interface Environment {
  tables: ReadonlyMap<string, LookupTable>;
  blocks: BlockFinder;
  prices: Prices;
}

export interface Reader {
  read: Evaluator;
  /** For a text column, each row's entry. */
  codes?: Int32Array;
  /** Set for a text column that has nothing in it. */
  isAllBlank?: boolean;
}

export interface Scope extends Environment {
  cursor: Cursor;
  reader(name: string): Reader;
}

type Call = Extract<Expression, { kind: 'call' }>;

const MOST_HOURS = 25;

function constantOf({ type, text }: Extract<Expression, { kind: 'constant' }>): Value {
  if (type === 'number') return Fraction.ofText(text);
  return type === 'date' ? dayOfIso(text) : type === 'logical' ? text === 'TRUE' : text || null;
}

/** Remembers the results of work that depends on nothing but one text column. */
function remembered<T>(work: () => T, inputs: readonly Expression[], scope: Scope): () => T {
  const parts = inputs.flatMap((input) => partsOf(input));
  if (parts.some((part) => part.kind === 'call' && (part.name === 'LMP' || part.name === 'HOURPRICE'))) return work;
  const readers = parts.flatMap((part) => (part.kind === 'name' ? [scope.reader(part.name)] : []));
  const columns = new Set(readers.filter(({ isAllBlank }) => !isAllBlank).map(({ codes }) => codes));
  return columns.size > 1 || columns.has(undefined) ? work : oncePerCode(work, scope.cursor, [...columns][0]);
}

/** AND and OR. A test that settles the answer makes a blank beside it needless, and the later tests too. */
const settledBy =
  (answer: boolean, tests: readonly Evaluator[]): Evaluator =>
  () => {
    let result: Value = !answer;
    for (const test of tests) {
      const value = test();
      if (value === answer || value instanceof Lack) return value;
      if (value === null) result = null;
    }
    return result;
  };

/** Where no text is a sensible argument, a blank is that. */
const orEmpty =
  (text: Evaluator = () => null): Evaluator =>
  () =>
    text() ?? '';

function substitute(text: string, old: string, replacement: string): Value {
  const pieces = old === '' ? [text] : text.split(old);
  const isTooLong = (pieces.length - 1) * replacement.length > LIMITS.cellBytes;
  return isTooLong ? new Lack('the text is longer than a cell may be') : textValue(pieces.join(replacement));
}

/** The prices that a node, a market and a component name. */
export function compileSeries(
  written: readonly Expression[],
  scope: Scope,
  args = written.map((name) => compile(name, scope)),
): () => NodePrices | Lack | null {
  const find = needingAll((...names: [string, string, string]) => pricesOf(scope.prices, ...names), args);
  return remembered(find, written, scope);
}

function compilePrice({ name, args: written }: Call, args: Evaluator[], scope: Scope): Evaluator {
  const { cursor } = scope;
  const series = compileSeries(written.slice(0, 3), scope, args.slice(0, 3));
  const priced = (price: (of: NodePrices, day: number, hour: Fraction) => Value): Evaluator =>
    needingAll(price, [series, ...args.slice(3)]);
  if (name === 'LMP') {
    // The busiest call of a calculation, which is faster for sharing no code with other operations.
    return () => {
      const of = series();
      return of === null || of instanceof Lack ? of : of.over(cursor.start, cursor.seconds);
    };
  }
  if (name === 'HOURPRICE') return priced((of) => of.ofHourAt(cursor.start));
  return priced((of, day, hour) => counting(hour, 1, MOST_HOURS, (whole) => of.ofHour(day, whole)));
}

function compileCall(call: Call, args: Evaluator[], scope: Scope): Evaluator {
  const [first, second, third] = args;
  switch (call.name) {
    case 'IF':
      return () => {
        const test = first();
        return test === true ? second() : test === false ? third() : test;
      };
    case 'AND':
    case 'OR':
      return settledBy(call.name === 'OR', args);
    case 'ISBLANK':
      return () => {
        const value = first();
        return value instanceof Lack ? value : value === null;
      };
    case 'COALESCE':
      return args.reduceRight((rest, value) => () => value() ?? rest());
    case '&':
      return needingAll(
        (a: string, b: string) => textValue(a + b),
        args.map((text) => orEmpty(text)),
      );
    case 'spell':
      return needingAll((value: Known) => spell(value, call.args[0].type), args);
    case 'SUBSTITUTE':
      return needingAll(substitute, [first, orEmpty(second), orEmpty(third)]);
    case 'EXTRACT':
      return needingAll(extractor(), args);
    case 'HOURS':
      return needingAll(hoursOf.bind(null, scope.blocks), [first, second, third, orEmpty(args[3])]);
    case 'INBLOCK':
      return needingAll(
        (block: string, day: number, hour: Fraction, calendar: string) =>
          isInBlock(scope.blocks(block, calendar), day, hour),
        [first, second, third, orEmpty(args[3])],
      );
    case 'PRICE':
    case 'HOURPRICE':
    case 'LMP':
      return compilePrice(call, args, scope);
    default: {
      const operation = PLAIN_OPERATIONS[call.name];
      if (!operation) throw new Error(`There is no operation ${call.name}.`);
      return needingAll(operation, args);
    }
  }
}

/** A function that gives the formula's value where the scope's cursor stands. Nothing is ever run as code. */
export function compile(expression: Expression, scope: Scope): Evaluator {
  if (expression.kind === 'name') return scope.reader(expression.name).read;
  if (expression.kind === 'constant') {
    const value = constantOf(expression);
    return () => value;
  }
  const args = expression.args.map((argument) => compile(argument, scope));
  if (expression.kind === 'call') return remembered(compileCall(expression, args, scope), [expression], scope);
  const table = scope.tables.get(expression.table);
  if (!table) throw new Error(`There is no table ${expression.table}.`);
  return remembered(needingAll(lookUp(expression.table, table), args), [expression], scope);
}
