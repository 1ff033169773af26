import { expect, it } from 'vitest';
import { readDate } from '../../core/base/values/date-text.ts';
import { isoDate } from '../../core/base/values/days.ts';
import { readNumber } from '../../core/base/values/number-text.ts';
import { fitsPattern } from '../../core/base/values/pattern.ts';

it.each([
  ['100.00 CR', '-100'],
  ['$1,200.50cr', '-1200.5'],
  ['100.00 DR', '100'],
  ['5 USD Cr.', '-5'],
  ['0.00 CR', '0'],
  [' $ -   ', '0'],
  ['-\u00a0€', '0'],
  ['-', undefined],
  ['CR', undefined],
  ['-100 CR', undefined],
  ['(100) DR', undefined],
])('the amount %j is %s', (text, value) => expect(readNumber(text)['.']).toBe(value));

it.each(['20260115;093000', '20260115 093000', '20260115;09:30:00', '2026-01-15, 093000', '2026-01-15;09:30'])(
  '%s is a date and a time',
  (text) => {
    const { mdy, time } = readDate(text);
    expect([isoDate(mdy), time]).toEqual(['2026-01-15', 9.5 * 3_600_000]);
  },
);

it('a pattern may look ahead and refer back, over many batches', () => {
  const fits = fitsPattern(/^(?!0)(\d)\1/, 50_000, String, () => expect.unreachable());
  expect(fits.every((fit, number) => fit === Number(String(number)[0] === String(number)[1]))).toBe(true);
});
