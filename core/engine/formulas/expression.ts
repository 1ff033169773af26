import type { FieldType } from '../../base/tables/column.ts';

/** `blank` is the type of `""`, which fits wherever any value does. An hour is a number. */
export type ValueType = 'number' | 'text' | 'date' | 'contract' | 'logical' | 'blank';

export const VALUE_TYPES: Record<FieldType, ValueType> = {
  text: 'text',
  code: 'text',
  decimal: 'number',
  hour: 'number',
  timestamp: 'number',
  date: 'date',
  contract: 'contract',
};

/** A checked formula. It is plain data, and the engine and its twin each work it out in their own way. */
export type Expression = { type: ValueType } & (
  | { kind: 'constant'; text: string }
  | { kind: 'name'; name: string; at: number; end: number }
  | { kind: 'lookup'; table: string; args: Expression[] }
  | { kind: 'call'; name: Operation; args: Expression[] }
);

export interface Signature {
  /** One ending in `?` may be left out, and one ending in `...` repeated. */
  takes: readonly `${ValueType | 'same'}${'' | '?' | '...'}`[];
  gives: ValueType | 'same';
  /** As the editor shows it. */
  usage: string;
  /** It reads the hour being calculated, so it has no meaning in a field. */
  needsTime?: true;
}

const signature = (usage: string, gives: Signature['gives'], ...takes: Signature['takes']): Signature => ({
  usage,
  gives,
  takes,
});

/** Arguments marked `same` share one type. */
export const FUNCTIONS = {
  IF: signature('IF(test, then, else)', 'same', 'logical', 'same', 'same'),
  AND: signature('AND(test, test, …)', 'logical', 'logical...'),
  OR: signature('OR(test, test, …)', 'logical', 'logical...'),
  NOT: signature('NOT(test)', 'logical', 'logical'),
  ISBLANK: signature('ISBLANK(value)', 'logical', 'same'),
  COALESCE: signature('COALESCE(value, value, …)', 'same', 'same...'),
  ABS: signature('ABS(number)', 'number', 'number'),
  MIN: signature('MIN(value, value, …)', 'same', 'same...'),
  MAX: signature('MAX(value, value, …)', 'same', 'same...'),
  ROUND: signature('ROUND(number, places)', 'number', 'number', 'number'),
  LEFT: signature('LEFT(text, count)', 'text', 'text', 'number?'),
  RIGHT: signature('RIGHT(text, count)', 'text', 'text', 'number?'),
  MID: signature('MID(text, start, count)', 'text', 'text', 'number', 'number'),
  SUBSTITUTE: signature('SUBSTITUTE(text, old, new)', 'text', 'text', 'text', 'text'),
  EXTRACT: signature('EXTRACT(text, pattern)', 'text', 'text', 'text'),
  VALUE: signature('VALUE(text)', 'number', 'text'),
  MONTH: signature('MONTH(date)', 'contract', 'date'),
  START: signature('START(contract)', 'date', 'contract'),
  END: signature('END(contract)', 'date', 'contract'),
  HOURS: signature('HOURS(block, start, end, calendar)', 'number', 'text', 'date', 'date', 'text?'),
  INBLOCK: signature('INBLOCK(block, date, hour, calendar)', 'logical', 'text', 'date', 'number', 'text?'),
  PRICE: signature('PRICE(node, market, component, date, hour)', 'number', 'text', 'text', 'text', 'date', 'number'),
  HOURPRICE: { ...signature('HOURPRICE(node, market, component)', 'number', 'text', 'text', 'text'), needsTime: true },
  LMP: { ...signature('LMP(node, market, component)', 'number', 'text', 'text', 'text'), needsTime: true },
} as const satisfies Record<string, Signature>;

export const LOOKUP_USAGE = 'LOOKUP(table, key, …, date)';

export const COMPARISONS = ['=', '<>', '<', '<=', '>', '>='] as const;

/** Operators that work on several types have a name for each. `spell` gives any value as text. */
export type Operation =
  | keyof typeof FUNCTIONS
  | (typeof COMPARISONS)[number]
  | 'negate'
  | '+'
  | '-'
  | '*'
  | '/'
  | '&'
  | 'addDays'
  | 'daysBetween'
  | 'spell';

/** Every part of an expression, itself first. */
export function partsOf(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  if ('args' in expression) for (const argument of expression.args) partsOf(argument, found);
  return found;
}

export const namesIn = (expression: Expression): string[] => [
  ...new Set(partsOf(expression).flatMap((part) => (part.kind === 'name' ? [part.name] : []))),
];
