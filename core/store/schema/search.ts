import { appendOnly } from './append-only.ts';

/** An index only repeats what its run holds, so the log does not name it, and a run may lack one. */
export const search = `
  CREATE TABLE search_indexes (
    run INTEGER NOT NULL REFERENCES runs,
    edition INTEGER NOT NULL,
    terms INTEGER NOT NULL REFERENCES packs,
    lines INTEGER NOT NULL REFERENCES packs,
    PRIMARY KEY (edition, run)
  ) STRICT, WITHOUT ROWID;

  ${appendOnly('search_indexes')}
`;
