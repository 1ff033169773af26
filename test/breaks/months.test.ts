import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { monthlyDesk, monthlyModel } from './monthly.ts';

const [NOVEMBER, DECEMBER, JANUARY] = ['2026-11-30', '2026-12-15', '2027-01-29'];
const alder = (mwh, price = 10) => `ALDER,BUY,${mwh},${price}`;
const OTHER = 'OTHER,SELL,1,1';

describe('rows with no id, under a key with no date', () => {
  test('a later month neither clears nor overwrites an earlier one, in any order of runs', async () => {
    const months = [
      [NOVEMBER, [alder(100)], [alder(105)]],
      [DECEMBER, [alder(100)], [alder(100)]],
      [JANUARY, [alder(100)], [alder(101)]],
    ];
    const lists = [];
    for (const order of [months, [...months.toReversed(), ...months]]) {
      const desk = monthlyDesk();
      for (const month of order) await desk.run(...month);
      expect(await desk.states()).toEqual(['open 50.00', 'open 10.00']);
      lists.push((await desk.list()).map(({ id, firstSeen }) => [id, firstSeen]));
      await desk.run(NOVEMBER, [alder(100)], [alder(100)]);
      expect(await desk.states()).toEqual(['cleared 50.00', 'open 10.00']);
    }
    expect(lists[1]).toEqual(lists[0]);
  });

  test('an unmatched row outlasts a month that ties, and is carried to its late counterpart', async () => {
    const desk = monthlyDesk();
    await desk.run(NOVEMBER, [alder(100), OTHER], [OTHER]);
    await desk.run(DECEMBER, [alder(7)], [alder(7)]);
    const [{ id }] = await desk.list();
    await desk.run(JANUARY, [OTHER], [alder(100, 11), OTHER]);
    const paired = [{ id, status: 'price_break', impact: '100.00', firstSeen: NOVEMBER }];
    expect(await desk.list()).toMatchObject(paired);
    await desk.run(NOVEMBER, [alder(100, 11), OTHER], [OTHER]);
    expect(await desk.list()).toMatchObject(paired);
    await desk.run(JANUARY, [OTHER], [alder(100, 11), OTHER]);
    expect(await desk.list()).toMatchObject([{ id, state: 'cleared' }]);
  });

  test('a cumulative source repeats its rows, so a later date clears them', async () => {
    const desk = monthlyDesk(monthlyModel({ ours: { cumulative: true }, theirs: { cumulative: true } }));
    await desk.run(NOVEMBER, [alder(100)], [alder(105)]);
    await desk.run(DECEMBER, [alder(100), alder(7)], [alder(100), alder(7)]);
    expect(await desk.states()).toEqual(['cleared 50.00']);
  });

  test('against a cumulative source, their earlier row stays in its break', async () => {
    const desk = monthlyDesk(monthlyModel({ ours: { cumulative: true }, theirs: { cumulative: false } }));
    await desk.run(NOVEMBER, [alder(100)], [alder(105)]);
    await desk.run(DECEMBER, [alder(100), alder(7)], [alder(7)]);
    expect(await desk.states()).toEqual(['open 50.00']);
  });

  test('ids on our side alone do not let their next total stand for the last', async () => {
    const desk = monthlyDesk(
      monthlyModel({ ours: { id: 'price' }, theirs: { like: undefined, fields: monthlyModel().sources.ours.fields } }),
    );
    await desk.run(NOVEMBER, [alder(100, 1)], [alder(105, 1)]);
    await desk.run(DECEMBER, [alder(100, 2)], [alder(100, 2)]);
    await desk.run(JANUARY, [alder(100, 3)], [alder(101, 3)]);
    expect(await desk.states()).toEqual(['open 5.00', 'open 3.00']);
  });
});

/**
 * Written by the release of format 1. November has a break for each firm. EIDER's was cleared by a corrected file.
 * December cleared CORVUS's, and wrote its own $70 over DUNLIN's $40.
 */
