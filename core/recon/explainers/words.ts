import { isoDate } from '../../base/values/days.ts';
import { showMoney, showNumber } from '../../base/values/display.ts';
import type { Fraction } from '../../base/values/fraction.ts';
import { fixedText } from '../../base/values/units.ts';

export const fixed = (value: Fraction, places: number): string => fixedText(value.units(places), places);

export const dollars = (value: Fraction): string => showMoney(fixed(value, 2));

export const figure = (value: Fraction, places: number): string => showNumber(value.text(places));

/** As `17 November`. */
export const dayInWords = (day: number): string =>
  new Date(`${isoDate(day)}T00:00:00Z`).toLocaleDateString('en-GB', { timeZone: 'UTC', day: 'numeric', month: 'long' });

const SMALL_NUMBERS = ['no', 'one', 'two', 'three', 'four', 'five', 'six'];

export const linesInWords = (count: number): string =>
  `${SMALL_NUMBERS[count] ?? showNumber(count)} line${count === 1 ? '' : 's'}`;
