import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blockFinder } from '../../core/engine/calendars/blocks.ts';
import { planCalendars } from '../../core/engine/calendars/calendars.ts';
import { planFormula } from '../../core/engine/formulas/check.ts';
import { compile } from '../../core/engine/formulas/compile.ts';
import { planLookupTable } from '../../core/engine/formulas/lookup-tables.ts';
import { spell } from '../../core/engine/formulas/operations.ts';
import { Lack } from '../../core/engine/formulas/value.ts';
import { Place } from '../../core/base/place.ts';
import { dayOfIso } from '../../core/base/values/days.ts';
import { Fraction, FractionSum } from '../../core/base/values/fraction.ts';
import { seeded } from '../seed.ts';

const place = new Place('desk.json').at('formula');
const fuel = [
  { point: 'M2', from: '2026-04-01', value: '1.85' },
  { point: 'M2', from: '2026-11-01', value: '2.10' },
];
const tables = new Map([
  ['fuel', planLookupTable({ keys: ['point'], rows: fuel }, place)],
  ['monthly', planLookupTable({ keys: ['point'], lasts: 'month', rows: fuel }, place)],
]);
const row = {
  a: ['number', Fraction.ofText('1')],
  big: ['number', Fraction.ofText('9007199254740993')],
  none: ['number', null],
  t: ['text', 'G-7000'],
  'no text': ['text', null],
  day: ['date', dayOfIso('2026-11-30')],
};
const names = new Map(Object.entries(row).map(([name, [type]]) => [name, type]));

function valueOf(formula) {
  const expression = planFormula(formula, { names, tables }, place);
  const reader = (name) => ({ read: () => row[name][1] });
  const value = compile(expression, { tables, blocks: blockFinder(planCalendars({}, place)), cursor: {}, reader })();
  return value instanceof Lack ? `! ${value.cause}` : value === null ? '' : spell(value, expression.type);
}

test.each([
  ['=a / 3 * 3 - -0.2 * 2', '1.4'],
  ['big * 0.1', '900719925474099.3'],
  ['big * big / big - big + 1 / 3', '0.3333333333'],
  ['1 + 2 & 3 * 4 = "312"', 'TRUE'],
  ['round(-a / 8, 2) & "|" & ROUND(1250, -2)', '-0.13|1300'],
  ['a + none', ''],
  ['none & "x" & [no text]', 'x'],
  ['COALESCE(none, a) + IF(ISBLANK(none), 1, 1 / 0)', '2'],
  ['IF(none > 0, 1, 2)', ''],
  ['AND(a = 0, 1 / 0 > 1) & OR(none = 1, a = 1) & AND(none = 1, a = 1)', 'FALSETRUE'],
  ['([no text] = "") & (t <> "") & (t = "g-7000")', 'TRUETRUETRUE'],
  ['COALESCE(1 / 0, 5)', '! division by zero'],
  ['EXTRACT(t, "(\\d+)") & LEFT(t) & RIGHT(t, 2) & MID(t, 2, 2) & SUBSTITUTE(t, "0", "") & """"', '7000G00-7G-7"'],
  ['EXTRACT(t, "X(.)")', ''],
  ['VALUE("$(1,234.50)")', '-1234.5'],
  ['VALUE(t)', '! "G-7000" is not a number'],
  ['MONTH(day + 1) & " " & END(MONTH(day - 300)) & " " & (day - "2026-11-01")', '2026M12 2026-02-28 29'],
  ['MAX(day, "2026-12-25")', '2026-12-25'],
  ['day + 0.5', '! 2026-11-30 and 0.5 days make no date'],
  ['HOURS("5x16", START(MONTH(day)), day) & " " & HOURS("Off-Peak", "2026-11-01", day)', '320 401'],
  ['HOURS("peak", "2026-07-04", "2026-07-04", "WEST") & HOURS("peak", "2027-07-05", "2027-07-05")', '00'],
  ['HOURS("5x16", day, day, "WEST")', expect.stringMatching(/^! .*contradicts the calendar WEST/)],
  ['INBLOCK("7x8", "2026-11-01", 8) & INBLOCK("7x8", "2026-11-02", 8)', 'TRUEFALSE'],
  ['LOOKUP(fuel, "m2", "2026-10-31") & " " & LOOKUP(fuel, "M2", day)', '1.85 2.1'],
  ['LOOKUP(monthly, "M2", "2026-05-01")', '! the table monthly has no value for "M2" on 2026-05-01'],
])('%s', (formula, value) => {
  expect(valueOf(formula)).toEqual(value);
});

describe('is refused, with its position', () => {
  test.each([
    ['a * nope', 'character 5, there is no field "nope"'],
    ['SUMM(a)', 'character 1, there is no function "SUMM"'],
    ['a +', 'character 4, expected a value after +'],
    ['t * 2', 'character 1, a number is needed here, and this is text'],
    ['IF(a, 1, 2)', 'character 4, true or false is needed'],
    ['a.constructor', 'character 2, "." was not expected'],
    ['MAX(1 000)', 'character 7, "0" was not expected'],
    ['1,500 * a', 'character 3, a comma only'],
    ['a ^ 2', 'character 3, "^" was not expected'],
    ['a ? 1 : 2', 'character'],
    ["t = 'x'", 'double quotes'],
    ['"open', 'no closing quote'],
    ['', 'not a formula'],
    ['ROUND(a)', 'too few arguments'],
    ['LOOKUP(fuel, t)', 'LOOKUP(fuel, point, date)'],
    ['day < "2026-02-30"', 'a date is needed'],
    ['EXTRACT(t, "(a)\\1")', 'refer back'],
    ['PRICE(t, "dam", "total", day, 1)', '"dam" is no market'],
    ['LMP(t, "da", "total")', 'hours of a calculation'],
    [`${'('.repeat(201)}1${')'.repeat(201)}`, '200 levels'],
    [`${'-'.repeat(300)}1`, '200 levels'],
    [`${'1+'.repeat(1500)}1`, '2000 characters'],
  ])('%#: %s', (formula, message) => {
    expect(() => valueOf(formula)).toThrow(message);
  });
});

test('the longest chain is worked out', () => {
  expect(valueOf(`${'a+'.repeat(999)}a`)).toBe('1000');
});

test('fractions and their sums agree with big integers, on both sides of the range of doubles', () => {
  const whole = fc.nat(20).chain((digits) => fc.bigInt(-(10n ** BigInt(digits)), 10n ** BigInt(digits)));
  const ratio = fc.tuple(
    whole,
    fc.oneof(fc.constantFrom(1n, 12n, 1000n, 10n ** 9n, 12n * 10n ** 9n), whole.filter(Boolean)),
  );
  const made = ([top, bottom]) => Fraction.ofText(String(top)).over(Fraction.ofText(String(bottom)));
  fc.assert(
    fc.property(fc.array(fc.tuple(ratio, ratio), { maxLength: 12 }), (pairs) => {
      const sum = new FractionSum();
      let [top, bottom] = [0n, 1n];
      for (const [[a, b], [c, d]] of pairs) {
        sum.add(
          made([a, b])
            .times(made([c, d]))
            .minus(made([c, d])),
        );
        sum.add(made([a, b]));
        const [over, under] = [a * c - c * b + a * d, b * d];
        [top, bottom] = [top * under + over * bottom, bottom * under];
      }
      expect(sum.value.units(300)).toBe(Fraction.ofBig(top, bottom).units(300));
    }),
    seeded(500),
  );
});
