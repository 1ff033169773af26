import { appendOnly } from './append-only.ts';

export const calculations = `
  CREATE TABLE calculations (
    id INTEGER PRIMARY KEY,
    pack INTEGER NOT NULL REFERENCES packs,
    entry INTEGER NOT NULL REFERENCES audit,
    outcome TEXT NOT NULL,
    recipe TEXT NOT NULL
  ) STRICT;

  ${appendOnly('calculations')}
`;
