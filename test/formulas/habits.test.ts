import { expect, test } from 'vitest';
import { parseFormula } from '../../core/engine/formulas/syntax.ts';

test.each([
  ['MIN(x, 1,000)', 'another argument'],
  ['day - 2026-11-01', 'a subtraction'],
  ['x * 5%', 'percent'],
  ['IF(x < 0; 1; 2)', 'semicolon'],
  ['x != 1', '"!="'],
  ['t = “a”', 'curly'],
])('%s is refused', (formula, cause) => expect(() => parseFormula(formula)).toThrow(cause));

test.each(['MAX(1,0.005)', 'IF(x,1,100)', '[loss %] & "1,000; ""5%"" 2026-11-01"'])('%s is no such slip', (formula) =>
  expect(parseFormula(formula).kind).toBe('call'),
);
