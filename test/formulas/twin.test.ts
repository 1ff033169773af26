import { expect, test } from 'vitest';
import { Place } from '../../core/base/place.ts';
import { cellText } from '../../core/base/tables/column.ts';
import { textColumn } from '../../core/base/tables/text-builder.ts';
import { Fraction } from '../../core/base/values/fraction.ts';
import { planFormula } from '../../core/engine/formulas/check.ts';
import { compile } from '../../core/engine/formulas/compile.ts';
import { Lack } from '../../core/engine/formulas/value.ts';
import { planModel } from '../../core/engine/models/plan.ts';
import { evaluate, spelled } from '../../core/engine/twin/evaluate.ts';
import { checkFormulas } from '../../core/engine/twin/formulas.ts';
import { loadSourceFiles, withoutPrices } from '../../core/recon/runs/sources.ts';
import { csvOf, fieldsOf, rule } from '../matching/harness.ts';
import { randomOf } from '../matching/random-cases.ts';
import { forSeeds } from '../seed.ts';
import { sourceFileOf } from '../source-file.ts';

const CELLS = {
  a: ['0', '1', '-2', '3', '7', '0.125', '-0.005', '2.5', '450359962737049.5', '123456789012345678.000001'],
  b: ['0', '1', '2', '3', '24', '25', '-7', '0.000000007', '1000000'],
  t: ['M2', 'm2', 'G-7000', '12.50', 'É\u{1F600}x', 'PEAK', '2026-03-08', 'Q1-27', '13/01/2026'],
  day: ['2026-03-08', '2026-11-01', '2026-11-26', '2026-05-25', '2027-07-05', '2026-07-04', '2028-02-29', '2026-12-31'],
  term: ['2026M11', '2026Q1', 'Win-26', 'Sum-27', '2027', '2027M01'],
};
const BLOCKS = ['"PEAK"', '"Off-Peak"', '"7x8"', '"2x16"', '"5x16"', '"6x16"', '"GAS"', '"ATC"', 't'];

/** Each type's leaves, then its operations, in which a capital in angle brackets stands for a value of that type. */
const GRAMMAR = {
  N: [
    ['a', 'b', 'a', 'b', '1', '2', '3', '0.5'],
    [
      '(<N> + <N>)',
      '(<N> - <N>)',
      '(<N> * <N>)',
      '(<N> / <N>)',
      '-<N>',
      'ABS(<N>)',
      'ROUND(<N>, <N>)',
      'ROUND(<N>, -1)',
    ],
    ['MIN(<N>, <N>)', 'MAX(<N>, <N>, <N>)', 'VALUE(<T>)', '(<D> - <D>)', 'LOOKUP(fuel, <T>, <D>)'],
    ['HOURS(<B>, day, day + 3, <K>)', 'HOURS(<B>, START(MONTH(day)), day)', 'PRICE(<T>, "da", "loss", <D>, <N>)'],
  ],
  T: [
    ['t', 't', '"m2"', '"0"'],
    [
      '(<T> & <N>)',
      '(<D> & <C>)',
      '(<L> & <T>)',
      'LEFT(<T>, <N>)',
      'RIGHT(<T>, <N>)',
      'MID(<T>, <N>, <N>)',
      'LEFT(<T>)',
    ],
    ['SUBSTITUTE(<T>, <T>, "$&")', 'SUBSTITUTE(<T>, "0", "")', 'EXTRACT(<T>, "(\\d+)\\D")', 'EXTRACT(<T>, "[a-z]+")'],
  ],
  D: [['day'], ['(<D> + <N>)', '(<D> - 1)', 'START(<C>)', 'END(<C>)', 'MAX(<D>, "2026-07-01")']],
  C: [['term'], ['MONTH(<D>)', 'COALESCE(term, MONTH(day))']],
  L: [
    ['(a > b)', '(t = "M2")', 'TRUE'],
    [
      '(<N> <= <N>)',
      '(<N> = <N>)',
      '(<T> < <T>)',
      '(<T> <> <T>)',
      '(<D> >= <D>)',
      '(<C> > <C>)',
      '(<L> < <L>)',
      '(<T> = "")',
    ],
    ['AND(<L>, <L>)', 'OR(<L>, <L>, <L>)', 'NOT(<L>)', 'ISBLANK(<N>)', 'INBLOCK(<B>, <D>, <N>, <K>)'],
  ],
  B: [BLOCKS],
  K: [['""', '"WEST"', '"central"']],
};

