import { expect, test } from 'vitest';
import { takeSteps } from './history.ts';

const DIFFERS = { ours: 10, theirs: 11 };
const [OURS, THEIRS] = [{ ours: 10 }, { theirs: 10 }];
const [ACCEPT, REOPEN, UNDO, MATCH] = ['accept', 'reopen', 'undo', 'match'].map((verb) => ({ verb, pick: 0 }));
const on = (day, deals = [], meanwhile?) => ({ day, deals, meanwhile });

/** Day 3 is the first that is late enough to retire the breaks of days 0 to 2. */
test.each([
  [
    'a break reopened during the run that would retire it stays',
    [on(0, [DIFFERS]), ACCEPT, on(3, [], REOPEN)],
    ['open'],
  ],
  ['so does one whose acceptance is undone', [on(0, [DIFFERS]), ACCEPT, on(3, [], UNDO)], ['open']],
  ['a row revived during a run is carried into it', [on(0, [OURS]), ACCEPT, on(3), on(4, [THEIRS], REOPEN)], []],
  ['a row reopened during a run is carried into it', [on(0, [OURS]), ACCEPT, on(1, [THEIRS], REOPEN)], []],
  ['a retired match by hand comes back whole', [on(0, [OURS, THEIRS]), MATCH, on(3), REOPEN], ['open', 'open']],
  [
    'a retired match by hand stands when a file repeats one of its rows',
    [on(0, [OURS, THEIRS]), MATCH, on(3), on(4, [OURS])],
    ['accepted', 'accepted'],
  ],
  [
    "a row matched by hand with a later date's is not carried into a rerun",
    [on(0, [OURS]), on(1), on(2, [{}, THEIRS]), MATCH, on(1, [THEIRS])],
    ['open', 'open'],
  ],
  [
    'a row whose acceptance has lapsed is carried into a rerun',
    [on(0, [OURS]), on(1), ACCEPT, on(0, [{ ours: 11 }]), on(0, [OURS]), on(1, [THEIRS])],
    [],
  ],
])('%s', async (_, steps, states) => {
  const history = await takeSteps('ids', steps);
  expect(history.simple.list().map(({ state }) => state)).toEqual(states);
});
