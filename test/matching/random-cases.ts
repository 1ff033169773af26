import { fieldsOf, rule } from './harness.ts';

/** A small seeded generator (Park and Miller), so that a failing case is named by one number. */
export function randomOf(seed) {
  let state = ((seed + 1) * 2654435761) % 2147483647;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  const shuffled = (items) =>
    items
      .map((item) => [below(1e6), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return {
    below,
    shuffled,
    pick: (items) => items[below(items.length)],
    chance: (percent) => below(100) < percent,
    some: (items, least, most) => shuffled(items).slice(0, least + below(most - least + 1)),
  };
}

/** Custom functions that run in this thread: the sandbox has tests of its own. */
export const SCRIPTS = {
  functions: new Map(['rule', 'pre', 'post'].map((category) => [`my_${category}`, { category, required: true }])),
  rule: (_, pairs) => pairs.map(([[ours], [theirs]]) => Number(ours) <= Number(theirs)),
  pre: (_, side, rows) => rows.map(([value]) => value !== (side === 'master' ? '2' : '-1')),
  post: (_, [whole], candidates) =>
    whole === '1' ? [] : [...candidates.keys()].filter((index) => index !== 1 && index < 3).reverse(),
};

const NUMBERS = [
  ['1', '2', '3', '-1', '-3', '0'],
  ['1', '1.01', '0.99', '1.011', '2', '-1', '1.005'],
  ['100', '100.5', '99.5', '100.51', '-100', '-100.5', '200.5'],
  ['1', '2', '3', '1.000000000000000000000001', '1.010000000000000000000001', '-1', '1.01'],
  ['4503599627370495', '4503599627370494', '-4503599627370495', '1', '2'],
  ['123456789012345678901234567.89', '123456789012345678901234567.9', '123456789012345678901234568.9', '2', '-2'],
  ['90071992547.4', '90071992547.41', '0.000000001', '3', '0'],
];
const TOLERANCES = ['0', '0.01', '1', '2', '0.5%', '1%', '150%', '0.005', '0.000000000000000000000001'];
const CONTRACTS = ['2027M01', 'Feb-27', 'MAR27', '2027Q1'];

function rowMaker({ pick, chance, some, below }) {
  const day = (number) => `2026-06-0${number}`;
  const choices = {
    id: chance(50) ? ['', 'T1', 'T2', 'T3', 'T4', 'T5', 'T6', 'T7'] : [''],
    version: ['', '1', '2', '10'],
    hub: some(['A', 'b', 'B', 'É', '\u{1F600}', '\uFF21'], 1, 3),
    product: some(['TFM', 'ttf gas', 'TTF Gas', 'NBP'], 1, 3),
    lots: some(pick(NUMBERS), 1, 5),
    price: some(pick(NUMBERS), 1, 4),
    hour: some(['1', '2', '10'], 1, 3),
    contract: chance(80) ? CONTRACTS : [...CONTRACTS, 'Win-26', '2026M10', '2026M11', '2026M12', '2027'],
  };
  const blanks = pick([0, 0, 3, 20]);
  return (isValid) => {
    const start = 1 + below(3);
    const row = { start: day(start), end: day(start + pick([0, 0, 0, 1, 2])) };
    if (chance(3)) row.start = day(4);
    for (const [field, values] of Object.entries(choices)) row[field] = pick(values);
    for (const field of Object.keys(row)) if (chance(blanks)) row[field] = '';
    return !isValid && chance(4) ? { ...row, [pick(['price', 'start', 'version'])]: pick(['n/a?', 'x']) } : row;
  };
}

/** Some models also compare a field that is no decimal, leave one unsummed, or skip the matcher's blanks. */
function withOtherComparisons(model, { pick, chance }) {
  const { compare = [] } = model.matchers[0];
  if (compare.length === 0 || chance(50)) return model;
  const field = pick(['hub', 'product', 'end', 'hour', 'contract']);
  compare.splice(pick([0, 2]), 0, { name: 'term', master: field });
  for (const one of compare) {
    if (chance(40)) one.skipBlank = true;
    if (one.name !== 'term' && !one.weightedBy && chance(50)) one.sum = false;
  }
  return model;
}

/** Some models have a subset pass too, anywhere among the others. */
function withSubsets(model, { pick, chance, below }) {
  const { compare = [], passes } = model.matchers[0];
  const totals = compare.filter(({ name, sum, weightedBy }) => name !== 'term' && sum !== false && !weightedBy);
  if (totals.length === 0 || chance(70)) return model;
  const rules = [rule('exact_match', 'hub'), ...pick(passes).rules.slice(0, below(3))];
  const pass = { name: 'subset', whenSeveral: 'subset', sum: pick(totals).name, most: 2 + below(2), rules };
  passes.splice(below(passes.length + 1), 0, pass);
  return model;
}

function modelOf({ pick, chance, some, below }) {
  const equalities = () => [
    rule('exact_match', some(['hub', 'contract', 'price', 'start', 'hour', 'product'], 1, 2).join(' ')),
    rule('exact_match', 'hub'),
    rule('abs_number', 'lots', { matcher: [pick(['lots', 'lots', 'price'])] }),
    rule('string_map', pick(['product', 'product hub']), { mapping: 'products' }),
  ];
  const others = () => [
    rule('within', pick(['price', 'lots', 'lots price', 'hour']), { value: pick(TOLERANCES) }),
    rule('within', 'price', { value: pick(TOLERANCES) }),
    rule('within_days', pick(['start', 'start end']), { value: pick(['0', '1', '-1..2', '1..2']) }),
    rule('my_rule', 'hour'),
  ];
  const rules = (onlyEqualities, least, most) =>
    some([...equalities(), ...(onlyEqualities ? [] : others())], least, most).map((one) =>
      chance(15) ? { ...one, required: chance(50) } : one,
    );
  const pass = (index) => {
    const whenSeveral = pick(['review', 'review', 'collide', 'sum', 'pair']);
    return {
      name: `${whenSeveral} ${index}`,
      whenSeveral,
      rules: rules(['collide', 'sum'].includes(whenSeveral), 1, 4),
    };
  };
  const post = [
    rule('strip', 'contract'),
    rule('stripDates', 'start end'),
    rule('stripDates', 'start end', { value: 'lots=lots' }),
    rule('my_post', 'lots'),
  ].map((one) => (chance(70) ? { ...one, rules: rules(false, 0, 1) } : one));
  const pre = [
    { function: 'filter_master_data', value: 'hub=a,B,' },
    { function: 'filter_matcher_data', value: 'hour=1,10' },
    rule('my_pre', 'lots', chance(50) ? { matcher: ['price'] } : {}),
  ];
  const compare = [
    { name: 'lots', master: 'lots', tolerance: pick(TOLERANCES) },
    {
      name: 'price',
      master: 'price',
      tolerance: pick(TOLERANCES),
      ...(chance(70) && { weightedBy: 'lots' }),
      ...(chance(40) && { toleranceFor: { 'product=tfm': pick(TOLERANCES), 'hub=A': pick(TOLERANCES) } }),
    },
  ];
  const types = { id: 'code', version: 'decimal', hub: 'code', product: 'text', lots: 'decimal', price: 'decimal' };
  const fields = fieldsOf(
    { ...types, hour: 'hour', contract: 'contract', start: 'date', end: 'date' },
    { optional: true },
  );
  return {
    name: 'random',
    master: 'ours',
    mappings: { products: { tfm: 'TTF GAS' } },
    sources: {
      ours: { ...fields, id: 'id', ...(chance(50) && { version: pick(['version', 'end']) }), day: 'start' },
      theirs: { like: 'ours' },
    },
    matchers: [
      {
        source: 'theirs',
        pre: chance(25) ? some(pre, 1, 2) : [],
        passes: Array.from({ length: pick([1, 1, 2, 3]) }, (_, index) => pass(index)),
        post: some(post, 0, 2),
        ...(chance(85) && { compare: some(compare, 2, 2), impact: ['lots', 'price'].slice(below(3) === 0 ? 1 : 0) }),
      },
    ],
  };
}

/** A random model with rows drawn from so few values that they often meet. */
export function randomCase(seed) {
  const random = randomOf(seed);
  const row = rowMaker(random);
  const reversed = (one) => ({ ...one, id: '', lots: `-${one.lots}`.replace(/^-(-|$)/, '') });
  // Every fifth case has a side whose trades are all booked out.
  const booked = (made, turn) => (seed % 10 === turn ? [...made, ...made.map(reversed)] : made);
  const rows = (most, isValid) => {
    const made = Array.from({ length: random.below(most + 1) }, () => row(isValid));
    return [...made, ...random.some(made, 0, 2)];
  };
  const carried = random.chance(40) ? { master: rows(4, true), matcher: rows(4, true) } : {};
  return {
    model: withSubsets(withOtherComparisons(modelOf(random), randomOf(seed + 1)), randomOf(seed + 2)),
    ours: booked(rows(random.pick([4, 14])), 3),
    theirs: booked(rows(random.pick([6, 20])), 7),
    options: { carried, onlyThatDay: random.chance(10), scripts: SCRIPTS },
    random,
  };
}
