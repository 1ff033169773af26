import { existsSync, readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { breakDesk, trade } from './desk.ts';
import { monthlyDesk, monthlyModel } from './monthly.ts';

const DAY = '2026-06-02';

function packer(desk) {
  const out = desk.path('claim.zip');
  const members = () => unzipSync(readFileSync(out));
  return {
    ...desk,
    out,
    ids: async () => (await desk.list()).map(({ id }) => id),
    pack: (ids, more = {}) => desk.call('disputes.package', { about: { breaks: { ids } }, out, ...more }),
    figures: () => Papa.parse(strFromU8(members()['figures.csv']).trim(), { header: true }).data,
    text: () =>
      Object.values(members())
        .map((bytes) => strFromU8(bytes))
        .join(),
  };
}

describe("a group's totals", () => {
  test.each([
    [
      ['A,BUY,10,40', 'A,BUY,30,44'],
      ['A,BUY,42,43'],
      { 'Volume, ours': '40', 'Volume, yours': '42', 'Volume, difference': '2', 'Price, ours': '43', Amount: '86.00' },
    ],
    [
      ['A,BUY,100,40', 'A,BUY,-100,45'],
      ['A,BUY,100,45', 'A,BUY,-100,40'],
      { 'Volume, ours': '0', 'Price, ours': '-2.5', 'Price, yours': '2.5', Amount: '1000.00' },
    ],
  ])('come first, for %j against %j', async (ours, theirs, totals) => {
    const desk = packer(monthlyDesk());
    await desk.run(DAY, ours, theirs);
    await desk.pack(await desk.ids());
    const [first, ...rows] = desk.figures();
    expect(first).toMatchObject(totals);
    expect(rows.map(({ Amount }) => Amount)).toEqual(['', '']);
  });
});

describe('a partner', () => {
  test.each([
    ['a shifted hour', { hour: 4 }],
    ['an alias', { point: 'WH' }],
    ['a wrong code', { point: 'EAST' }],
  ])('comes along with %s, and the claim is the net', async (_, change) => {
    const desk = packer(breakDesk());
    const tied = [trade(2, { volume: 5 }), trade(3, { volume: 5, point: 'EAST' })];
    await desk.run(DAY, [trade(1), ...tied], [trade(1, { ...change, price: '30.01' }), ...tied]);
    for (const id of await desk.ids())
      expect(await desk.pack([id])).toMatchObject({ amount: '1.00', count: 2, partners: 1, revision: 1 });
    expect((await desk.list()).map(({ state }) => state)).toEqual(['disputed', 'disputed']);
    expect(await desk.call('disputes.list', {})).toHaveLength(1);
  });

  test("stays behind if it is another counterparty's", async () => {
    const desk = packer(breakDesk());
    await desk.run(DAY, [trade(1)], [trade(1, { party: 'BASALT' })]);
    const { id } = (await desk.list()).find(({ key }) => key.counterparty_id === 'ALDER');
    expect(await desk.pack([id])).toMatchObject({ amount: '-3000.00', warnings: [expect.stringContaining('in full')] });
    expect(desk.text()).not.toContain('BASALT');
  });
});

describe('a model with no counterparty field', () => {
  async function unnamed() {
    const desk = packer(monthlyDesk(monthlyModel({ matcher: { counterparty: undefined } })));
    await desk.run(
      DAY,
      ['ALDER,BUY,9,10', 'BASALT,BUY,5,10', 'CORVUS,BUY,1,1'],
      ['ALDER,BUY,9,19', 'BASALT,BUY,5,15', 'DUNLIN,BUY,1,1'],
    );
    return { desk, ids: await desk.ids() };
  }

  test('asks whom the rows are for, and says where they differ', async () => {
    const { desk, ids } = await unnamed();
    expect(await desk.pack(ids.slice(0, 2))).toMatchObject({
      party: 'theirs',
      isUnnamed: true,
      warnings: [expect.stringMatching(/firm.*ALDER.*BASALT/)],
    });
    expect(await desk.pack([ids[0]], { to: 'Alder Energy' })).toMatchObject({ party: 'Alder Energy' });
  });

  test('holds every row to a firm that one of them names', async () => {
    const { desk, ids } = await unnamed();
    expect((await refusalOf(desk.pack(ids.slice(0, 2), { to: 'alder' }))).cause).toContain('several counterparties');
    const { id } = (await desk.list()).find(({ key }) => key.firm === 'CORVUS');
    expect(await desk.pack([id], { to: 'Corvus' })).toMatchObject({ party: 'CORVUS', count: 1 });
    expect(desk.text()).not.toContain('DUNLIN');
  });
});

describe('sending', () => {
  async function three() {
    const desk = packer(breakDesk());
    const rerun = (...prices) =>
      desk.run(
        DAY,
        [1, 2, 3].map((n) => trade(n)),
        prices.map((price, at) => trade(at + 1, { price })),
      );
    await rerun('33', '32', '31');
    return { desk, rerun, ids: await desk.ids() };
  }

  test("a cleared break, a past due date and another firm's name are refused, and no file is left", async () => {
    const { desk, rerun, ids } = await three();
    await rerun('30', '32', '31');
    expect((await refusalOf(desk.pack(ids))).cause).toContain('is cleared');
    expect((await refusalOf(desk.pack([ids[1]], { due: '2020-01-05' }))).cause).toContain('in the past');
    expect((await refusalOf(desk.pack([ids[1]], { to: 'BASALT' }))).cause).toContain('may not see them');
    expect(existsSync(desk.out)).toBe(false);
  });

  test('a reference in use takes only a package that keeps its items, as its next revision', async () => {
    const { desk, ids } = await three();
    await desk.pack([ids[0]], { reference: 'R1' });
    expect((await refusalOf(desk.pack([ids[1]], { reference: 'r1' }))).cause).toMatch(/R1.* is in use/);
    for (let times = 0; times < 2; times++)
      expect(await desk.pack(ids.slice(0, 2), { reference: 'R1' })).toMatchObject({ revision: 2, amount: '500.00' });
    expect(desk.text()).toContain('Dispute R1, revision 2');
    expect(await desk.call('disputes.list', {})).toMatchObject([{ reference: 'R1', revision: 2, count: 2 }]);
    expect((await desk.pack(ids)).warnings).toEqual(['2 items were claimed before, under R1.']);
    expect((await desk.call('audit.verify', {})).problems).toEqual([]);
  });

  test('a reopened break is disputed again by the same package', async () => {
    const { desk, ids } = await three();
    const { reference } = await desk.pack([ids[0]]);
    await desk.call('breaks.set', { breaks: { ids: [ids[0]] }, state: 'open' });
    expect(await desk.pack([ids[0]])).toMatchObject({ reference, revision: 1 });
    expect((await desk.list())[0]).toMatchObject({ state: 'disputed', dispute: reference });
  });

  test('nothing is sent on figures that have moved since they were shown', async () => {
    const { desk, rerun, ids } = await three();
    const preview = () => desk.call('disputes.preview', { about: { breaks: { ids } } });
    const { stamp } = await preview();
    await rerun('34', '31', '31');
    expect((await refusalOf(desk.pack(ids, { stamp }))).code).toBe('figures.moved');
    expect([existsSync(desk.out), await desk.call('disputes.list', {})]).toEqual([false, []]);
    expect(await desk.pack(ids, { stamp: (await preview()).stamp })).toMatchObject({ amount: '600.00' });
  });
});
