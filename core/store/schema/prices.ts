import { appendOnly } from './append-only.ts';

export const prices = `
  -- One imported file. "created" is the time of import in milliseconds, and "digest" covers its tables and days.
  CREATE TABLE price_imports (
    id INTEGER PRIMARY KEY,
    entry INTEGER NOT NULL REFERENCES audit,
    name TEXT NOT NULL,
    sha256 TEXT NOT NULL REFERENCES sources,
    created INTEGER NOT NULL,
    digest TEXT NOT NULL
  ) STRICT;

  CREATE TABLE price_withdrawals (
    import INTEGER PRIMARY KEY REFERENCES price_imports,
    entry INTEGER NOT NULL REFERENCES audit
  ) STRICT;

  -- A plain file has one table; an archive or a workbook may have many.
  CREATE TABLE price_tables (
    id INTEGER PRIMARY KEY,
    import INTEGER NOT NULL REFERENCES price_imports,
    source TEXT NOT NULL,
    timezone TEXT NOT NULL,
    preliminary INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE price_series (
    id INTEGER PRIMARY KEY,
    node TEXT NOT NULL,
    component TEXT NOT NULL,
    market TEXT NOT NULL,
    minutes INTEGER NOT NULL,
    iso TEXT NOT NULL,
    UNIQUE (node, component, market, minutes, iso)
  ) STRICT;

  -- What one table says of one series on one day. Which of several rows stands is worked out on reading.
  CREATE TABLE price_days (
    id INTEGER PRIMARY KEY,
    price_table INTEGER NOT NULL REFERENCES price_tables,
    series INTEGER NOT NULL REFERENCES price_series,
    day INTEGER NOT NULL,
    hours INTEGER NOT NULL,
    created INTEGER,
    version INTEGER,
    points TEXT NOT NULL
  ) STRICT;
  CREATE INDEX price_days_by_series ON price_days (series, day);

  CREATE VIEW price_publications AS
    SELECT d.id, d.series, node, component, market, minutes, iso, day, hours,
      coalesce(d.created, i.created) AS created, version, points, source, timezone, preliminary
    FROM price_series s
    CROSS JOIN price_days d ON d.series = s.id
    CROSS JOIN price_tables t ON t.id = d.price_table
    CROSS JOIN price_imports i ON i.id = t.import
    WHERE i.id NOT IN (SELECT import FROM price_withdrawals);

  ${appendOnly('price_imports', 'price_withdrawals', 'price_tables', 'price_series', 'price_days')}
`;
