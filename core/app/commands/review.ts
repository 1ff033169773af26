import { hash } from 'node:crypto';
import * as z from 'zod';
import type { Actor } from '../../store/accounts/authorize.ts';
import { supposedApprover } from '../../store/accounts/second-person.ts';
import { protestOf, recordProtest } from '../../desk/disputes/protest.ts';
import { EASTERN, todayIn } from '../../base/values/zone.ts';
import { rowOfId, type Book } from '../../ledger/book.ts';
import { controlsOf } from '../../ledger/controls.ts';
import { batchOf, decide, type Batch, type Verb } from '../../ledger/decide.ts';
import { disputeEffectOf } from '../../ledger/disputed.ts';
import { REVIEW_LISTS } from '../../ledger/grids.ts';
import { record } from '../../ledger/history.ts';
import { lineId, size } from '../../ledger/inputs.ts';
import { dollarsAt } from '../../ledger/lines.ts';
import { loadBook } from '../../ledger/load.ts';
import { effectOf, keyOfLine } from '../../ledger/preview.ts';
import { STATES } from '../../ledger/states.ts';
import { daysOf, movementOf } from '../../ledger/steps.ts';
import { transact } from '../../ledger/transact.ts';
import { LEDGER_PACK } from '../../ledger/pack.ts';
import { gathered } from '../../base/tables/arrays.ts';
import type { NumberColumn } from '../../base/tables/column.ts';
import { pageInput, viewInput } from '../../present/views/view.ts';
import { mutation, query } from '../../store/command.ts';
import { reason } from '../../base/inputs.ts';
import { requireShown, stamp, stamped } from '../../base/shown.ts';

const list = z.enum(['waiting', 'rejected']).default('waiting');
const verb = z.enum(['approve', 'reject', 'reopen']);

/** Lines by id, or a batch of all that fit a view. */
const lines = z.union([
  z.strictObject({ ids: z.array(lineId).min(1) }),
  z.strictObject({ view: viewInput, maxDelta: size.optional() }),
]);

/** Approves under protest: a dispute is opened for what the lines post. */
const dispute = z.boolean().default(false);
const onlyApproval = [
  (input: { verb: Verb; dispute: boolean }) => input.verb === 'approve' || !input.dispute,
  'Only an approval can be under protest',
] as const;

type Choice = { verb: Verb; lines: z.output<typeof lines> };

const IDS_LOGGED = 20;

function chosen(book: Book, choice: Choice, actor: Actor): Batch {
  if ('ids' in choice.lines) {
    return { rows: Int32Array.from(new Set(choice.lines.ids), (id) => rowOfId(book, id)).sort(), leftOut: [] };
  }
  const { rows, grid } = REVIEW_LISTS[choice.verb === 'reopen' ? 'rejected' : 'waiting'](book);
  return batchOf(book, choice.verb, gathered(rows, grid.fitting(choice.lines.view)), actor, choice.lines.maxDelta);
}

function workOut(book: Book, choice: Choice, actor: Actor) {
  const { rows, leftOut } = chosen(book, choice, actor);
  const outcome = decide(book, choice.verb, rows, actor);
  const { materiality, payableAccount } = controlsOf(book.history);
  const [movement, alerts] = movementOf(outcome, materiality);
  const summary = { lines: rows.length, ...movement };
  const { notes, ...dispute } = disputeEffectOf(book, choice.verb, rows);
  const warnings = [...notes, ...leftOut, ...alerts];
  const figures = { ...summary, ...effectOf(outcome), ...dispute, payableAccount, warnings };
  const result = stamped(figures, hash('sha256', outcome.steps.id));
  const ids = [...gathered(book.lines.id, rows.subarray(0, IDS_LOGGED))];
  return { result, steps: outcome.steps, detail: { ...summary, ids, days: daysOf(outcome) } };
}

export const commands = {
  list: query({
    input: z.strictObject({ list, view: viewInput.prefault({}) }),
    async run({ workspace }, input) {
      const book = await loadBook(workspace.db);
      const { rows, grid } = REVIEW_LISTS[input.list](book);
      const deltas = grid.column('delta').data as NumberColumn;
      return Array.from(grid.lines(input.view), (line) => ({
        ...keyOfLine(book.lines, rows[line]),
        amount: dollarsAt(book.lines.amount, rows[line]),
        delta: dollarsAt(deltas, line),
        ageDays: book.lines.age[rows[line]],
        windowDays: book.lines.window[rows[line]],
        reason: STATES[book.state[rows[line]]],
      }));
    },
  }),

  page: query({
    input: z.strictObject({ list, ...pageInput }),
    run: async ({ workspace }, input) =>
      REVIEW_LISTS[input.list](await loadBook(workspace.db)).grid.page(input.view, input.start, input.count),
  }),

  /** What the decision would do. With `asAnyone`, also for lines that the session's user may not decide. */
  preview: query({
    input: z.strictObject({ verb, lines, dispute, asAnyone: z.boolean().default(false) }).refine(...onlyApproval),
    async run({ workspace: { db }, session }, input) {
      const actor = supposedApprover(db, session.credentials.user);
      const book = await loadBook(db);
      const { result, steps } = workOut(book, input, input.asAnyone ? { ...actor, verified: false } : actor);
      return { ...result, protested: input.dispute ? protestOf(db, book, steps).amount : undefined };
    },
  }),

  /** With the `stamp` of a preview, it does just what that showed, or nothing. */
  decide: mutation({
    role: 'approver',
    input: z.strictObject({ verb, lines, dispute, reason, stamp }).refine(...onlyApproval),
    async run(context, input) {
      const { db } = context.workspace;
      let opened: ReturnType<typeof recordProtest> | undefined;
      const decided = await transact(context, async (history) => {
        const book = await loadBook(db, history);
        const { result, steps, detail } = workOut(book, input, context.actor);
        requireShown(input.stamp, result);
        if (result.lines === 0) return { result };
        const packed = await LEDGER_PACK.pack({ steps });
        const sealed = { ...detail, sha256: packed.sha256 };
        return {
          result,
          write(change) {
            record(change, `ledger.${input.verb}`, sealed, { reason: input.reason, pack: packed });
            if (input.dispute)
              opened = recordProtest(change, protestOf(db, book, steps), todayIn(EASTERN, context.now()));
          },
        };
      });
      return { ...decided, dispute: opened };
    },
  }),
};
