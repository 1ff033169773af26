import { expect, test } from 'vitest';
import { breakDesk, trade } from '../breaks/desk.ts';
import { HEADER, line } from '../ledger/desk.ts';

const DAY = '2026-06-02';
const ours = [trade(1), trade(2, { party: 'BIRCH' }), trade(3, { party: 'BIRCH', point: 'EAST' })];
const theirs = [...ours.slice(0, 2), trade(3, { party: 'BIRCH', point: 'EAST', price: 31 })];

test('a search finds the lines of runs, breaks and the ledger that have every word, in either case', async () => {
  const desk = breakDesk();
  await desk.run(DAY, ours, theirs);
  await desk.call('ledger.import', { files: [desk.file('pjm.csv', [HEADER, line(0, 100, undefined, 'EAST')])] });
  const search = (text) => desk.call('search.all', { text });
  const counts = async (text) => (await search(text)).runs.map((hit) => hit.counts);

  expect(await counts('birch')).toEqual([{ reconciled: 1, price_break: 1 }]);
  expect(await counts('west BIRCH')).toEqual([{ reconciled: 1 }]);
  const [{ id }] = await desk.list();
  expect(await search('east')).toMatchObject({ breaks: [{ id }], breakCount: 1, ledgerLines: 1 });
  for (const text of ['alder east', '%', '.*'])
    expect(await search(text)).toEqual({ searched: 1, runs: [], breaks: [], breakCount: 0, ledgerLines: 0 });
});

test('a search says which runs were replaced, and which were what-ifs', async () => {
  const desk = breakDesk();
  await desk.run(DAY, ours, theirs);
  await desk.run(DAY, ours, ours);
  await desk.run(DAY, ours, theirs, { whatIf: true });
  const { runs } = await desk.call('search.all', { text: 'TRD-00000003' });
  expect(runs.toSorted((a, b) => a.run - b.run)).toMatchObject([
    { run: 1, replaced: true, whatIf: false, counts: { price_break: 1 } },
    { run: 2, replaced: false, whatIf: false, counts: { reconciled: 1 } },
    { run: 3, replaced: false, whatIf: true, counts: { price_break: 1 } },
  ]);
});
