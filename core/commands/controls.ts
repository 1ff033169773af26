import * as z from 'zod';
import { requireSecondPerson } from '../accounts/second-person.ts';
import { controlsOf, type ControlChange } from '../ledger/controls.ts';
import { readHistory, record, type History } from '../ledger/history.ts';
import { controlChange } from '../ledger/inputs.ts';
import { loadBook } from '../ledger/load.ts';
import { adopt, openProposals, proposalOf, requireCurrent } from '../ledger/proposals.ts';
import { transact } from '../ledger/transact.ts';
import { refuse } from '../problem.ts';
import { mutation, query } from './command.ts';
import { nothing, reason } from './inputs.ts';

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

/** The ledger's financial controls: the cycle table, materiality, and the journal's accounts. */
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

  preview: query({
    input: z.strictObject({ change: controlChange }),
    async run({ workspace }, { change }) {
      const book = await loadBook(workspace.db);
      return proposalOf(book, completed(book.history, change));
    },
  }),

  /** Without accounts there is no second person, so the change is in force at once. */
  propose: mutation({
    role: 'analyst',
    input: z.strictObject({ change: controlChange, reason }),
    async run(context, input) {
      const proposal = await transact(context, async (history) => {
        const result = proposalOf(await loadBook(context.workspace.db, history), completed(history, input.change));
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

  decide: mutation({
    role: 'approver',
    input: z.strictObject({ proposal: z.int({ error: "must be a proposal's number" }), approve: z.boolean(), reason }),
    run: (context, input) =>
      context.change((change) => {
        const history = readHistory(change.db);
        const entry =
          openProposals(history).find(({ detail }) => detail.proposal === input.proposal) ??
          refuse({
            code: 'ledger.proposal',
            cause: `Proposal ${input.proposal} is not waiting for a decision.`,
            remedy: 'Look at the list of proposals again.',
          });
        requireSecondPerson(context.actor, entry.actor, 'proposed this change');
        const { proposal, summary } = entry.detail;
        if (input.approve) {
          requireCurrent(history, entry);
          adopt(change, entry.detail, input.reason);
        } else record(change, 'ledger.decline', { proposal, summary }, { reason: input.reason });
        return { proposal, summary, inForce: input.approve };
      }),
  }),
};
