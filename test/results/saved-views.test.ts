import { expect, test } from 'vitest';
import { bureau, refusalOf } from '../bureau.ts';

const OWNER = { model: 'trades', matcher: 'external' };
const LARGE = {
  filters: [{ column: 'impact', test: 'above', values: ['500'], absolute: true }],
  search: 'west',
  sort: [{ column: 'impact', descending: true }],
};

function viewDesk() {
  const { call } = bureau();
  return {
    call,
    save: (name, view, owner = OWNER) => call('results.saveView', { ...owner, name, view }),
    views: (owner = OWNER) => call('results.views', owner),
  };
}

test('a view comes back as it was saved, is replaced under its name, and can be deleted', async () => {
  const { call, save, views } = viewDesk();
  await save('Large', LARGE);
  expect(await views()).toEqual([{ name: 'Large', view: LARGE }]);
  await save('Large', { ...LARGE, search: 'east' });
  await save('__proto__', LARGE);
  expect(await views()).toHaveLength(2);
  await save('__proto__', null);
  expect(await views()).toEqual([{ name: 'Large', view: { ...LARGE, search: 'east' } }]);
  expect((await call('audit.verify', {})).problems).toEqual([]);
});

test('a view belongs to one matcher of one model, however alike their names are', async () => {
  const { save, views } = viewDesk();
  await save('Large', LARGE);
  for (const other of [
    { model: 'trade' },
    { model: 'trade_' },
    { model: '%' },
    { model: 'Trades' },
    { matcher: 'ext' },
  ])
    expect(await views({ ...OWNER, ...other })).toEqual([]);
});

test('a view needs a name', async () => {
  const { save, views } = viewDesk();
  expect((await refusalOf(save(' ', LARGE))).cause).toBe('The name is needed.');
  expect(await views()).toEqual([]);
});
