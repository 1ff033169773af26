import { quoted, refuse } from '../../base/problem.ts';
import {
  BLANK,
  cellText,
  integerText,
  isBlank,
  type Column,
  type IntegerColumn,
  type NumberColumn,
} from '../../base/tables/column.ts';
import { entriesWhere } from '../../base/tables/entries.ts';
import { readShownContract } from '../../base/values/contract-text.ts';
import { readDate } from '../../base/values/date-text.ts';
import { readHour } from '../../base/values/hour-text.ts';
import { readNumber } from '../../base/values/number-text.ts';
import { placesOf, unitsOf } from '../../base/values/units.ts';
import type { View } from './view.ts';

type Filter = View['filters'][number];

/** Tests a row of a column. Row -1 is a blank. */
export type RowTest = (row: number) => boolean;

/** Tests a cell from how it compares with each of the filter's values: below, at or above zero. */
function byComparison({ test, values }: Filter, compare: (row: number, value: number) => number): RowTest {
  const isAny: RowTest = (row) => {
    for (let value = 0; value < values.length; value++) if (compare(row, value) === 0) return true;
    return false;
  };
  if (test === 'is') return isAny;
  if (test === 'isNot') return (row) => !isAny(row);
  if (values.length < (test === 'between' ? 2 : 1)) return () => true;
  if (test === 'above') return (row) => compare(row, 0) > 0;
  if (test === 'atLeast') return (row) => compare(row, 0) >= 0;
  if (test === 'below') return (row) => compare(row, 0) < 0;
  if (test === 'atMost') return (row) => compare(row, 0) <= 0;
  return (row) => compare(row, 0) >= 0 && compare(row, 1) <= 0;
}

const NOT_ASCII = /[\u0080-\uffff]/;

/** Text as a search sees it: without case or accents. */
export const folded = (text: string): string =>
  (NOT_ASCII.test(text) ? text.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : text).toLowerCase();

/** A selection may name thousands of values, so `is` and `isNot` look a cell up instead of comparing it with each. */
function byMembership<T>({ test }: Filter, values: readonly T[]): ((cell: T) => boolean) | undefined {
  const listed = new Set(values);
  return test === 'is' || test === 'isNot' ? (cell) => listed.has(cell) === (test === 'is') : undefined;
}

function textTest(filter: Filter): (text: string) => boolean {
  const values = filter.values.map((value) => value.trim().toLowerCase());
  const first = folded(values[0] ?? '');
  if (filter.test === 'contains') return (text) => folded(text).includes(first);
  if (filter.test === 'notContains') return (text) => !folded(text).includes(first);
  if (filter.test === 'startsWith') return (text) => folded(text).startsWith(first);
  const isListed = byMembership(filter, values);
  if (isListed) return (text) => isListed(text.toLowerCase());
  let current = '';
  const test = byComparison(filter, (_, value) => (current < values[value] ? -1 : current > values[value] ? 1 : 0));
  return (text) => {
    current = text.toLowerCase();
    return test(0);
  };
}

/** Tests each row's text, working out each distinct text once where the column allows. */
function byText(column: Column, test: (text: string) => boolean): RowTest {
  if (column.kind === 'decimal') return (row) => test(cellText(column, row));
  if (column.kind === 'text' || column.kind === 'wide') {
    const texts = column.kind === 'text' ? column : column.text;
    const passes = entriesWhere(texts, test);
    return (row) => passes[texts.codes[row]] === 1;
  }
  const known = new Map<number, boolean>();
  return (row) => {
    const value = column.values[row];
    let passes = known.get(value);
    if (passes === undefined) known.set(value, (passes = test(value === BLANK ? '' : integerText(column.kind, value))));
    return passes;
  };
}

function unreadable(text: string, what: string): never {
  refuse({ code: 'view.filter', cause: `${quoted(text)} is not ${what}.`, remedy: 'Correct the filter.' });
}

function numberTest(column: NumberColumn, filter: Filter): RowTest {
  const values = filter.values.map((text) => readNumber(text)['.'] ?? unreadable(text, 'a number'));
  const scale = Math.max(column.scale, ...values.map(placesOf));
  const bounds = values.map((value) => unitsOf(value, scale));
  if (column.kind === 'wide') {
    return byComparison(filter, (row, value) => {
      const units = unitsOf(cellText(column, row), scale);
      return Number((filter.absolute && units < 0n ? -units : units) - bounds[value]);
    });
  }
  // A bound that falls between two of the column's units stands halfway between them, which orders it exactly.
  const step = 10n ** BigInt(scale - column.scale);
  const marks = bounds.map((bound) => Number(bound / step) + Math.sign(Number(bound % step)) / 2);
  const { units } = column;
  const cell = (row: number): number => (filter.absolute ? Math.abs(units[row]) : units[row]);
  const isListed = byMembership(filter, marks);
  return isListed ? (row) => isListed(cell(row)) : byComparison(filter, (row, value) => cell(row) - marks[value]);
}

function integerTest({ kind, values }: IntegerColumn, filter: Filter): RowTest {
  const read = (text: string): number | undefined =>
    kind === 'date' ? readDate(text)?.mdy : kind === 'hour' ? readHour(text)?.hour : readShownContract(text);
  const marks = filter.values.map((text) => read(text) ?? unreadable(text, kind === 'hour' ? 'an hour' : `a ${kind}`));
  return byComparison(filter, (row, value) => values[row] - marks[value]);
}

export function filterTest(column: Column, filter: Filter): RowTest {
  const blank: RowTest = (row) => row < 0 || isBlank(column, row);
  const { test } = filter;
  if (test === 'blank') return blank;
  if (test === 'notBlank') return (row) => !blank(row);
  const isSet = test === 'is' || test === 'isNot';
  const listsBlank = isSet && filter.values.includes('');
  const blankPasses = test === 'notContains' || (isSet && listsBlank === (test === 'is'));
  const filled = isSet ? { ...filter, values: filter.values.filter((value) => value !== '') } : filter;
  let passes: RowTest;
  if (column.kind === 'text' || test === 'contains' || test === 'notContains' || test === 'startsWith') {
    passes = byText(column, textTest(filled));
  } else passes = 'values' in column ? integerTest(column, filled) : numberTest(column, filled);
  return (row) => (blank(row) ? blankPasses : passes(row));
}
