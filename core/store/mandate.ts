import { refuse } from '../base/problem.ts';
import type { AuditEntry, Change } from './audit.ts';
import type { Db } from './workspace.ts';

/** The authority of an inbox rule or route, which acts with nobody signed in. */
export interface Mandate {
  /** Whose name the log carries: the rule's author. */
  author: string;
  /** Each entry's reason, which names the rule. */
  title: string;
}

const ACTIONS = [
  'run',
  'calculation',
  'prices.import',
  'ledger.import',
  'inbox.files',
  'inbox.calculated',
  'inbox.swept',
];

const isAllowed = (action: string, detail: object): boolean =>
  ACTIONS.includes(action) || (action === 'break.set' && !('state' in detail) && !('dispute' in detail));

/** Every change is logged, so a log that refuses an action undoes the whole transaction that tried it. */
export const underMandate = ({ title }: Mandate, change: Change): Change => ({
  ...change,
  log(action, detail) {
    if (isAllowed(action, detail)) return change.log(action, detail, title);
    refuse({
      code: 'inbox.authority',
      cause: `${title} may run and import, and nothing else (${action}).`,
      remedy: 'A person must do this.',
    });
  },
});

/** The entries that were made with no passphrase while accounts were on. */
export const unsignedEntries = (db: Db): AuditEntry[] =>
  db
    .prepare<[], AuditEntry>(
      "SELECT * FROM audit WHERE NOT verified AND id > (SELECT min(id) FROM audit WHERE action = 'account.add') ORDER BY id",
    )
    .all();

/** Whether an entry claims a rule's authority, for something that a rule may do. The inbox's check holds it to the rules. */
export const isMandated = ({ action, detail, reason }: AuditEntry): boolean =>
  /^(Inbox rules? "|Route \d)/.test(reason ?? '') && isAllowed(action, JSON.parse(detail) as object);
