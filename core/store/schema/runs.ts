import { appendOnly } from './append-only.ts';

export const runs = `
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    date TEXT NOT NULL,
    what_if INTEGER NOT NULL,
    replaces INTEGER UNIQUE REFERENCES runs,
    pack INTEGER NOT NULL REFERENCES packs,
    entry INTEGER NOT NULL REFERENCES audit,
    outcome TEXT NOT NULL,
    recipe TEXT NOT NULL
  ) STRICT;
  CREATE INDEX runs_by_day ON runs (model, what_if, date, id);

  ${appendOnly('runs')}
`;
