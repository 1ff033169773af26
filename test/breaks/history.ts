import { expect, vi } from 'vitest';
import { bureau } from '../bureau.ts';
import { SimpleQueue } from './simple-queue.ts';

/** What someone does once a run has been worked out, and before it is stored. */
const pending = vi.hoisted(() => []);

vi.mock('../../core/store/transact.ts', async (original) => {
  const real = await original();
  const transact = (context, prepare) =>
    real.transact(context, async (db) => {
      const proposed = await prepare(db);
      await pending.pop()?.();
      return proposed;
    });
  return { ...real, transact };
});

/** The last three are late enough to retire what was accepted of the first three. */
const DATES = ['2026-06-01', '2026-06-02', '2026-06-03', '2026-07-20', '2026-07-21', '2026-07-22'];
const FIRST_LATE = 3;
const SIDES = ['ours', 'theirs'];

const modelOf = (rows) => ({
  name: 'deals',
  master: 'ours',
  sources: {
    ours: {
      fields: { ref: { type: 'code' }, deal: { type: 'code' }, due: { type: 'date' }, price: { type: 'decimal' } },
      ...(rows.startsWith('ids') && { id: 'ref' }),
    },
    theirs: { like: 'ours' },
  },
  matchers: [
    {
      source: 'theirs',
      passes: [
        {
          name: 'key',
          whenSeveral: rows.endsWith('repeat') ? 'pair' : 'collide',
          rules: [{ function: 'exact_match', master: rows === 'a date in the key' ? ['deal', 'due'] : ['deal'] }],
        },
      ],
      compare: [{ name: 'price', master: 'price' }],
      impact: ['price'],
    },
  ],
});

/** The rows of a date's files, less any random ones of which the simple queue cannot speak. */
function rowsOf(history, date, deals, isRandom) {
  const { simple } = history;
  const day = DATES.indexOf(date);
  return deals.flatMap((prices, number) => {
    const deal = `D${number}`;
    let sides = SIDES.filter((side) => prices[side] !== undefined);
    // Two lone rows of one side would collide when carried, so each side of a deal is alone on one date only.
    if (simple.ofOwnDate && sides.length === 1) sides = sides.filter((side) => day === number + SIDES.indexOf(side));
    // Later files neither clear a retired break nor add to it. They can only bring it back whole.
    const old = simple.openBefore(date).filter((part) => part.deal === deal);
    const mayBeRetired = old.some(({ id }) =>
      history.acts.some((done) => done.ids.includes(id) && done.state === 'accepted'),
    );
    if (isRandom && !simple.ofOwnDate && day > FIRST_LATE && mayBeRetired) {
      const isWhole = old.every((part) => SIDES.every((side) => !part[side] || sides.includes(side)));
      if (simple.repeats || !isWhole || prices.ours === prices.theirs) sides = [];
    }
    return sides.map((side) => ({
      side,
      deal,
      price: prices[side] + 10 * number + (simple.ofOwnDate && sides.length > 1 ? 100 * day : 0),
    }));
  });
}

async function run(history, { day, deals, kept, meanwhile }) {
  const { simple, desk } = history;
  const next = Math.min(DATES.indexOf(simple.dates().at(-1)) + 1, DATES.length - 1);
  const date = DATES[day === 'next' ? next : day];
  const sent = deals.map((deal, number) => (kept & (1 << number) && history.files.get(date)?.[number]) || deal);
  history.files.set(date, sent);
  const rows = rowsOf(history, date, sent, kept !== undefined);
  const lines = (side) =>
    rows.filter((row) => row.side === side).map(({ deal, price }) => `R${deal},${deal},2026-05-01,${price}`);
  const files = SIDES.map((source) => ({
    source,
    path: desk.file(`${source}.csv`, ['ref,deal,due,price', `R0,TIES,2026-05-01,1`, ...lines(source)]),
  }));
  if (meanwhile) pending.push(() => act(history, meanwhile));
  const { whatIf, matchers } = await desk.call('runs.reconcile', { model: history.model, date, files });
  history.told.push(
    `${date} ${rows.map(({ side, deal, price }) => `${deal}.${side}=${price}`).join(' ')} ${whatIf ? 'what-if' : ''}`,
  );
  expect([pending.length, whatIf]).toEqual([0, simple.signedOff.has(date)]);
  if (whatIf) return;
  simple.run(date, rows);
  const { results } = simple.days.get(date);
  const tied = results.filter(({ ours, theirs }) => ours?.price === theirs?.price);
  expect(matchers[0].counts.reconciled, history.told.join('\n')).toBe(tied.length + 1);
}

