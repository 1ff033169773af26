import * as z from 'zod';
import { reason, words } from '../../base/inputs.ts';
import { quoted, refuse } from '../../base/problem.ts';
import { requireShown, stamp, stamped } from '../../base/shown.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { showMoney } from '../../base/values/display.ts';
import { hasRole, type Actor } from '../../store/accounts/authorize.ts';
import type { Change } from '../../store/audit.ts';
import { materiality } from '../../store/materiality.ts';
import type { Db } from '../../store/workspace.ts';
import { creditsFor } from './credits.ts';
import { endDispute } from './ending.ts';
import { positionOf } from './position.ts';
import { findDispute } from './register.ts';
import { isOpenAt } from './standing.ts';
import { accountOf, fitsWithin, readSteps, recordStep, type DisputeAccount } from './steps.ts';

export const disputeReference = words(60);

const signedDollars = z
  .string()
  .trim()
  .regex(
    /^[-+]?\$?(\d{1,30}|[1-9]\d{0,2}(,\d{3}){1,9})(\.\d{1,2})?$/,
    'must be dollars and cents, such as 700 or -$1,250.50',
  )
  .transform((text) => money(new Exact(text.replace(/[$,]/g, ''))));

export const writeOffInput = z.strictObject({ reference: disputeReference, reason, stamp });
export const recoveryInput = writeOffInput.extend({ amount: signedDollars, credit: words(60).optional() });

export interface DisputeSettlement extends Omit<DisputeAccount, 'isEnded'> {
  reference: string;
  amount: string;
  /** What this step recovered or wrote off. */
  moved: string;
  isOpen: boolean;
  /** The breaks that it accepted. */
  accepted: number;
  warnings: string[];
}

/** An open dispute, and the figures that a recovery or a write-off rests on. */
export async function settlingOf(db: Db, reference: string) {
  const [dispute, steps] = [findDispute(db, reference), readSteps(db)];
  const [account, position] = [accountOf(dispute, steps), await positionOf(db, dispute)];
  if (!isOpenAt(account, position)) {
    refuse({
      code: 'dispute.ended',
      cause: `Dispute ${dispute.reference} has ended: nothing is outstanding.`,
      remedy: 'To claim more, make another package.',
    });
  }
  const { outstanding } = account;
  const credits = await creditsFor(db, dispute, position, steps);
  const limit = materiality(db);
  const whyApprover =
    position.unknown > 0
      ? 'has items of unknown amount'
      : new Exact(outstanding).plus(account.writtenOff).abs().gt(limit)
        ? `has ${showMoney(outstanding)} outstanding, which takes its write-off above the materiality setting of ${showMoney(limit)}`
        : null;
  const shown = stamped({ outstanding, now: position.now, credits, whyApprover }, dispute.entry);
  return { dispute, position, shown };
}

type Settling = Awaited<ReturnType<typeof settlingOf>>;

function settle(
  change: Change,
  actor: Actor,
  { dispute, position, shown }: Settling,
  action: 'dispute.recover' | 'dispute.writeOff',
  step: { amount: string; credit?: string; reason: string },
): DisputeSettlement {
  const outstanding = money(new Exact(shown.outstanding).minus(step.amount));
  recordStep(change, action, dispute, { amount: step.amount, outstanding, credit: step.credit }, step.reason);
  const { isEnded, ...figures } = accountOf(dispute, readSteps(change.db));
  const ending = isEnded ? endDispute(change, actor, dispute, position, step.reason) : { accepted: 0, warnings: [] };
  const { reference, amount } = dispute;
  return { reference, amount, moved: step.amount, ...figures, isOpen: !isEnded, ...ending };
}

function checkRecovery({ dispute, shown }: Settling, { amount, credit }: z.output<typeof recoveryInput>): void {
  const { outstanding, credits } = shown;
  const [back, rest] = [new Exact(amount), new Exact(outstanding)];
  const refuseAmount = (cause: string, remedy: string): never => refuse({ code: 'dispute.amount', cause, remedy });
  if (rest.isZero()) refuseAmount(`Dispute ${dispute.reference} claims no dollars.`, 'Write it off to end it.');
  if (back.isZero()) refuseAmount('A recovery of nothing changes nothing.', 'Give the dollars that came back.');
  if (back.isNegative() !== rest.isNegative()) {
    refuseAmount(
      `The claim is for ${showMoney(dispute.amount)}, and a recovery has its sign.`,
      `Give ${money(back.neg())}, if that is what came back.`,
    );
  }
  if (!fitsWithin(back, rest)) {
    refuseAmount(
      `${showMoney(amount)} is more than the ${showMoney(outstanding)} that is outstanding on ${dispute.reference}.`,
      `Record ${outstanding} at most.`,
    );
  }
  if (credit === undefined || credits.some((one) => one.id === credit && fitsWithin(back, one.amount))) return;
  refuse({
    code: 'dispute.credit',
    cause: `${quoted(credit)} is not a credit of ${showMoney(amount)} or more that is suggested for ${dispute.reference}.`,
    remedy: 'Choose one that the dispute shows, or name none.',
  });
}

export async function prepareRecovery(db: Db, actor: Actor, input: z.output<typeof recoveryInput>) {
  const settling = await settlingOf(db, input.reference);
  requireShown(input.stamp, settling.shown);
  checkRecovery(settling, input);
  return (change: Change) => settle(change, actor, settling, 'dispute.recover', input);
}

export async function prepareWriteOff(db: Db, actor: Actor, input: z.output<typeof writeOffInput>) {
  const settling = await settlingOf(db, input.reference);
  const { outstanding, whyApprover } = settling.shown;
  requireShown(input.stamp, settling.shown);
  if (whyApprover !== null && !hasRole(actor, 'approver')) {
    refuse({
      code: 'account.role',
      cause: `Dispute ${settling.dispute.reference} ${whyApprover}, so writing it off needs an approver.`,
      remedy: 'Ask an approver.',
    });
  }
  return (change: Change) =>
    settle(change, actor, settling, 'dispute.writeOff', { amount: outstanding, reason: input.reason });
}
