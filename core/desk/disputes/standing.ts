import { dayOfIso } from '../../base/values/days.ts';
import { Exact } from '../../base/values/decimal.ts';
import type { Db } from '../../store/workspace.ts';
import { positionOf, type DisputePosition } from './position.ts';
import { readDisputes, type Dispute } from './register.ts';
import { accountOf, readSteps, type DisputeAccount, type DisputeStep } from './steps.ts';

export interface DisputeStanding extends Dispute, Omit<DisputeAccount, 'isEnded'> {
  /** Dollars are outstanding or, for a claim that nets to nothing, items are. */
  isOpen: boolean;
  /** Its breaks that are outstanding, or its lines that are rejected or have posted. None, once it has ended. */
  open: number;
  /** What its items amount to today. Null if one cannot be valued, and once it has ended. */
  now: string | null;
  daysLeft: number;
  /** The model of its breaks, until it has ended. */
  model: string | null;
  /** Whether a reply has been recorded since it was last sent. */
  hasReply: boolean;
}

export const isOpenAt = ({ isEnded, outstanding }: DisputeAccount, { open }: DisputePosition): boolean =>
  !isEnded && (!new Exact(outstanding).isZero() || open > 0);

export async function standingOfDispute(
  db: Db,
  dispute: Dispute,
  steps: readonly DisputeStep[],
  today: string,
): Promise<DisputeStanding> {
  const account = accountOf(dispute, steps);
  const { isEnded, ...figures } = account;
  // The breaks of an ended dispute are put away in time, and finding them means reading every date.
  const position = isEnded ? undefined : await positionOf(db, dispute);
  return {
    ...dispute,
    ...figures,
    isOpen: position !== undefined && isOpenAt(account, position),
    open: position?.open ?? 0,
    now: position?.unknown === 0 ? position.now : null,
    daysLeft: dayOfIso(dispute.due) - dayOfIso(today),
    model: position?.breaks.at(0)?.list.model ?? null,
    hasReply: steps.some(
      ({ reference, action, entry }) =>
        reference === dispute.reference && action === 'dispute.reply' && entry > dispute.entry,
    ),
  };
}

/** Every dispute: the open ones first, by due date. */
export async function disputesOn(db: Db, today: string): Promise<DisputeStanding[]> {
  const steps = readSteps(db);
  const all: DisputeStanding[] = [];
  for (const dispute of readDisputes(db)) all.push(await standingOfDispute(db, dispute, steps, today));
  return all.sort((a, b) => Number(b.isOpen) - Number(a.isOpen) || a.daysLeft - b.daysLeft);
}

/** The disputes that have not ended, by due date. */
export const openDisputes = async (db: Db, today: string): Promise<DisputeStanding[]> =>
  (await disputesOn(db, today)).filter(({ isOpen }) => isOpen);
