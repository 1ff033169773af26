import { join } from 'node:path';
import { expect, test } from 'vitest';
import { breakDesk, trade } from '../breaks/desk.ts';
import { bureau, refusalOf } from '../bureau.ts';

const field = (source) => ({ kind: 'field', source });
const bundleOf = async (call, name) => (await call('models.show', { name })).bundle;

test.each([
  ['trades', ['internal', 'external']],
  ['trade-capture', ['etrm', 'ice', 'marex', 'abn']],
  ['tolerance', ['left', 'right']],
])('%s matches as before with every field, source and mapping renamed', async (name, sources) => {
  const { call } = bureau();
  const sample = (source) => ({
    source,
    path: join(import.meta.dirname, `../../assets/samples/${name}/${source}.csv`),
  });
  await call('runs.reconcile', { model: name, files: sources.map(sample) });
  let bundle = await bundleOf(call, name);
  const rename = async (what, from) => {
    bundle = await call('models.rename', { bundle, what, from, to: `new ${from}` });
    expect((await call('models.check', { bundle })).fault).toBeUndefined();
  };
  for (const mapping of Object.keys(bundle.model.mappings ?? {})) await rename({ kind: 'mapping' }, mapping);
  for (const source of sources) {
    const own = Object.keys(bundle.model.sources[source].fields ?? {}).filter((one) => !one.startsWith('new '));
    for (const one of own) await rename(field(source), one);
    await rename({ kind: 'source' }, source);
  }
  const { matchers } = await call('models.try', { bundle, run: 1 });
  expect(matchers).toHaveLength(sources.length - 1);
  for (const { before, after } of matchers)
    expect([after.counts, after.dollars]).toEqual([before.counts, before.dollars]);
});

test('a field is followed into filters, layouts and sums, and only on its own side', async () => {
  const { call } = bureau();
  const fields = { from: { type: 'date' }, to: { type: 'date' }, lots: { type: 'decimal' } };
  const model = {
    name: 'strips',
    master: 'a',
    sources: { a: { fields, layouts: [{ fields: { lots: { factor: '-1' } } }] }, b: { fields } },
    matchers: [
      {
        source: 'b',
        pre: ['master', 'matcher'].map((side) => ({ function: `filter_${side}_data`, value: 'lots=5' })),
        passes: [{ rules: [{ function: 'exact_match', master: 'lots' }] }],
        post: [{ function: 'stripDates', master: ['from', 'to'], value: 'lots' }],
        compare: [{ name: 'size', master: 'lots', toleranceFor: { 'lots=5': '1' } }],
      },
    ],
  };
  const bundle = await call('models.rename', {
    bundle: { model: JSON.parse(JSON.stringify(model)) },
    what: field('a'),
    from: 'lots',
    to: 'size',
  });
  expect(bundle.model.sources.a.fields.size).toEqual({ type: 'decimal', column: 'lots' });
  expect(bundle.model.sources.a.layouts).toEqual([{ fields: { size: { factor: '-1' } } }]);
  expect(bundle.model.sources.b).toEqual(model.sources.b);
  expect(bundle.model.matchers[0]).toMatchObject({
    pre: [{ value: 'size=5' }, { value: 'lots=5' }],
    passes: [{ rules: [{ master: ['size'], matcher: ['lots'] }] }],
    post: [{ value: 'size=lots' }],
    compare: [{ master: 'size', matcher: 'lots', toleranceFor: { 'size=5': '1' } }],
  });
});

test('open breaks keep their ids, and a late row still clears one, after renaming', async () => {
  const { call, run, list } = breakDesk();
  await run('2026-06-01', [trade(1), trade(2)], [trade(2, { price: 31 })]);
  const ids = async () => Object.fromEntries((await list()).map(({ status, id }) => [status, id]));
  const before = await ids();
  let bundle = await bundleOf(call, 'trades');
  for (const from of ['trade_id', 'delivery_point', 'price_usd', 'counterparty_id'])
    bundle = await call('models.rename', { bundle, what: field('external'), from, to: from.toUpperCase() });
  await call('models.save', { bundle });
  await run('2026-06-02', [trade(3)], [trade(1), trade(3)]);
  expect(await ids()).toEqual({ price_break: before.price_break });

  bundle = await call('models.rename', { bundle, what: { kind: 'source' }, from: 'external', to: 'confirms' });
  await call('models.save', { bundle });
  await call('runs.reconcile', { model: 'trades', date: '2026-06-01', add: true });
  expect((await ids()).price_break).toBe(before.price_break);
  expect((await call('audit.verify', {})).problems).toEqual([]);
});

test('a name that is taken, or that earlier runs know as another, is refused', async () => {
  const { call, run } = breakDesk();
  await run('2026-06-01', [trade(1)], [trade(1)]);
  const rename = (bundle, from, to) => call('models.rename', { bundle, what: field('internal'), from, to });
  const bundle = await rename(await bundleOf(call, 'trades'), 'price_usd', 'price');
  expect((await refusalOf(rename(bundle, 'volume_mwh', 'price'))).cause).toBe('There is a field "price" already.');
  expect((await refusalOf(rename(bundle, 'volume_mwh', 'price_usd'))).cause).toContain('Earlier runs know');
  expect((await rename(bundle, 'price', 'price_usd')).model.sources.internal.fields.price_usd.formerly).toEqual([
    'price',
  ]);
});
