import { describe, expect, it } from 'vitest';
import { BUILT_IN_MODELS } from '../../core/engine/models/built-in.ts';
import { csvOf, run } from './harness.ts';

function trades(change = () => {}) {
  const model = structuredClone(BUILT_IN_MODELS.get('trades'));
  change(model.matchers[0], model);
  return model;
}

const trade = (number, changes = {}) => ({
  trade_id: `TRD-${String(number).padStart(8, '0')}`,
  delivery_date: '2026-06-01',
  hour_ending: 8,
  product_code: 'PWR',
  counterparty_id: `CP${number}`,
  delivery_point: 'PJM-WEST',
  volume_mwh: '100',
  price_usd: '30',
  ...changes,
});
const many = (count, from = 0, changes = {}) => Array.from({ length: count }, (_, at) => trade(from + at, changes));

describe('a pair', () => {
  it.each([
    [{ price_usd: '30.01', volume_mwh: '99.999', delivery_point: 'pjm_west' }, 'reconciled', '0.97'],
    [{ price_usd: '30.0100000000000000000000001' }, 'price_break', '1'],
    [{ price_usd: '31', volume_mwh: '100.0011' }, 'volume_break', '100.03'],
    [{ price_usd: '', volume_mwh: '50' }, 'missing_value', ''],
    [{ price_usd: '29.99995' }, 'reconciled', '-0.01'],
  ])('with %o is %s', async (changes, status, impact) => {
    expect((await run(trades(), [trade(1)], [trade(1, changes)])).lines()).toMatchObject([{ status, impact }]);
  });

  it('takes a share of the master’s absolute value, and the first tolerance whose filter fits', async () => {
    const model = trades(({ compare: [volume, price] }) => {
      volume.tolerance = '1%';
      price.toleranceFor = { 'product_code=illiquid': '0.25', 'delivery_point=pjm_west': '0.1' };
    });
    const ours = [{ volume_mwh: -100 }, { volume_mwh: 99 }, { product_code: 'ILLIQUID' }, {}];
    const theirs = [{ volume_mwh: -99 }, {}, { product_code: 'ILLIQUID', price_usd: 30.25 }, { price_usd: 30.11 }];
    const { statuses } = await run(model, ...[ours, theirs].map((side) => side.map((one, at) => trade(at, one))));
    expect(statuses('master')).toEqual(['reconciled', 'volume_break', 'reconciled', 'price_break']);
  });
});

describe('rows that are set aside', () => {
  it('are repeats of an id and all its values; without an id, equal rows are separate trades', async () => {
    const unnamed = trade(2, { trade_id: '' });
    const { statuses } = await run(
      trades(),
      [trade(1), trade(1, { price_usd: '30.00' })],
      [trade(1), unnamed, unnamed],
    );
    expect(statuses('master')).toEqual(['reconciled', 'duplicate']);
    expect(statuses('matcher')).toEqual(['reconciled', 'key_collision', 'key_collision']);
  });

  it('are lower versions, even of a row that is invalid', async () => {
    const versions = [{}, { trade_version: 9 }, { trade_version: 10, hour_ending: 25 }];
    const { statuses } = await run(
      trades(),
      versions.map((one) => trade(1, one)),
      [trade(1)],
    );
    expect(statuses('master')).toEqual(['superseded', 'superseded', 'invalid']);
  });

  it('are all the rows of a file that is given twice', async () => {
    const file = csvOf(Object.keys(trade(1)), [trade(1, { trade_id: '' }), trade(2, { price_usd: 'x' })]);
    const { statuses } = await run(trades(), [trade(1)], [file, file]);
    expect(statuses('matcher')).toEqual(['reconciled', 'invalid', 'duplicate', 'duplicate']);
  });

  it('are of another day than the one asked for, which a row with no day is not', async () => {
    const model = trades((_, { sources: { internal } }) => {
      internal.fields.traded = { type: 'date', optional: true };
      internal.day = 'traded';
    });
    const ours = ['2026-06-02', '2026-06-03', ''].map((traded, at) => trade(at, { traded }));
    expect((await run(model, ours, [], { onlyThatDay: true })).statuses('master')).toEqual([
      'unmatched_internal',
      'excluded',
      'unmatched_internal',
    ]);
    expect((await run(model, ours, [])).counts).toEqual({ unmatched_internal: 3 });
  });
});

describe('several rows with one key', () => {
  const fills = (...legs) =>
    legs.map(([volume_mwh, price_usd], at) => trade(10 + at, { counterparty_id: 'CP1', volume_mwh, price_usd }));
  const summed = trades(({ passes }) => (passes[0].whenSeveral = 'sum'));

  it('are one collision, never a fan-out', async () => {
    expect((await run(trades(), fills([1, 30], [2, 30]), fills([1, 30], [2, 30]))).counts).toEqual({
      key_collision: 1,
    });
  });

  it.each([
    [fills([75, 29], [25, 33]), 'reconciled', ['0', '0']],
    [fills([75, 33], [25, 27]), 'price_break', ['0', '1.5']],
    [fills([60, 30], [30, 31]), 'volume_break', ['-10', '0.33333333']],
    [fills([5, 20], [-5, 30]), 'volume_break', ['-100', '-30.5']],
    [fills([100, 30], ['', 30]), 'missing_value', ['', '']],
  ])('add up at their weighted price (%#)', async (theirs, status, gaps) => {
    expect((await run(summed, [trade(1)], theirs)).lines()[0]).toMatchObject({ status, gaps });
  });

  it('are judged on the exact mean, though it has no end', async () => {
    const ours = fills([2, 30], [1, 31]);
    expect((await run(summed, ours, fills([2, 30.01], [1, 31.01]))).counts).toEqual({ reconciled: 1 });
    expect((await run(summed, ours, fills([2, 30.01], [1, '31.010000000001']))).counts).toEqual({ price_break: 1 });
  });
});

describe('carried rows', () => {
  it('pair only with today’s unmatched rows, and stay out if they find nothing', async () => {
    const carried = { master: [trade(1), trade(2, { price_usd: 29 }), trade(3), trade(4)], matcher: [trade(4)] };
    const { counts, passes } = await run(trades(), [trade(3)], many(3, 1), { carried });
    expect(passes('matcher')).toEqual(['carried', 'carried', 'key']);
    expect(counts).toEqual({ reconciled: 2, price_break: 1 });
  });
});

describe('the alert', () => {
  const broken = (count) => [...many(count, 0, { price_usd: 31 }), ...many(100 - count, count)];

  it.each([
    ['1% of breaks', many(100), broken(1), 'info', '0.01'],
    ['2% of breaks', many(100), broken(2), 'warning', '0.02'],
    ['5% of breaks', many(100), broken(5), 'warning', '0.05'],
    ['6% of breaks', many(100), broken(6), 'critical', '0.06'],
    ['10 unmatched external rows', many(190), many(200), 'info', '0'],
    ['11 unmatched external rows', many(300), many(311), 'critical', '0'],
    ['exceptions above 5%', many(100), many(94), 'warning', '0'],
    ['an invalid row', [...many(100), trade(100, { trade_id: 'x' })], many(100), 'warning', '0'],
    ['no pair', [trade(1)], [], 'critical', '0'],
    ['two breaks in three', many(3), broken(2).slice(0, 3), 'critical', '0.666667'],
  ])('for %s', async (_, ours, theirs, alert, breakRate) => {
    expect(await run(trades(), ours, theirs)).toMatchObject({ alert, breakRate });
  });
});
