import { Exact, money } from '../../base/values/decimal.ts';
import type { Change } from '../../store/audit.ts';
import { loggedEntries } from '../../store/check.ts';
import type { Db } from '../../store/workspace.ts';
import type { Dispute } from './register.ts';

/** What happens to a dispute after it is sent. The audit log is the only record of it. */

export const STEP_ACTIONS = ['dispute.reply', 'dispute.recover', 'dispute.writeOff'] as const;

export interface DisputeAttachment {
  name: string;
  sha256: string;
  size: number;
}

export interface DisputeStepDetail {
  reference: string;
  party: string;
  /** What was recovered or written off, and what that left. A reply has neither. */
  amount?: string;
  outstanding?: string;
  /** The suggested credit that a recovery was taken from. */
  credit?: string;
  attachments?: DisputeAttachment[];
}

export interface DisputeStep extends DisputeStepDetail {
  entry: number;
  action: (typeof STEP_ACTIONS)[number];
  at: string;
  by: string;
  /** The reply, or the reason. */
  text: string;
}

/** Every dispute's steps, oldest first. */
export const readSteps = (db: Db): DisputeStep[] =>
  loggedEntries<DisputeStepDetail>(db, ...STEP_ACTIONS).map(({ id, action, at, actor, reason, detail }) => ({
    ...detail,
    entry: id,
    action: action as DisputeStep['action'],
    at,
    by: actor,
    text: reason ?? '',
  }));

export const recordStep = (
  { log }: Change,
  action: DisputeStep['action'],
  { reference, party }: Dispute,
  detail: Omit<DisputeStepDetail, 'reference' | 'party'>,
  text: string,
): number => log(action, { reference, party, ...detail }, text);

/** Always: the claim = recovered + written off + outstanding. */
export interface DisputeAccount {
  recovered: string;
  writtenOff: string;
  outstanding: string;
  /** A step since its last revision has left nothing outstanding. A claim does not end just by being sent. */
  isEnded: boolean;
}

export function accountOf({ reference, amount, entry }: Dispute, steps: readonly DisputeStep[]): DisputeAccount {
  const own = steps.filter((step) => step.reference === reference && step.amount !== undefined);
  const total = (action: DisputeStep['action']): Exact =>
    own.reduce((sum, step) => (step.action === action ? sum.plus(step.amount ?? 0) : sum), new Exact(0));
  const [recovered, writtenOff] = [total('dispute.recover'), total('dispute.writeOff')];
  const outstanding = new Exact(amount).minus(recovered).minus(writtenOff);
  return {
    recovered: money(recovered),
    writtenOff: money(writtenOff),
    outstanding: money(outstanding),
    isEnded: own.some((step) => step.entry > entry) && outstanding.isZero(),
  };
}

/** Whether some dollars lie between nothing and a whole of either sign. */
export const fitsWithin = (part: Exact | string, whole: Exact | string): boolean =>
  Exact.min(0, whole).lte(part) && Exact.max(0, whole).gte(part);

/** As much of some dollars as lies between nothing and a whole of either sign. */
export const cappedBy = (part: Exact | string, whole: Exact | string): Exact =>
  new Exact(part).clampedTo(Exact.min(0, whole), Exact.max(0, whole));
