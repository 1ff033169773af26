import type { Database } from 'better-sqlite3';

interface ColumnInfo {
  name: string;
  dflt_value: string | null;
}

const columnsOf = (db: Database, table: string): ColumnInfo[] =>
  db.prepare<[string], ColumnInfo>("SELECT * FROM pragma_table_info(?, 'main')").all(table);

/**
 * Makes a file of an older format read as `model` does, without writing to it: each table that it lacks is empty, and
 * each column that it lacks has its default. SQLite looks a name up among the connection's temporary objects first.
 */
export function addStandIns(file: Database, model: Database): void {
  const tables = model.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')").pluck();
  for (const table of tables.all()) {
    const present = new Set(columnsOf(file, table).map(({ name }) => name));
    const lacking = columnsOf(model, table).filter(({ name }) => !present.has(name));
    if (lacking.length === 0) continue;
    const added = lacking.map(({ name, dflt_value }) => `${dflt_value ?? 'NULL'} AS "${name}"`).join();
    file.exec(
      present.size === 0
        ? `CREATE TEMP TABLE "${table}" AS SELECT ${added} WHERE false`
        : `CREATE TEMP VIEW "${table}" AS SELECT *, ${added} FROM main."${table}"`,
    );
  }
}

export function dropStandIns(file: Database): void {
  const standIns = file.prepare<[], { type: string; name: string }>('SELECT type, name FROM sqlite_temp_schema').all();
  for (const { type, name } of standIns) file.exec(`DROP ${type} temp."${name}"`);
}
