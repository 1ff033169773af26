import { checkAccounts } from '../../store/accounts/verify.ts';
import { checkBreaks } from '../../recon/queue/verify.ts';
import { checkPrices } from '../../prices/verify.ts';
import { checkLedger } from '../../ledger/verify.ts';
import { counted, messageOf, Refusal } from '../../base/problem.ts';
import { checkModels, checkRuns } from '../../recon/runs/verify.ts';
import { checkIndexes } from '../../recon/search/indexing.ts';
import { auditHead } from '../../store/audit.ts';
import type { Db } from '../../store/workspace.ts';
import type { Check, Scope } from '../../store/check.ts';
import { checkChain, checkFile, checkPacks, checkSettings, checkSources } from './store-checks.ts';
import { checkAccruals } from '../accruals/verify.ts';
import { checkInbox } from '../inbox/verify.ts';
import { checkDisputes } from '../disputes/verify.ts';
import { checkAgreements } from '../checkout/agreements.ts';
import { checkCalculations } from '../../recon/calculated/verify.ts';

/** `forRun` marks the checks that `verify --run` makes too. */
const CHECKS: { name: string; check: Check; forRun?: true }[] = [
  { name: 'Workspace file', check: checkFile },
  { name: 'Audit log', check: checkChain, forRun: true },
  { name: 'Source files', check: checkSources },
  { name: 'Stored results', check: checkPacks },
  { name: 'Settings', check: checkSettings },
  { name: 'Accounts', check: checkAccounts },
  { name: 'Models', check: checkModels },
  { name: 'Runs', check: checkRuns, forRun: true },
  { name: 'Search indexes', check: checkIndexes, forRun: true },
  { name: 'Calculations', check: checkCalculations },
  { name: 'Breaks', check: checkBreaks },
  { name: 'Disputes', check: checkDisputes },
  { name: 'Checkout', check: checkAgreements },
  { name: 'Prices', check: checkPrices },
  { name: 'Ledger', check: checkLedger },
  { name: 'Accruals', check: checkAccruals },
  { name: 'Inbox', check: checkInbox },
];

/** Of one check. A single fault can upset a million lines. */
const MOST_PROBLEMS = 100;

export interface Difference {
  check: string;
  entry: number | null;
  text: string;
}

export interface Verdict {
  ok: boolean;
  problems: Difference[];
  /** Where today's Tieout would answer otherwise than the release that stored the work. These are no failures. */
  notes: Difference[];
  checks: { name: string; ok: boolean; summary: string }[];
  head: { entry: number; hash: string };
}

interface Question {
  run?: number;
  /** A head written down earlier. */
  head?: string;
  /** Check hashes and records, and do no work again. */
  hashesOnly?: boolean;
}

/** A log that was cut short, or rewritten from some entry on, is a sound chain. Only an outside record shows it. */
const checkHead =
  (head: string): Check =>
  ({ db, fail }) => {
    const entry = db.prepare<[string], number>('SELECT id FROM audit WHERE hash = ?').pluck().get(head);
    if (entry === undefined) fail(`No entry has the hash ${head}: the log was cut short or rewritten since then.`);
    return `Found at entry ${entry}`;
  };

async function runCheck(name: string, check: Check, scope: Omit<Scope, 'fail' | 'note'>) {
  const problems: Difference[] = [];
  const notes: Difference[] = [];
  let count = 0;
  const fail = (text: string, entry?: number): void => {
    if (++count <= MOST_PROBLEMS) problems.push({ check: name, entry: entry ?? null, text });
  };
  const note = (text: string, entry?: number): void => {
    if (notes.length < MOST_PROBLEMS) notes.push({ check: name, entry: entry ?? null, text });
  };
  let summary = '';
  try {
    summary = await check({ ...scope, fail, note });
  } catch (error) {
    // A changed file can hold anything, and what cannot be read has not been verified.
    fail(`The check could not finish. ${error instanceof Refusal ? error.problem.cause : messageOf(error)}`);
  }
  return {
    problems,
    notes,
    outcome: { name, ok: count === 0, summary: count === 0 ? summary : counted(count, 'problem') },
  };
}

export async function verify(
  db: Db,
  question: Question,
  report: (step: string, share: number) => void,
): Promise<Verdict> {
  const { run, head, hashesOnly } = question;
  const checks = CHECKS.filter(({ forRun }) => run === undefined || forRun);
  if (head !== undefined) checks.push({ name: 'Earlier head', check: checkHead(head) });
  const { id, hash } = auditHead(db);
  const verdict: Verdict = { ok: true, problems: [], notes: [], checks: [], head: { entry: id, hash } };
  for (const [place, { name, check }] of checks.entries()) {
    const progress = (share: number): void => report(name, (place + share) / checks.length);
    progress(0);
    const { problems, notes, outcome } = await runCheck(name, check, { db, run, progress, replays: !hashesOnly });
    verdict.ok &&= outcome.ok;
    verdict.problems.push(...problems);
    verdict.notes.push(...notes);
    verdict.checks.push(outcome);
  }
  // Nothing is locked meanwhile, so another's change can land between two reads and look like a difference.
  return verdict.ok || auditHead(db).hash === hash ? verdict : verify(db, question, report);
}
