import { appendOnly } from './append-only.ts';

export const ledger = `
  -- Everything done to the ledger, in order. The audit entry says what and why, and seals the pack, which holds the
  -- lines that came in and each step that a line took.
  CREATE TABLE ledger_entries (
    entry INTEGER PRIMARY KEY REFERENCES audit,
    pack INTEGER REFERENCES packs
  ) STRICT;

  ${appendOnly('ledger_entries')}
`;
