import { appendOnly } from './append-only.ts';

/** What people did stands in the log itself. These tables only say which breaks, dates and disputes it was done to. */
export const breaks = `
  CREATE TABLE queues (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    date TEXT NOT NULL,
    made_by INTEGER NOT NULL REFERENCES runs,
    open INTEGER NOT NULL REFERENCES packs,
    closed INTEGER REFERENCES packs,
    ended BLOB NOT NULL
  ) STRICT;
  CREATE INDEX queues_by_day ON queues (model, date, id);

  CREATE TABLE break_deeds (entry INTEGER PRIMARY KEY REFERENCES audit, targets BLOB NOT NULL) STRICT;

  CREATE TABLE sign_offs (
    entry INTEGER PRIMARY KEY REFERENCES audit,
    model TEXT NOT NULL,
    date TEXT NOT NULL
  ) STRICT;

  CREATE TABLE disputes (entry INTEGER PRIMARY KEY REFERENCES audit, items TEXT NOT NULL) STRICT;

  ${appendOnly('queues', 'break_deeds', 'sign_offs', 'disputes')}
`;
