import { expect, test } from 'vitest';
import { readTypedDate } from '../../renderer/parts/typed-date.ts';

test.each(['11122025', '20251112', '11/12/2025', '11-12-2025', '2025-11-12', '2025/11/12'])(
  '%s is a date at its last key, and at none before',
  (text) => {
    for (let keys = 1; keys < text.length; keys++) expect(readTypedDate(text.slice(0, keys)).isPartial).toBe(true);
    expect(readTypedDate(text)).toEqual({ date: '2025-11-12' });
  },
);

test.each([
  ['06010026', 'The year must be'],
  ['9999-12-31', 'The year must be'],
  ['02/29/2026', 'no such date'],
  ['13/01/2026', 'no such date'],
  ['6/1/26', 'whole date'],
])('%s is refused', (text, words) => expect(readTypedDate(text).fault).toContain(words));

test('an empty box is no date, unless one is needed', () => {
  expect(readTypedDate(' ')).toEqual({ date: '' });
  expect(readTypedDate('', true).fault).toContain('whole date');
});