function formulaOf(type, depth, random) {
  const [leaves, ...operations] = GRAMMAR[type];
  if (depth === 0 || operations.length === 0 || random.chance(20)) return random.pick(leaves);
  const choices = [...operations.flat(), `IF(<L>, <${type}>, <${type}>)`, `COALESCE(<${type}>, <${type}>)`];
  return random.pick(choices).replace(/<([A-Z])>/g, (_, inner) => formulaOf(inner, depth - 1, random));
}

const prices = ({ node }) => ({
  ofHour: (day, hour) => (node === 'M2' ? new Fraction(day + hour, 100) : new Lack('there is no price')),
  ofHourAt: (instant) => new Fraction(instant, 3),
  over: (instant, seconds) => new Fraction(instant + seconds, 7),
});

function planWith(x) {
  const { fields } = fieldsOf(
    { a: 'decimal', b: 'decimal', t: 'text', day: 'date', term: 'contract' },
    { optional: true },
  );
  const fuel = [
    { point: 'M2', from: '2026-04-01', value: '1.85' },
    { point: 'M2', from: '2026-11-01', to: '2027-12-31', value: '2.10' },
  ];
  const model = {
    name: 'random',
    master: 'ours',
    tables: { fuel: { keys: ['point'], rows: fuel } },
    sources: { ours: { fields: { x, ...fields } }, theirs: { fields } },
    matchers: [{ source: 'theirs', passes: [{ rules: [rule('exact_match', 't')] }] }],
  };
  return planModel(model, 'model.json');
}

async function tableOf(plan, rows) {
  const inputs = [{ file: await sourceFileOf('ours.csv', csvOf(Object.keys(CELLS), rows)) }];
  return (await loadSourceFiles(inputs, plan.master, plan, { ...withoutPrices(plan), prices })).table;
}

test('the compiler and the twin agree on random formulas', async () => {
  let filled = 0;
  await forSeeds(400, async (seed) => {
    const random = randomOf(seed);
    const [type, gives] = random.pick(
      'decimal N,decimal N,decimal N,decimal T,text T,code L,date D,date T,contract C,hour N'
        .split(',')
        .map((one) => one.split(' ')),
    );
    const formula = formulaOf(gives, 3, random);
    const rounding = type === 'decimal' && {
      places: random.pick([0, 2, 10, 20]),
      factor: random.pick(['1', '-0.001']),
    };
    const plan = planWith({ type, formula, optional: true, ...rounding });
    const rows = Array.from({ length: 12 }, () =>
      Object.fromEntries(
        Object.entries(CELLS).map(([name, cells]) => [name, random.chance(8) ? '' : random.pick(cells)]),
      ),
    );
    const table = await tableOf(plan, rows);
    expect(checkFormulas(plan, new Map([['ours', table]]), prices), formula).toEqual([]);
    filled += rows.filter((_, row) => cellText(table.columns.get('x'), row) !== '').length;
  });
  expect(filled).toBeGreaterThan(2000);
});

test('the twin finds a wrong value, and a row that should be invalid', async () => {
  const table = await tableOf(planWith({ type: 'decimal', formula: 'a / b' }), [
    { a: '1', b: '4' },
    { a: '1', b: '0' },
  ]);
  const found = (formula, stored) =>
    checkFormulas(planWith({ type: 'decimal', formula }), new Map([['ours', stored]]), prices);
  expect(found('a * b', table)).toEqual(['ours: the stored x of ours.csv:2 is "0.25", but its formula gives "4".']);
  expect(found('a / b', { ...table, faults: textColumn(['', '']) })).toEqual([
    'ours: the x of ours.csv:3 has no value, but the row is stored as valid.',
  ]);
});

test("both price a calculation's hour and interval", () => {
  const plan = planWith({ type: 'text' });
  const formula = 'LMP("M2", "rt", "total") * 7 & " " & HOURPRICE("M2", "da", "total")';
  const expression = planFormula(formula, { names: new Map(), tables: plan.tables, hasTime: true }, new Place('m'));
  const time = { start: 1000, seconds: 300 };
  expect(spelled(evaluate(expression, { ...plan, prices, time }))).toBe('1300 333.3333333333');
  expect(compile(expression, { ...withoutPrices(plan), prices, cursor: time })()).toBe('1300 333.3333333333');
});
