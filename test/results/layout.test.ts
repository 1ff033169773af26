import { join } from 'node:path';
import { expect, test } from 'vitest';
import { breakDesk, trade } from '../breaks/desk.ts';
import { bureau } from '../bureau.ts';

const VIEW = { filters: [], search: '', sort: [] };

async function shown(call, matcher = 'external', run = 1) {
  const page = await call('results.page', { run, matcher, view: VIEW, start: 0, count: 200 });
  const columns = page.columns.map((column, at) => ({ ...column, sum: page.totals[at] }));
  return { ...page, columns, ids: columns.filter(({ hidden }) => !hidden).map(({ id }) => id) };
}

test('dollars and the field that differs come first, and a field that agrees is shown once', async () => {
  const { call, run } = breakDesk();
  await run('2026-06-01', [trade(1), trade(2)], [trade(1, { volume: '100.0' }), trade(2, { price: 31 })]);
  const { ids, columns } = await shown(call);
  expect(ids.slice(0, 5)).toEqual(['status', 'impact', 'master.price_usd', 'matcher.price_usd', 'gap.price']);
  expect(ids.filter((id) => id.includes('volume'))).toEqual(['master.volume_mwh']);
  expect(columns.find(({ id }) => id === 'master.volume_mwh')).toMatchObject({ label: 'Volume', sum: '200' });
});

test('with an unmatched row each side keeps its total, and the columns are those of any other run', async () => {
  const { call, run } = breakDesk();
  await run('2026-06-01', [trade(1)], [trade(1)]);
  await run('2026-06-01', [trade(1), trade(2)], [trade(1)]);
  const [before, after] = [await shown(call), await shown(call, 'external', 2)];
  const sums = after.columns.filter(({ id, hidden }) => id.endsWith('volume_mwh') && !hidden).map(({ sum }) => sum);
  expect(sums).toEqual(['200', '100']);
  expect(after.ids.filter((id) => id.includes('price'))).toEqual(['both.price']);
  expect(after.columns.map(({ id }) => id).sort()).toEqual(before.columns.map(({ id }) => id).sort());
});

test('futures that match sign aside and through mappings show each field once, with no total of lots', async () => {
  const { call, file } = bureau();
  const etrm = ['product,buy_sell,absolute,price,lots,venue', 'TTF Gas Futures,Sell,2027M01,31,-10,ICE Endex'];
  const ice = ['instrument,side,absolute,price,lots', 'TFM,S,Jan-27,31.0,10'];
  const files = Object.entries({ etrm, ice }).map(([source, rows]) => ({ source, path: file(`${source}.csv`, rows) }));
  await call('runs.reconcile', { model: 'trade-capture', files });
  const { ids, totals, rows } = await shown(call, 'ice');
  expect(rows[0].cells[0]).toBe('reconciled');
  expect(ids.slice(1, 6)).toEqual(['absolute', 'price', 'lots', 'product', 'buy_sell'].map((name) => `both.${name}`));
  expect(totals.filter(Boolean)).toEqual([]);
});

test('rows that are alike but add up differently show both sides and the gap', async () => {
  const { call, file } = bureau();
  const passes = [{ whenSeveral: 'sum', rules: [{ function: 'exact_match', master: 'deal' }] }];
  const model = {
    name: 'fills',
    master: 'ours',
    sources: { ours: { fields: { deal: { type: 'code' }, size: { type: 'decimal' } } }, theirs: { like: 'ours' } },
    matchers: [{ source: 'theirs', passes, compare: [{ name: 'size', master: 'size' }] }],
  };
  await call('models.save', { bundle: { model } });
  const side = (source, ...rows) => ({ source, path: file(`${source}.csv`, ['deal,size', ...rows]) });
  await call('runs.reconcile', { model: 'fills', files: [side('ours', 'A,5'), side('theirs', 'A,5', 'A,5')] });
  expect((await shown(call, 'theirs')).ids).toEqual(
    expect.arrayContaining(['master.size', 'matcher.size', 'gap.size']),
  );
});

/** The mappings on offer for each line that has the text. */
async function offers(call, text) {
  const { rows } = await shown(call);
  const lines = rows.filter(({ cells }) => cells.includes(text)).map(({ index }) => index);
  const explained = await Promise.all(
    lines.map((line) => call('results.explain', { run: 1, matcher: 'external', line })),
  );
  return explained.map(({ search }) => search.candidates[0].mappings);
}

async function countsWith(call, entries) {
  const { model, date, bundle } = await call('results.withMappings', { run: 1, entries });
  await call('models.save', { bundle });
  return (await call('runs.reconcile', { model, date, add: true })).matchers[0].counts;
}

test("the sample's CHI-CG is offered as a spelling of ours, and the mapping reconciles it", async () => {
  const { call } = bureau();
  const sample = (source) => ({ source, path: join(import.meta.dirname, `../../assets/samples/trades/${source}.csv`) });
  const first = await call('runs.reconcile', { model: 'trades', files: ['internal', 'external'].map(sample) });
  const [entries] = await offers(call, 'CHI-CG');
  expect(entries).toEqual([{ source: 'external', field: 'delivery_point', from: 'CHI-CG', to: 'CHICAGO-CITYGATE' }]);
  expect((await countsWith(call, entries)).reconciled).toBe(first.matchers[0].counts.reconciled + 1);
});

test('a field without a mapping gets one', async () => {
  const { call, run } = breakDesk();
  await run('2026-06-01', [trade(1)], [trade(1, { party: 'ALDER LLC' })]);
  expect(await countsWith(call, (await offers(call, 'ALDER LLC'))[0])).toEqual({ reconciled: 1 });
});

test.each([
  ['a point that we trade at too', 'EAST', {}],
  ['a point that the mapping knows as itself', 'PJM-WEST', {}],
  ['a row whose price differs as well', 'WST', { price: 35 }],
])('no mapping is offered for %s', async (_name, point, changes) => {
  const { call, run } = breakDesk();
  const other = trade(2, { point: 'EAST' });
  await run('2026-06-01', [trade(1), other], [trade(1, { point, ...changes }), other]);
  expect(await offers(call, 'WEST')).toEqual([[]]);
});
