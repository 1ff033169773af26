import * as z from 'zod';
import { path, reason, words } from '../../base/inputs.ts';
import { requireShown, stamp } from '../../base/shown.ts';
import { agreeMonth, reopenMonth } from '../../desk/checkout/agree.ts';
import { checkoutBoard, checkoutParty } from '../../desk/checkout/board.ts';
import { statementName } from '../../recon/netting/files.ts';
import { nettingStatement } from '../../recon/netting/statement.ts';
import { settled } from '../../recon/review/choice.ts';
import { mutation, query } from '../../store/command.ts';

const month = z
  .string()
  .regex(/^\d{4}-(?:0[1-9]|1[0-2])$/, 'must be a month such as 2026-11')
  .optional();
const party = z.strictObject({ counterparty: words(1000), month });

export const commands = {
  list: query({
    input: z.strictObject({ month }),
    run: ({ workspace }, input) => checkoutBoard(workspace.db, input.month),
  }),

  show: query({
    input: party,
    run: ({ workspace }, input) => checkoutParty(workspace.db, input.counterparty, input.month),
  }),

  /** Gives the netting statement with a name for its file, and writes it if asked to. */
  statement: query({
    input: party.extend({ out: path.optional() }),
    async run({ workspace, files }, input) {
      const own = await checkoutParty(workspace.db, input.counterparty, input.month);
      const page = nettingStatement(own, own.dealsFrom.desk ?? undefined);
      if (input.out !== undefined) await files.write(input.out, page);
      return { name: statementName(own), page, warnings: own.cautions };
    },
  }),

  agree: mutation({
    role: 'analyst',
    input: party.extend({ at: z.enum(['net', 'invoiced']).optional(), reason: reason.optional(), stamp }),
    run: (context, input) =>
      settled(context, async (db) => {
        const own = await checkoutParty(db, input.counterparty, input.month);
        requireShown(input.stamp, own);
        return (change) => agreeMonth(change, own, input);
      }),
  }),

  reopen: mutation({
    role: 'analyst',
    input: party.extend({ reason, stamp }),
    run: (context, input) =>
      settled(context, async (db) => {
        const own = await checkoutParty(db, input.counterparty, input.month);
        requireShown(input.stamp, own);
        return (change) => reopenMonth(change, own, input.reason);
      }),
  }),
};
