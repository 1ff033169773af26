import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../seed.ts';
import { takeSteps } from './history.ts';

const price = fc.constantFrom(undefined, undefined, 10, 10, 10, 11);
const deals = fc.tuple(...[0, 1, 2, 3].map(() => fc.record({ ours: price, theirs: price })));
const act = fc.record({
  verb: fc.constantFrom(
    ...'accept accept acceptAll reopen reopen dispute note match match unmatch undo signOff'.split(' '),
  ),
  pick: fc.nat(20),
});
const run = fc.record({
  day: fc.constantFrom('next', 'next', 0, 1, 2, 3, 4),
  deals,
  /** The deals that are taken as the date's last files had them, a bit for each. */
  kept: fc.constantFrom(0, 0, 7, 14, 15),
  meanwhile: fc.option(act, { freq: 2, nil: undefined }),
});
const steps = fc.tuple(run, fc.array(fc.oneof(run, act), { minLength: 8, maxLength: 18 }));

test.each(['ids', 'ids under keys that may repeat', 'a date in the key', 'neither id nor date'])(
  'random runs and decisions on rows with %s agree with a simple queue',
  async (rows) => {
    const property = fc.asyncProperty(steps, async ([first, rest]) => {
      const history = await takeSteps(rows, [first, ...rest]);
      expect((await history.desk.call('audit.verify', {})).problems).toEqual([]);
    });
    await fc.assert(property, seeded(3));
  },
);
