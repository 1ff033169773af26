import { expect, test } from 'vitest';
import { Cache } from '../../core/base/cache.ts';

test('a value is kept until its stamp changes, and the next is built on it', () => {
  const cache = new Cache<string>();
  const values = [1, 1, 2, 1].map((stamp) => cache.get({ stamp }, (outdated = '') => `${outdated}${stamp}`));
  expect(values).toEqual(['1', '1', '12', '121']);
});

test('the value that was asked for longest ago makes room', () => {
  const cache = new Cache<number>(2);
  const made: string[] = [];
  for (const key of 'abacab') cache.get({ key }, () => made.push(key));
  expect(made.join('')).toBe('abcb');
});

test('a failure is not kept', async () => {
  const cache = new Cache<Promise<string>>();
  await expect(cache.get({}, () => Promise.reject(new Error('The disk is away')))).rejects.toThrow('The disk is away');
  expect(await cache.get({}, async () => 'read')).toBe('read');
});
