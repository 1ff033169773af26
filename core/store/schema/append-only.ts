/** Triggers that refuse every update and delete on the tables. */
export const appendOnly = (...tables: string[]): string =>
  tables
    .flatMap((table) =>
      ['update', 'delete'].map(
        (verb) => `CREATE TRIGGER ${table}_no_${verb} BEFORE ${verb} ON ${table}
          BEGIN SELECT RAISE(ABORT, '${table} is append-only'); END;`,
      ),
    )
    .join('\n');
