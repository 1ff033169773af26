import { appendOnly } from './append-only.ts';

export const models = `
  -- Versions count from 1; a built-in model is version 0 and has no row.
  CREATE TABLE model_versions (
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    bundle TEXT NOT NULL,
    -- 0 for a model file that was run but never saved.
    saved INTEGER NOT NULL,
    entry INTEGER NOT NULL REFERENCES audit,
    PRIMARY KEY (name, version)
  ) STRICT;

  CREATE TABLE model_approvals (
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    entry INTEGER NOT NULL REFERENCES audit,
    PRIMARY KEY (name, version),
    FOREIGN KEY (name, version) REFERENCES model_versions
  ) STRICT;

  ${appendOnly('model_versions', 'model_approvals')}
`;
