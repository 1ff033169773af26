import { describe, expect, it } from 'vitest';
import { bureau } from '../bureau.ts';
import { csvOf, fieldsOf, rule, run } from './harness.ts';

const side = fieldsOf({ party: 'code', mwh: 'decimal', price: 'decimal' });
const model = (alerts = {}) => ({
  name: 'net',
  master: 'ours',
  sources: { ours: side, theirs: side },
  matchers: [
    {
      source: 'theirs',
      passes: [{ whenSeveral: 'sum', rules: [rule('exact_match', 'party')] }],
      compare: [
        { name: 'volume', master: 'mwh' },
        { name: 'price', master: 'price', weightedBy: 'volume', tolerance: '0.01' },
      ],
      impact: ['volume', 'price'],
    },
  ],
  alerts,
});
const deals = (text, party = 'X') =>
  text.split(' ').map((deal) => ({ party, mwh: deal.split('@')[0], price: deal.split('@')[1] }));

describe('a bookout', () => {
  it.each([
    ['16000@40 -16000@45', '16000@45 -16000@40', 'price_break', '5', '160000'],
    ['16000@40 -16000@45', '8000@39 8000@41 -16000@45', 'reconciled', '0', '0'],
    ['10@40 -10@45', '20@40 -20@45', 'price_break', '-2.5', '-50'],
    ['10@40 -10@45', '5@40', 'volume_break', '12.5', '250'],
    ['0@40 0@41', '0.5@40 -0.5@42', 'price_break', '-1', '-1'],
    ['0@40', '0@45', 'reconciled', '0', '0'],
  ])('of %s against %s is a %s', async (ours, theirs, status, gap, impact) => {
    const [line] = (await run(model(), deals(ours), deals(theirs))).lines();
    expect([line.status, line.gaps[1], line.impact]).toEqual([status, gap, impact]);
  });
});

it.each([
  ['100@40 -100@45', '100@45 -100@40', { master: '-2.5', matcher: '2.5', gap: '5', verdict: 'differs' }],
  ['0@40', '0@45', { master: '0', matcher: '0', gap: '0', verdict: 'agrees' }],
])('the bookout %s against %s is explained by the values that were judged', async (ours, theirs, price) => {
  const { call, file } = bureau();
  const files = Object.entries({ ours, theirs }).map(([source, text]) => ({
    source,
    path: file(`${source}.csv`, csvOf(['party', 'mwh', 'price'], deals(text))),
  }));
  await call('runs.reconcile', { model: file('net.json', JSON.stringify(model())), files });
  const { fields } = await call('results.explain', { run: 1, matcher: 'theirs', line: 0 });
  expect(fields).toContainEqual(expect.objectContaining({ ...price, note: expect.stringContaining('bookout') }));
});

it('a row of the wrong shape has no dollars, but its version still counts', async () => {
  const fields = fieldsOf({ id: 'text', version: 'decimal', party: 'code', mwh: 'decimal', price: 'decimal' });
  const versioned = { ...fields, id: 'id', version: 'version' };
  const header = 'id,version,party,mwh,price,note\n';
  const theirs = `${header}A,1,X,80,40,x\nA,2,X,12,500.00,40,x\nB,1,Y,1,40,x\nC,1,Z,10,4`;
  const result = await run({ ...model(), sources: { ours: versioned, theirs: versioned } }, [header], [theirs]);
  expect(
    result
      .lines()
      .map(({ status, impact }) => [status, impact])
      .sort(),
  ).toEqual([
    ['invalid', ''],
    ['invalid', ''],
    ['superseded', ''],
    ['unmatched_external', '40'],
  ]);
});

describe('the alert', () => {
  const quiet = Array.from({ length: 200 }, (_, number) => deals('1@1', `P${number}`)).flat();

  it.each([
    ['1@10001', {}, 'info'],
    ['1@10001.01', {}, 'warning'],
    ['1@-9999.01', {}, 'warning'],
    ['1@1000000000000000000000', {}, 'warning'],
    ['1@2', { impactWarn: '0.999' }, 'warning'],
    ['1@20000', { impactWarn: 50000 }, 'info'],
  ])('for 1@1 against %s under %j is %s', async (theirs, alerts, alert) => {
    expect((await run(model(alerts), [...quiet, ...deals('1@1')], [...quiet, ...deals(theirs)])).alert).toBe(alert);
  });

  it('counts what a tolerance absorbed', async () => {
    expect(await run(model(), deals('2000000@1'), deals('2000000@1.01'))).toMatchObject({
      counts: { reconciled: 1 },
      alertReasons: ['an impact above 10000 dollars'],
    });
  });

  it('is not raised where neither side has a row, but is where one has', async () => {
    expect((await run(model(), [], [])).alert).toBe('info');
    expect((await run(model(), deals('1@1'), [])).alertReasons).toContain('no pair at all');
  });
});
