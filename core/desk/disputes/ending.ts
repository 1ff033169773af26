import { counted } from '../../base/problem.ts';
import { Exact, money } from '../../base/values/decimal.ts';
import { showMoney } from '../../base/values/display.ts';
import { recordAnnotation } from '../../recon/breaks/annotations.ts';
import { isOutstanding } from '../../recon/breaks/standing.ts';
import { idOf, type Found } from '../../recon/queue/worklist.ts';
import { targetsOf } from '../../recon/review/choice.ts';
import { hasRole, type Actor } from '../../store/accounts/authorize.ts';
import type { Change } from '../../store/audit.ts';
import { materiality } from '../../store/materiality.ts';
import type { Db } from '../../store/workspace.ts';
import { batchesOf } from './draft.ts';
import type { DisputePosition } from './position.ts';
import { readDisputes, type Dispute } from './register.ts';
import { accountOf, cappedBy, readSteps } from './steps.ts';

/** The end of a dispute posts nothing, so this says what is left to do in the ledger. */
export function ledgerAdvice({ lines }: DisputePosition): string[] {
  const rejected = lines.filter(({ state }) => state === 'rejected').length;
  if (rejected === 0) return [];
  return [
    `Ending a dispute posts nothing, so ${counted(rejected, 'line stays', 'lines stay')} rejected in the ledger. To post what was agreed, approve PJM's later line; or, if none will come, reopen the rejected one and approve it.`,
  ];
}

function stillClaimed(db: Db): Set<string> {
  const steps = readSteps(db);
  return new Set(readDisputes(db).flatMap((one) => (accountOf(one, steps).isEnded ? [] : one.items)));
}

/**
 * Accepts the breaks of a dispute that has nothing outstanding. Dollars that it never claimed are accepted only as they
 * could be in the queue: up to materiality, or by an approver.
 */
export function endDispute(
  change: Change,
  actor: Actor,
  { reference, amount }: Dispute,
  position: DisputePosition,
  reason: string,
): { accepted: number; warnings: string[] } {
  const { db } = change;
  const elsewhere = stillClaimed(db);
  const waiting = position.breaks.filter(({ list, one }) => isOutstanding(list.state[one]));
  const own = waiting.filter((found) => !elsewhere.has(idOf(found)));
  const warnings = ledgerAdvice(position);
  if (own.length < waiting.length)
    warnings.push(`${counted(waiting.length - own.length, 'break stays', 'breaks stay')} in another dispute.`);
  if (own.length === 0) return { accepted: 0, warnings };

  const set = (breaks: Found[], state: 'accepted' | 'open'): number =>
    recordAnnotation(change, 'break.set', targetsOf(batchesOf(breaks)), { state, dispute: reference }, reason);
  const unclaimed = new Exact(position.now).minus(cappedBy(position.now, amount));
  const beyond = position.unknown > 0 ? 'an unknown amount' : unclaimed.isZero() ? null : showMoney(money(unclaimed));
  if ((position.unknown > 0 || unclaimed.abs().gt(materiality(db))) && !hasRole(actor, 'approver')) {
    set(own, 'open');
    warnings.push(`Its breaks are for ${beyond} beyond the claim, so they are open for an approver to accept.`);
    return { accepted: 0, warnings };
  }
  set(own, 'accepted');
  if (beyond) warnings.push(`Its breaks are for ${beyond} beyond the claim, and that is accepted too.`);
  return { accepted: own.length, warnings };
}
