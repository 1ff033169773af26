import { expect, test } from 'vitest';
import { refusalOf } from '../bureau.ts';
import { breakDesk, trade } from './desk.ts';
import { monthlyDesk, monthlyModel } from './monthly.ts';

const [MONDAY, TUESDAY] = ['2026-06-01', '2026-06-02'];
const [WEST, EAST] = [trade(1), trade(2, { point: 'EAST' })];
const causes = async (desk, state?) => (await desk.list(state)).map(({ cause }) => cause);

test('a code that both sides use is a wrong code, and no mapping is offered', async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [WEST, EAST, trade(3)], [WEST, EAST, trade(3, { point: 'EAST' })]);
  await desk.run(TUESDAY, [trade(4)], [trade(4)]);
  expect(await causes(desk)).toEqual(['wrong_code', 'wrong_code']);
  const [{ id }] = await desk.list();
  expect(await desk.call('breaks.show', { id })).toMatchObject({ isFixable: false });
  expect((await refusalOf(desk.call('breaks.previewFix', { id }))).cause).toContain('both sides use both codes');
});

test.each([
  ['they', WEST],
  ['we', EAST],
])("it is an alias while only %s use the other's code", async (_, shared) => {
  const desk = breakDesk();
  await desk.run(MONDAY, [shared, trade(3)], [shared, trade(3, { point: 'EAST' })]);
  expect(await causes(desk)).toEqual(['alias', 'alias']);
});

test('cleared aliases keep their cause, and are found by their old spelling', async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [WEST], [trade(1, { point: 'OLDNAME' })]);
  await desk.call('models.save', {
    bundle: (await desk.call('breaks.previewFix', { id: (await desk.list())[0].id })).bundle,
  });
  for (let times = 0; times < 2; times++) {
    await desk.call('runs.reconcile', { model: 'trades', date: MONDAY, add: true });
    expect(await causes(desk, 'cleared')).toEqual(['alias', 'alias']);
  }
  const question = { model: 'trades', ended: true, view: { search: 'oldname' }, by: 'cause' };
  expect((await desk.call('breaks.groups', question)).groups).toMatchObject([{ count: 2 }]);
});

test.each([
  ['an alias', [trade(1, { point: 'WH' })]],
  ['a sign', [trade(1, { volume: -100 })]],
  ['a unit', [trade(1, { volume: 100_000 })]],
  ['rounding', [trade(1, { price: '30.4' })]],
  ['a split', [trade(1, { volume: 60 }), trade(1, { id: 2, volume: 40 })]],
])('the saved fix for %s is offered for a run that came before it, and not made twice', async (_, theirs) => {
  const desk = breakDesk();
  await desk.run(MONDAY, [WEST], theirs);
  const breaks = await desk.list();
  const preview = () => desk.call('breaks.previewFix', { id: breaks[0].id });
  const { bundle, isSaved } = await preview();
  expect(isSaved).toBe(false);
  const { version } = await desk.call('models.save', { bundle });
  expect(await preview()).toMatchObject({ isSaved: true, version, cleared: { count: breaks.length } });
});

test('a fix is not saved over a version that came after its preview', async () => {
  const desk = breakDesk();
  await desk.run(MONDAY, [WEST], [trade(1, { point: 'WH' })]);
  const [{ id }] = await desk.list();
  const { stamp, bundle } = await desk.call('breaks.previewFix', { id });
  await desk.call('models.save', { bundle: { ...bundle, model: { ...bundle.model, description: 'Changed' } } });
  expect((await refusalOf(desk.call('breaks.saveFix', { id, stamp }))).code).toBe('figures.moved');
  expect(await desk.call('breaks.saveFix', { id })).toMatchObject({ version: 1 });
});

test.each([
  ['SELL', 'wrong_code', false],
  ['BOUGHT', 'alias', true],
])(
  "under a rule's mapping, %s for BUY is a %s, and Results agrees on whether to map it",
  async (code, cause, isOffered) => {
    const rules = [
      { function: 'exact_match', master: ['firm'] },
      { function: 'string_map', master: ['side'], mapping: 'sides' },
    ];
    const desk = monthlyDesk({
      ...monthlyModel({ matcher: { passes: [{ name: 'net', whenSeveral: 'sum', rules }] } }),
      mappings: { sides: {} },
    });
    const tied = ['BASALT,BUY,1,1', 'CORVUS,SELL,2,2'];
    const { run } = await desk.run(MONDAY, ['ALDER,BUY,5,5', ...tied], [`ALDER,${code},5,5`, ...tied]);
    const [{ id, cause: found }] = await desk.list();
    const { matcher, line } = (await desk.call('breaks.show', { id })).at;
    const explained = JSON.stringify(await desk.call('results.explain', { run, matcher, line }));
    expect([found, explained.includes('"mapping":"sides"')]).toEqual([cause, isOffered]);
  },
);
