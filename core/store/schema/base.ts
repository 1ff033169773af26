import { appendOnly } from './append-only.ts';

export const base = `
  CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    actor TEXT NOT NULL,
    verified INTEGER NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL,
    reason TEXT,
    hash TEXT NOT NULL
  ) STRICT;

  CREATE TABLE sources (sha256 TEXT PRIMARY KEY, size INTEGER NOT NULL) STRICT;
  CREATE TABLE source_chunks (
    sha256 TEXT NOT NULL REFERENCES sources,
    position INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (sha256, position)
  ) STRICT;

  CREATE TABLE packs (id INTEGER PRIMARY KEY, sha256 TEXT NOT NULL UNIQUE, outline TEXT NOT NULL) STRICT;
  CREATE TABLE pack_chunks (
    pack INTEGER NOT NULL REFERENCES packs,
    position INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (pack, position)
  ) STRICT;

  -- The newest row of a name is its value.
  CREATE TABLE settings (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    entry INTEGER NOT NULL REFERENCES audit
  ) STRICT;
  CREATE INDEX settings_by_name ON settings (name, id);

  ${appendOnly('audit', 'sources', 'source_chunks', 'packs', 'pack_chunks', 'settings')}
`;
