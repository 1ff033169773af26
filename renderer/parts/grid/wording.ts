import { showNumber } from '../../../core/base/values/display.ts';
import type { Filter, ShownColumn } from './types.ts';

export const isNumeric = ({ type }: ShownColumn): boolean => type === 'decimal' || type === 'money';

export const fullTitle = ({ title, group }: ShownColumn): string => (group ? `${group}: ${title}` : title);

export function cellText(column: ShownColumn, value: string): string {
  if (value !== '' && column.text) return column.text(value);
  return isNumeric(column) ? showNumber(value, Math.max(column.places ?? 0, column.type === 'money' ? 2 : 0)) : value;
}

const TEST_NAMES: Record<Filter['test'], string> = {
  is: 'is',
  isNot: 'is not',
  contains: 'contains',
  notContains: 'does not contain',
  startsWith: 'starts with',
  above: 'is above',
  atLeast: 'is at least',
  below: 'is below',
  atMost: 'is at most',
  between: 'is between',
  blank: 'is blank',
  notBlank: 'is not blank',
};

const DATE_TEST_NAMES = { above: 'is after', atLeast: 'is on or after', below: 'is before', atMost: 'is on or before' };

export const testName = (test: Filter['test'], column: ShownColumn | undefined): string =>
  ({ ...TEST_NAMES, ...(column?.type === 'date' && DATE_TEST_NAMES) })[test];

const MOST_VALUES_NAMED = 4;

/** "Price gap is above 0.5, sign aside". */
export function filterText(filter: Filter, column: ShownColumn | undefined): string {
  const values = filter.values.slice(0, MOST_VALUES_NAMED).map((value) => column?.text?.(value) || value || 'blank');
  if (filter.values.length > values.length) values.push(`${filter.values.length - values.length} more`);
  const listed = values.join(filter.test === 'between' ? ' and ' : ' or ');
  const sentence = `${column ? fullTitle(column) : filter.column} ${testName(filter.test, column)} ${listed}`.trim();
  return filter.absolute ? `${sentence}, sign aside` : sentence;
}
