import { expect, test } from 'vitest';
import { isException, RECONCILED } from '../../core/engine/matching/result.ts';
import { tryOnFiles } from '../../core/recon/trials/trial.ts';
import { PLAIN_SOURCES, propose } from '../../core/recon/setup/propose.ts';
import { sourceFileOf } from '../source-file.ts';
import { plantedFiles } from './planted.ts';
import { forSeeds } from '../seed.ts';

const date = '2026-06-30';

async function judge(seed: number, signs?) {
  const { ours, theirs, gist, story } = plantedFiles(seed, signs);
  const inputs = {
    ours: { source: 'ours', file: await sourceFileOf('ours.csv', ours.text) },
    theirs: { source: 'theirs', file: await sourceFileOf('theirs.csv', theirs.text) },
  };
  const answers = { given: new Map(), otherwise: 'best' } as const;
  const { model } = await propose({ inputs, answers, sources: PLAIN_SOURCES, taken: [], date }, () => {});
  const tried = await tryOnFiles({ model, scripts: [] }, Object.values(inputs), () => ({ date, onlyThatDay: false }));
  const [{ status, master, matcher }] = tried.result.matchers;
  const passed = [...status.keys()].filter((line) => !isException(status[line]));
  const isRight = (line: number) =>
    status[line] === RECONCILED &&
    Math.min(master[line], matcher[line]) >= 0 &&
    gist(ours.deals[master[line]]) === gist(theirs.deals[matcher[line]]);
  const theirGists = Map.groupBy(theirs.deals, gist);
  const clean = ours.deals.filter((deal) => theirGists.get(gist(deal))?.pop()).length;
  const right = passed.filter(isRight).length;
  return { story, errorsPassed: passed.length - right, cleanRowsFailed: clean - right };
}

test('under a proposed model every planted error is an exception, and every clean row reconciles', async () => {
  await forSeeds(60, async (seed) => {
    const { story, ...faults } = await judge(seed);
    expect(faults, story).toEqual({ errorsPassed: 0, cleanRowsFailed: 0 });
  });
});

test('a lone code is linked though the other file also has a side column', async () => {
  expect(await judge(121, { shownBy: 'side', in: 'theirs' })).toMatchObject({ errorsPassed: 0, cleanRowsFailed: 0 });
});

test.each(['side', 'columns'])('so too where one file shows a sign by its %s', async (shownBy) => {
  await forSeeds(20, async (seed) => {
    const { story, ...faults } = await judge(seed, { shownBy, in: seed % 3 === 0 ? 'ours' : 'theirs' });
    expect(faults, story).toEqual({ errorsPassed: 0, cleanRowsFailed: 0 });
  });
});
