import { LIMITS } from '../../base/limits.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import { canonicalCode } from '../../base/values/text.ts';
import type { Calendars } from '../calendars/calendars.ts';
import type { Expression, Operation, ValueType } from '../formulas/expression.ts';
import { lookupKey, type LookupTable } from '../formulas/lookup-tables.ts';
import { COMPONENTS, MARKETS, type Prices } from '../formulas/prices.ts';
import { DEFAULT_PLACES, Lack } from '../formulas/value.ts';
import { datesFrom, daysFrom, plainBlock } from './calendar.ts';
import { asCell, isLess, SIMPLE, whole, type PlainKnown, type PlainValue } from './functions.ts';
import { ratio, ratioOf, ratioText, type Ratio } from './ratio.ts';

/** All that the twin reads while it works a formula out. */
export interface PlainScope {
  tables: ReadonlyMap<string, LookupTable>;
  calendars: Calendars;
  prices: Prices;
  valueOf(name: string, type: ValueType): PlainValue;
  /** In a calculation: the instant at which the hour or interval starts, and its length. */
  time?: { start: number; seconds: number };
}

/** A canonical cell as a value. */
export const valueOfCell = (text: string, type: ValueType): PlainValue =>
  text === '' ? null : type === 'number' ? ratioOf(text) : type === 'logical' ? text === 'TRUE' : text;

export const spelled = (value: PlainKnown): string =>
  typeof value === 'object' ? ratioText(value, DEFAULT_PLACES) : value === true ? 'TRUE' : value || 'FALSE';

const dayNumberOf = (date: string): number => daysFrom('1970-01-01', date);

/** The arguments for which a blank is no text. */
const MAY_BE_EMPTY: Partial<Record<Operation, number[]>> = {
  '&': [0, 1],
  SUBSTITUTE: [1, 2],
  HOURS: [3],
  INBLOCK: [3],
};

function lookUp({ keys, rows }: LookupTable, args: string[]): PlainValue {
  const day = args.length > keys.length ? dayNumberOf(args[keys.length]) : 0;
  const row = rows.get(lookupKey(args.slice(0, keys.length)))?.findLast(({ from }) => from <= day);
  return row && day <= row.to ? ratioOf(row.value) : new Lack('the table has no such value');
}

/** A stored price is an input, so it is taken over as it is. One too long for doubles is a plain decimal. */
function taken(price: Fraction | Lack): PlainValue {
  if (price instanceof Lack) return price;
  return Number.isNaN(price.top)
    ? ratioOf(price.text(2 * LIMITS.digits))
    : ratio(BigInt(price.top), BigInt(price.bottom));
}

function priceOf(name: Operation, args: PlainKnown[], { prices, time }: PlainScope): PlainValue {
  const [node, marketName, componentName, date] = args as string[];
  const market = MARKETS.find((one) => one === marketName.toLowerCase());
  const component = COMPONENTS.find((one) => one === componentName.toLowerCase());
  if (!market || !component) return new Lack('there is no such market or component');
  const series = prices({ node: canonicalCode(node), market, component });
  if (name === 'PRICE') return whole(args[4] as Ratio, 1, 25, (hour) => taken(series.ofHour(dayNumberOf(date), hour)));
  if (!time) throw new Error(`${name} needs a time.`);
  return taken(name === 'LMP' ? series.over(time.start, time.seconds) : series.ofHourAt(time.start));
}

function ofBlock(name: Operation, args: PlainKnown[], { calendars }: PlainScope): PlainValue {
  const [blockName, first, last, calendar = ''] = args as string[];
  const block = plainBlock(calendars, blockName, calendar);
  if (block instanceof Lack) return block;
  if (name === 'INBLOCK') return whole(args[2] as Ratio, 1, block(first).length, (hour) => block(first)[hour - 1].isIn);
  if (last < first || daysFrom(first, last) > LIMITS.spanYears * 366) return new Lack('these days are no period');
  return ratio(BigInt(datesFrom(first, last).flatMap((date) => block(date).filter(({ isIn }) => isIn)).length));
}

function applied(name: Operation, args: PlainKnown[], type: ValueType, scope: PlainScope): PlainValue {
  const [a, b] = args;
  const less = (one: PlainKnown, other: PlainKnown): boolean => isLess(one, other, type);
  if (name === '=' || name === '<>') return (less(a, b) || less(b, a)) === (name === '<>');
  if (name === '<' || name === '>=') return less(a, b) === (name === '<');
  if (name === '>' || name === '<=') return less(b, a) === (name === '>');
  if (name === 'MIN') return args.reduce((best, one) => (less(one, best) ? one : best));
  if (name === 'MAX') return args.reduce((best, one) => (less(best, one) ? one : best));
  if (name === '&') return asCell((args as string[]).join(''));
  if (name === 'spell') return spelled(a);
  if (name === 'HOURS' || name === 'INBLOCK') return ofBlock(name, args, scope);
  if (name === 'PRICE' || name === 'HOURPRICE' || name === 'LMP') return priceOf(name, args, scope);
  return (SIMPLE[name] as (...values: PlainKnown[]) => PlainValue)(...args);
}

/** The functions that may leave some arguments alone; undefined for any other. */
function chosen(name: Operation, args: readonly Expression[], scope: PlainScope): PlainValue | undefined {
  if (name === 'IF') {
    const test = evaluate(args[0], scope);
    return typeof test === 'boolean' ? evaluate(args[test ? 1 : 2], scope) : test;
  }
  if (name === 'ISBLANK') {
    const value = evaluate(args[0], scope);
    return value instanceof Lack ? value : value === null;
  }
  if (name !== 'AND' && name !== 'OR' && name !== 'COALESCE') return undefined;
  let sawBlank = false;
  for (const argument of args) {
    const value = evaluate(argument, scope);
    if (value === null) sawBlank = true;
    else if (name === 'COALESCE' || value !== (name === 'AND')) return value;
  }
  return sawBlank ? null : name === 'AND';
}

/** Works a formula out by walking it, with nothing of the compiler's. A lack's wording is its own. */
export function evaluate(expression: Expression, scope: PlainScope): PlainValue {
  if (expression.kind === 'constant') return valueOfCell(expression.text, expression.type);
  if (expression.kind === 'name') return scope.valueOf(expression.name, expression.type);
  const choice = expression.kind === 'call' ? chosen(expression.name, expression.args, scope) : undefined;
  if (choice !== undefined) return choice;
  const mayBeEmpty = expression.kind === 'call' ? MAY_BE_EMPTY[expression.name] : undefined;
  const args = expression.args.map((one, index) => evaluate(one, scope) ?? (mayBeEmpty?.includes(index) ? '' : null));
  const lack = args.find((value) => value instanceof Lack);
  if (lack || args.includes(null)) return lack ?? null;
  if (expression.kind === 'call') return applied(expression.name, args as PlainKnown[], expression.args[0].type, scope);
  const table = scope.tables.get(expression.table);
  return table ? lookUp(table, args as string[]) : new Lack('there is no such table');
}
