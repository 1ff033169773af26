import { expect, test } from 'vitest';
import { csvCell, pastedCell } from '../../core/base/values/inert-cell.ts';

test.each([
  ['', '', ''],
  ['-12.50', '-12.50', '-12.50'],
  ['-1+2', "'-1+2", "'-1+2"],
  ['@A1', "'@A1", "'@A1"],
  [' =1', ' =1', "' =1"],
  ['=F(1,2)', `"'=F(1,2)"`, "'=F(1,2)"],
  ['\t1', "'\t1", `"'\t1"`],
  ['a "b"', '"a ""b"""', '"a ""b"""'],
])('%j is %j in a CSV and %j on the clipboard', (text, ...cells) => {
  expect([csvCell(text), pastedCell(text)]).toEqual(cells);
});
