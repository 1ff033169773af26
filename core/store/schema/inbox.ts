import { appendOnly } from './append-only.ts';

/** Rules and routes stand in the log itself, and `inbox_entries` says where. Files have rows, to be read quickly. */
export const inbox = `
  CREATE TABLE inbox_entries (entry INTEGER PRIMARY KEY REFERENCES audit) STRICT;

  CREATE TABLE inbox_files (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES inbox_entries,
    rule TEXT NOT NULL,
    target TEXT NOT NULL,
    name TEXT NOT NULL,
    date TEXT,
    sha256 TEXT NOT NULL,
    mark TEXT NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT NOT NULL,
    basis TEXT
  ) STRICT;

  ${appendOnly('inbox_entries', 'inbox_files')}
`;
