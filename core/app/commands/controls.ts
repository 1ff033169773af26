import * as z from 'zod';
import type { Actor } from '../../store/accounts/authorize.ts';
import { requireSecondPerson, supposedApprover } from '../../store/accounts/second-person.ts';
import { accountOfItem, chosenAccount, cycleOfItem, isOtherItem, OTHER_ITEMS } from '../../ledger/bill-items.ts';
import { itemTotalsOf } from '../../ledger/bill-totals.ts';
import type { Book } from '../../ledger/book.ts';
import { controlsOf } from '../../ledger/controls.ts';
import { readHistory, record, type History } from '../../ledger/history.ts';
import { controlChange } from '../../ledger/inputs.ts';
import { loadBook } from '../../ledger/load.ts';
import { adopt, effectOf, openProposals, proposalOf, requireCurrent } from '../../ledger/proposals.ts';
import { transact } from '../../ledger/transact.ts';
import { refuse } from '../../base/problem.ts';
import { mutation, query } from '../../store/command.ts';
import { nothing, reason } from '../../base/inputs.ts';
import { requireShown, stamp, stamped } from '../../base/shown.ts';
import type { ControlChange } from '../../ledger/control-types.ts';

function completed(history: History, change: z.output<typeof controlChange>): ControlChange {
  if (change.control !== 'cycles') return change;
  const now = controlsOf(history).cycles.find(({ cycle }) => cycle === change.cycle);
  const { windowDays = now?.windowDays, account = now?.account, offsetDays = now?.offsetDays ?? 0 } = change;
  if (windowDays !== undefined && account !== undefined) {
    return { control: 'cycles', cycle: change.cycle, windowDays, account, offsetDays };
  }
  refuse({
    code: 'ledger.cycle',
    cause: `${change.cycle} is a new cycle.`,
    remedy: 'Give its window and its account.',
  });
}

const verdict = z.strictObject({ proposal: z.int({ error: "must be a proposal's number" }), approve: z.boolean() });

/** The proposal that is being decided, with what it would have done to the lines that the ledger has today. */
function toDecide(book: Book, actor: Actor, { proposal, approve }: z.output<typeof verdict>) {
  const entry =
    openProposals(book.history).find(({ detail }) => detail.proposal === proposal) ??
    refuse({
      code: 'ledger.proposal',
      cause: `Proposal ${proposal} is not waiting for a decision.`,
      remedy: 'Look at the list of proposals again.',
    });
  requireSecondPerson(actor, entry.actor, 'proposed this change');
  if (approve) requireCurrent(book.history, entry);
  return { ...entry.detail, effect: effectOf(book, entry.detail.change) };
}

/** The ledger's financial controls: the cycle table, materiality, the journal's accounts, and those for bills. */
export const commands = {
  show: query({
    input: nothing,
    run({ workspace }) {
      const history = readHistory(workspace.db);
      const proposals = openProposals(history).map(({ detail, actor, at, reason: why }) => ({
        ...detail,
        by: actor,
        at,
        reason: why,
      }));
      return { ...controlsOf(history), proposals };
    },
  }),

  /** The billing line items that bills have had or that have an account, each with the account that it posts to. */
  items: query({
    input: nothing,
    async run({ workspace: { db } }) {
      const book = await loadBook(db);
      const controls = controlsOf(book.history);
      const own = new Map(controls.itemAccounts.filter(([item]) => item !== OTHER_ITEMS));
      const cycles = new Map([
        ...own.keys().map((item) => [item, cycleOfItem(item)] as const),
        ...(await itemTotalsOf(db, book)).billed.map(({ item, cycle }) => [item, cycle] as const),
      ]);
      return [...cycles.keys()].sort().map((item) => {
        const cycle = cycles.get(item) ?? '';
        const fallback = isOtherItem(item, cycle) ? (chosenAccount(controls, item, cycle) ? 'other' : 'none') : 'cycle';
        const basis: 'own' | typeof fallback = own.has(item) ? 'own' : fallback;
        return { item, cycle, account: accountOfItem(controls, item, cycle), basis };
      });
    },
  }),

  preview: query({
    input: z.strictObject({ change: controlChange }),
    async run({ workspace }, { change }) {
      const book = await loadBook(workspace.db);
      return stamped(proposalOf(book, completed(book.history, change)));
    },
  }),

  /** Without accounts there is no second person, so the change is in force at once. */
  propose: mutation({
    role: 'analyst',
    input: z.strictObject({ change: controlChange, reason, stamp }),
    async run(context, input) {
      const proposal = await transact(context, async (history) => {
        const result = proposalOf(await loadBook(context.workspace.db, history), completed(history, input.change));
        requireShown(input.stamp, stamped(result));
        return {
          result,
          write(change) {
            record(change, 'ledger.propose', result, { reason: input.reason });
            if (!context.actor.verified) adopt(change, result, input.reason);
          },
        };
      });
      return { ...proposal, inForce: !context.actor.verified };
    },
  }),

  previewDecision: query({
    input: verdict,
    run: async ({ workspace: { db }, session }, input) =>
      stamped(toDecide(await loadBook(db), supposedApprover(db, session.credentials.user), input)),
  }),

  decide: mutation({
    role: 'approver',
    input: verdict.extend({ reason, stamp }),
    run: (context, input) =>
      transact(context, async (history) => {
        const decided = toDecide(await loadBook(context.workspace.db, history), context.actor, input);
        requireShown(input.stamp, stamped(decided));
        const { proposal, summary } = decided;
        return {
          result: { proposal, summary, inForce: input.approve },
          write(change) {
            if (input.approve) adopt(change, decided, input.reason);
            else record(change, 'ledger.decline', { proposal, summary }, { reason: input.reason });
          },
        };
      }),
  }),
};
