import { constants, copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { AWAITED_BILL, businessDays } from './desk.ts';
import { dataFolder } from '../user-data/defaults.ts';
import { refuse } from '../../base/problem.ts';
import { refuseStoreError } from '../../store/store-errors.ts';
import { isoDate } from '../../base/values/days.ts';
import { EASTERN, todayIn } from '../../base/values/zone.ts';
import { query } from '../../store/command.ts';
import { date, path } from '../../base/inputs.ts';

const billBeside = (workspace: string): string => `${workspace.replace(/\.tieout$/, '')}-${AWAITED_BILL}`;

/** Someone may have worked in an earlier demo, so each gets a new file. */
function freePlace(): string {
  for (let number = 1; ; number++) {
    const file = join(dataFolder(), number === 1 ? 'demo.tieout' : `demo-${number}.tieout`);
    if (!existsSync(file) && !existsSync(billBeside(file))) return file;
  }
}

export const commands = {
  /** Makes a new workspace with a generated month that ends on `until`, or today. The session's own is not touched. */
  make: query({
    long: true,
    input: z.strictObject({ out: path.optional(), until: date.optional(), monthEnd: z.boolean().optional() }),
    async run({ files, now, progress, open }, input) {
      if (input.out !== undefined) files.allow(input.out, 'write');
      const out = resolve(input.out ?? freePlace());
      if (existsSync(out)) {
        refuse({
          code: 'workspace.exists',
          file: input.out,
          cause: 'This file exists, and the demo only ever fills a new workspace.',
          remedy: 'Name another, or none.',
        });
      }
      const { fillDemo, MONTH_END_PARTS } = await import('./fill.ts');
      const today = isoDate(businessDays(input.until ?? todayIn(EASTERN, now()), 1)[0]);
      const scratch = mkdtempSync(join(tmpdir(), 'tieout-demo-'));
      try {
        const made = join(scratch, 'demo.tieout');
        const core = open({ workspacePath: made, credentials: { user: '' }, grants: 'any' });
        await fillDemo(
          core,
          scratch,
          today,
          (share) => progress('Making a month of work', share),
          input.monthEnd ? MONTH_END_PARTS : undefined,
        );
        mkdirSync(dirname(out), { recursive: true });
        copyFileSync(made, out, constants.COPYFILE_EXCL);
        if (input.monthEnd) copyFileSync(join(scratch, AWAITED_BILL), billBeside(out), constants.COPYFILE_EXCL);
      } catch (error) {
        refuseStoreError(error, out);
      } finally {
        rmSync(scratch, { recursive: true, force: true });
      }
      return { path: out, date: today, bill: input.monthEnd ? billBeside(out) : undefined };
    },
  }),

  /** Whether this workspace is the month-end demo, with its bill beside it. Given `out`, it saves a copy. */
  bill: query({
    input: z.strictObject({ out: path.optional() }),
    async run({ workspace, files }, { out }) {
      const bill = billBeside(workspace.path);
      const isThere = existsSync(bill);
      if (out === undefined) return { isThere };
      if (!isThere)
        refuse({ code: 'demo.bill', file: bill, cause: "The demo's bill is gone.", remedy: 'Make the demo again.' });
      await files.write(out, readFileSync(bill, 'utf8'));
      return { isThere };
    },
  }),
};
