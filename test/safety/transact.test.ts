import { expect, test } from 'vitest';
import { MOST_ATTEMPTS, transact } from '../../core/store/transact.ts';
import { Workspace } from '../../core/store/workspace.ts';
import { bureau, refusalOf } from '../bureau.ts';

/** A change that holds from its `lucky` attempt on, and the attempts that were written. */
function contested(lucky: number) {
  const workspace = new Workspace(bureau().workspacePath);
  const change = (work) => workspace.write((db) => work({ db }));
  const written: number[] = [];
  let attempts = 0;
  const done = transact({ workspace, change }, async () => {
    const attempt = ++attempts;
    return { holds: () => attempt >= lucky, write: () => written.push(attempt) };
  });
  return { done: done.finally(() => workspace.close()), written };
}

test('a change that others overtake is worked out again, and written once', async () => {
  const { done, written } = contested(MOST_ATTEMPTS);
  await done;
  expect(written).toEqual([MOST_ATTEMPTS]);
});

test('a change that is always overtaken is refused, and never written', async () => {
  const { done, written } = contested(MOST_ATTEMPTS + 1);
  expect((await refusalOf(done)).code).toBe('workspace.contended');
  expect(written).toEqual([]);
});