async function act(history, { verb, pick }) {
  const { simple, desk } = history;
  const one = (list) => list.slice(pick % list.length).slice(0, 1);
  const [all, reason] = [simple.list(), 'Because'];
  const chosen = (breaks) => ({ breaks: { ids: breaks.map(({ id }) => history.ids.get(id)) } });
  const decide = async (command, input, ids, done) => {
    const { entry } = await desk.call(command, { ...input, reason });
    history.told.push(`${command} ${done.state} ${ids} (entry ${entry})`);
    history.acts.push({ ...done, ids, entry });
    simple.decide(ids, history.acts.at(-1));
  };
  const accepted = all.filter(({ state }) => state === 'accepted');
  const [state, targets] =
    {
      accept: ['accepted', one(all)],
      acceptAll: ['accepted', all.filter((found) => found.state !== 'accepted')],
      reopen: ['open', one(accepted)],
      dispute: ['disputed', one(all)],
    }[verb] ?? [];
  const idsOf = (breaks) => breaks.map(({ id }) => id);
  if (targets?.length > 0) await decide('breaks.set', { ...chosen(targets), state }, idsOf(targets), { state });
  if (verb === 'match') {
    const isFree = ({ state, parts }) => ['open', 'disputed'].includes(state) && parts.length === 1;
    const pair = SIDES.flatMap((side) => one(all.filter((found) => isFree(found) && !found.parts[0][side])));
    if (pair.length === 2)
      await decide('breaks.match', chosen(pair), idsOf(pair), { state: 'accepted', match: idsOf(pair) });
  }
  for (const { id } of verb === 'unmatch' ? one(accepted.filter(({ id }) => simple.decisionOn(id).act.match)) : [])
    await decide('breaks.unmatch', { id: history.ids.get(id) }, simple.decisionOn(id).act.match, { state: 'open' });
  for (const done of verb === 'undo' ? one(history.acts.filter(({ undone }) => !undone).reverse()) : []) {
    await desk.call('breaks.undo', { entry: done.entry });
    history.told.push(`undo ${done.entry}`);
    done.undone = true;
  }
  for (const found of verb === 'note' ? one(all) : []) {
    await desk.call('breaks.note', { ...chosen([found]), text: `Note ${pick}` });
    found.notes.push(`Note ${pick}`);
  }
  for (const date of verb === 'signOff' ? one(simple.dates()) : []) {
    const reopen = simple.signedOff.delete(date);
    if (!reopen) simple.signedOff.add(date);
    await desk.call('breaks.signOff', { model: 'deals', date, reopen, reason });
  }
}

/** Both have the same breaks, each under the id that it has always had, and none that needs someone is hidden. */
async function compare(history) {
  const list = async (state?) => (await history.desk.call('breaks.list', { state })).items;
  const [all, due] = [await list('all'), history.simple.list()];
  for (const { id, deal, impact } of due.filter((one) => !history.ids.has(one.id))) {
    const isNew = (item) => item.key.deal === deal && ![...history.ids.values()].includes(item.id);
    history.ids.set(id, all.find((item) => isNew(item) && item.state !== 'cleared' && +item.impact === impact)?.id);
  }
  const seen = (items) =>
    items
      .map(({ id, key, state, impact, notes }) =>
        [key.deal, state, +impact, id, ...notes.map(({ text }) => text)].join(),
      )
      .sort();
  const expected = (breaks) =>
    breaks
      .map(({ id, deal, state, impact, notes }) => [deal, state, impact, history.ids.get(id), ...notes].join())
      .sort();
  expect(seen(all.filter(({ state }) => state !== 'cleared')), history.told.join('\n')).toEqual(expected(due));
  expect(seen(await list()), history.told.join('\n')).toEqual(
    expected(due.filter(({ state }) => state !== 'accepted')),
  );
  expect(all.map(({ id }) => id)).toEqual(expect.arrayContaining([...history.ids.values()]));
}

/** Takes each step in a workspace and in a simple queue, and compares them after each. */
export async function takeSteps(rows, steps) {
  const desk = bureau();
  const history = {
    desk,
    simple: new SimpleQueue({ ofOwnDate: rows === 'neither id nor date', repeats: rows.endsWith('repeat') }),
    model: desk.file('deals.json', JSON.stringify(modelOf(rows))),
    /** The workspace's id for each of the simple queue's breaks. */
    ids: new Map(),
    files: new Map(),
    acts: [],
    /** The steps so far, to explain a failure. */
    told: [],
  };
  for (const step of steps) {
    await ('verb' in step ? act : run)(history, step);
    await compare(history);
  }
  return history;
}
