import { appendOnly } from './append-only.ts';

export const accounts = `
  -- The newest row of a name is the account as it stands.
  CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('analyst', 'approver', 'admin')),
    disabled INTEGER NOT NULL,
    salt TEXT NOT NULL,
    key TEXT NOT NULL,
    entry INTEGER NOT NULL REFERENCES audit
  ) STRICT;

  ${appendOnly('accounts')}
`;
