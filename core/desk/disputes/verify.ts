import { counted } from '../../base/problem.ts';
import { compareWithLog, type Check } from '../../store/check.ts';
import { disputeRowsToCheck, readRevisions } from './register.ts';
import { accountOf, fitsWithin, readSteps } from './steps.ts';

/** Holds each claim to the log, and follows its dollars through every step. */
export const checkDisputes: Check = (scope) => {
  const { db, fail } = scope;
  compareWithLog(scope, 'dispute', ['dispute'], disputeRowsToCheck(db));
  const [revisions, steps] = [readRevisions(db), readSteps(db)];
  const isKept = db.prepare<[string], 1>('SELECT 1 FROM sources WHERE sha256 = ?').pluck();
  for (const [reference, own] of Map.groupBy(steps, (step) => step.reference)) {
    own.forEach(({ entry, amount, outstanding, attachments = [] }, place) => {
      for (const { name, sha256 } of attachments)
        if (!isKept.get(sha256)) fail(`The attachment ${name} of ${reference} is not stored.`, entry);
      const claim = revisions.get(reference)?.findLast((sent) => sent.entry < entry);
      if (!claim) return fail(`No dispute ${reference} had been sent by then.`, entry);
      if (amount === undefined) return;
      const [before, after] = [place, place + 1].map((count) => accountOf(claim, own.slice(0, count)).outstanding);
      if (!fitsWithin(amount, before)) fail(`More was taken from ${reference} than was outstanding.`, entry);
      else if (after !== outstanding) fail(`${reference} had ${after} outstanding, and the log says otherwise.`, entry);
    });
  }
  return `${counted(revisions.size, 'claim')} and ${counted(steps.length, 'later step')} held to the log`;
};
