import * as z from 'zod';
import {
  choiceInput,
  countOf,
  eachOf,
  resolveChoice,
  targetsOf,
  type ChosenBreaks,
} from '../../recon/review/choice.ts';
import { recordAnnotation } from '../../recon/breaks/annotations.ts';
import { annotationAt, DISPUTED, isOutstanding, WITHDRAWN } from '../../recon/breaks/standing.ts';
import type { Found } from '../../recon/queue/worklist.ts';
import { date, words } from '../../base/inputs.ts';
import { stamped } from '../../base/shown.ts';
import { lineId } from '../../ledger/inputs.ts';
import { loadBook } from '../../ledger/load.ts';
import { quoted, refuse } from '../../base/problem.ts';
import type { Change } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import { claimableOf } from './claimable.ts';
import { checkSize, type Dossier } from './dossier.ts';
import { dossierOfBreaks } from './of-breaks.ts';
import { dossierOfLines } from './of-ledger.ts';
import { isSameName } from './parties.ts';
import { claimedLines, recordDispute, type Terms } from './register.ts';
import { repeatWarnings, settledWarnings, termsFor } from './terms.ts';

export const draftInput = z.strictObject({
  /** Breaks, or lines of the ledger that were rejected or paid under protest. */
  about: z.union([z.strictObject({ breaks: choiceInput }), z.strictObject({ lines: z.array(lineId).min(1) })]),
  /** Whom the rows are for, where the model does not say. */
  to: words(200).optional(),
  reference: words(60).optional(),
  due: date.optional(),
});

type DraftInput = z.output<typeof draftInput>;

/** What the sender is told of a package. None of it but the terms, the party and the amount goes into the package. */
export interface Outline extends Terms, Pick<Dossier, 'party' | 'amount'> {
  count: number;
  partners: number;
  isUnnamed: boolean;
  warnings: string[];
  stamp: string;
}

export interface Draft {
  dossier: Dossier;
  terms: Terms;
  breaks: Found[];
  outline: Outline;
}

async function gather(db: Db, { about, to }: DraftInput) {
  if ('lines' in about) {
    const dossier = dossierOfLines(await loadBook(db), about.lines, claimedLines(db));
    return { dossier, items: [], partners: 0, isUnnamed: false, warnings: [] };
  }
  const batches = await resolveChoice(db, about.breaks);
  checkSize(countOf(batches));
  const claimable = claimableOf([...eachOf(batches)], to);
  return { ...claimable, dossier: dossierOfBreaks(claimable) };
}

/** Works a package out, and refuses whatever its making would be refused for. */
export async function draftOf(db: Db, request: DraftInput, today: string): Promise<Draft> {
  const { dossier, items, partners, isUnnamed, warnings } = await gather(db, request);
  const { party, amount } = dossier;
  if (request.to !== undefined && !isSameName(request.to, party)) {
    refuse({
      code: 'dispute.parties',
      cause: `These rows are for ${quoted(party)}, and ${quoted(request.to)} may not see them.`,
      remedy: 'Choose their rows, or name nobody.',
    });
  }
  const terms = termsFor(db, dossier, today, request);
  const figures = { ...terms, party, amount, count: dossier.items.length, partners, isUnnamed };
  const ofTerms = [...repeatWarnings(db, dossier, terms), ...settledWarnings(db, dossier, terms)];
  const outline = stamped({ ...figures, warnings: [...warnings, ...ofTerms] }, dossier.rows);
  return { dossier, terms, breaks: items.map(({ found }) => found), outline };
}

export const batchesOf = (breaks: readonly Found[]): ChosenBreaks[] =>
  Array.from(
    Map.groupBy(breaks, ({ list }) => list),
    ([list, own]) => ({ list, breaks: Int32Array.from(own, ({ one }) => one) }),
  );

/** Records the claim, and marks its breaks as disputed. One that is accepted only gets the reference. */
export function recordSending(change: Change, { dossier, terms, breaks }: Draft): void {
  recordDispute(change, terms, dossier);
  const dispute = terms.reference;
  const waits = ({ list, one }: Found): boolean => isOutstanding(list.state[one]);
  const isMarked = ({ list, one }: Found): boolean =>
    annotationAt(list, list.disputeAnnotation[one])?.dispute === dispute &&
    (!isOutstanding(list.state[one]) || [DISPUTED, WITHDRAWN].includes(list.state[one]));
  const unmarked = breaks.filter((found) => !isMarked(found));
  for (const [isWaiting, some] of Map.groupBy(unmarked, waits))
    recordAnnotation(change, 'break.set', targetsOf(batchesOf(some)), {
      ...(isWaiting && { state: 'disputed' }),
      dispute,
    });
}
