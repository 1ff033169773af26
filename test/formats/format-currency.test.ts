import { expect, test } from 'vitest';
import { currencyShownBy } from '../../core/read/formats/sheets/format-currency.ts';
import { text, workbookParts, zipOf } from './samples.ts';
import { amountsOf } from './amounts.ts';

test.each([
  ['#,##0.00\\ [$€-407]', 'EUR'],
  ['"£"#,##0.00', 'GBP'],
  ['_("$"* #,##0.00_)', 'USD'],
  ['[$$-409]0.00;[Red]-[$$-409]0.00', 'USD'],
  ['0.00\\ \\E\\U\\R', 'EUR'],
  ['0.00 "€/MWh"', 'EUR'],
  ['[$CHF-807] 0.00', 'CHF'],
  ['$0.00 "CAD"', 'CAD'],
  ['[$R$-416] 0.00', 'R$'],
  ['[$¥-411]0', '¥'],
  ['0.00 [$lei-418]', 'lei'],
  ['[$-409]0.00', undefined],
  ['#,##0.00\\ _€', undefined],
  ['0.0 "MWH"', undefined],
  ['General', undefined],
])('the format %s shows %s', (code, currency) => {
  expect(currencyShownBy(code)).toBe(currency);
});

const shownAs = (code) =>
  zipOf({
    ...workbookParts([[text('amount')], ['<c s="1"><v>5</v></c>']]),
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="${code}"/></numFmts><cellXfs><xf/><xf numFmtId="164"/></cellXfs></styleSheet>`,
  });

test('a number shown in euros is refused beside dollars, and fits euros and unmarked amounts', async () => {
  const euros = shownAs('0.00 [$€-407]');
  await expect(amountsOf(euros, 'amount\n$5\n')).rejects.toThrow(/is USD.*is EUR by its cell format/);
  expect(await amountsOf(euros, 'amount\n€5\n6\n')).toEqual(['5', '5', '6']);
});
