import type { Db } from './workspace.ts';

export const DEFAULT_MATERIALITY = '10000';

/**
 * The dollars above which a revision raises an alert, and a break needs an approver. It is one of the ledger's
 * controls, and the log's entry that adopted it is the only record of it.
 */
export const materiality = (db: Db): string =>
  db
    .prepare<[], string>(
      `SELECT detail ->> '$.change.materiality' FROM ledger_entries JOIN audit ON audit.id = entry
       WHERE action = 'ledger.adopt' AND detail ->> '$.change.control' = 'materiality' ORDER BY entry DESC LIMIT 1`,
    )
    .pluck()
    .get() ?? DEFAULT_MATERIALITY;