describe('a workspace whose months share their break ids', () => {
  const STORED = {
    '3fef6108f23d237f': 'FULMAR open -6000.00',
    b57fc3a9552c255b: 'FULMAR open 6000.00',
    '48e2ed51bf0814ec': 'DUNLIN disputed 70.00 Called DUNLIN',
    '0c8bc89ab0c5296f': 'EIDER cleared 50.00 Called EIDER',
    '1149f581b1fe6ea1': 'CORVUS cleared 30.00 Called CORVUS',
    '35009cde2e062881': 'BASALT accepted 20.00',
    '2fe490bed87c7e8e': 'ALDER disputed 10.00 Called ALDER',
  };

  function released() {
    const desk = monthlyDesk();
    copyFileSync(join(import.meta.dirname, '../fixtures/corrected/format-1-months.tieout'), desk.workspacePath);
    const told = ({ id, key, state, impact, notes }) => [
      id,
      [key.firm, state, impact, ...notes.map(({ text }) => text)].join(' '),
    ];
    return { ...desk, byId: async () => Object.fromEntries((await desk.list()).map(told)) };
  }

  test('shows what it stored, with wrong codes known for what they are, and later months leave it alone', async () => {
    const desk = released();
    expect(await desk.byId()).toEqual(STORED);
    expect((await desk.list()).flatMap(({ cause }) => cause ?? [])).toEqual(['wrong_code', 'wrong_code']);
    await desk.run('2026-12-20', [alder(5), 'BASALT,BUY,5,10'], [alder(5), 'BASALT,BUY,14,10']);
    const after = await desk.byId();
    expect(after).toMatchObject(STORED);
    expect(Object.values(after).filter((told) => !Object.values(STORED).includes(told))).toEqual(['BASALT open 90.00']);
    expect((await desk.call('audit.verify', {})).problems).toEqual([]);
  });

  test.each([NOVEMBER, DECEMBER])("running %s again gives November's breaks back, under their ids", async (date) => {
    const desk = released();
    await desk.call('runs.reconcile', { model: 'monthly', date, add: true });
    const after = await desk.byId();
    expect(after).toMatchObject({
      ...STORED,
      '48e2ed51bf0814ec': 'DUNLIN disputed 40.00 Called DUNLIN',
      '1149f581b1fe6ea1': 'CORVUS open 30.00 Called CORVUS',
    });
    expect(Object.keys(after).flatMap((id) => (id in STORED ? [] : after[id]))).toEqual(['DUNLIN open 70.00']);
    for (const again of [NOVEMBER, DECEMBER])
      await desk.call('runs.reconcile', { model: 'monthly', date: again, add: true });
    expect(await desk.byId()).toEqual(after);
    expect((await desk.call('audit.verify', {})).problems).toEqual([]);
  });

  test("a month's corrected file reopens a cleared break with its notes, and leaves the next month's alone", async () => {
    const desk = released();
    await desk.run(NOVEMBER, ['DUNLIN,BUY,400,10', 'EIDER,BUY,500,10'], ['DUNLIN,BUY,400,10', 'EIDER,BUY,506,10']);
    const after = await desk.byId();
    expect(after['0c8bc89ab0c5296f']).toBe('EIDER open 60.00 Called EIDER');
    expect(after['48e2ed51bf0814ec']).toBe('DUNLIN disputed 70.00 Called DUNLIN');
  });
});

test('a renamed field keeps its values in open breaks, and their rows are still carried', async () => {
  const desk = monthlyDesk();
  await desk.run(NOVEMBER, [alder(100), OTHER], [OTHER]);
  const [{ id }] = await desk.list();
  const bundle = await desk.call('models.rename', {
    bundle: { model: monthlyModel(), scripts: [] },
    what: { kind: 'field', source: 'ours' },
    from: 'firm',
    to: 'party',
  });
  await desk.run(DECEMBER, [OTHER], [OTHER], bundle.model);
  expect(await desk.list()).toMatchObject([{ id, state: 'open', key: { party: 'ALDER' } }]);
  await desk.run(JANUARY, [OTHER], [alder(100), OTHER], bundle.model);
  expect(await desk.list()).toMatchObject([{ id, state: 'cleared' }]);
});
