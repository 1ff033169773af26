import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { sequence } from '../../core/base/tables/arrays.ts';
import { cellText } from '../../core/base/tables/column.ts';
import { joinTables, tableOfRows, withUsedOrigins, type Table } from '../../core/base/tables/table.ts';
import { verify } from '../../core/desk/audit/verify.ts';
import { openCarried, packCarried } from '../../core/recon/runs/stored-carried.ts';
import { openByFiles, packByFiles } from '../../core/recon/runs/stored-tables.ts';
import { loadRun } from '../../core/recon/runs/store.ts';
import { MIGRATIONS } from '../../core/store/migrations.ts';
import { savePack } from '../../core/store/packs.ts';
import { bureau } from '../bureau.ts';

const HEADER = 'trade_id,delivery_date,hour_ending,product_code,counterparty_id,delivery_point,volume_mwh,price_usd';

const trades = (
  date: string,
  prefix: string,
  count: number,
  price = (row: number) => `${20 + ((row * 37) % 91)}.5`,
) => [
  HEADER,
  ...Array.from(
    { length: count },
    (_, row) =>
      `TRD-${1e7 + 1e4 * prefix.charCodeAt(0) + row},${date},1,PWR,C${prefix}${row},HH,${row + 1},${price(row)}`,
  ),
];

function desk() {
  const { call, file, workspacePath } = bureau();
  const db = new Database(workspacePath);
  onTestFinished(() => void db.close());
  const run = (date: string, files: Record<string, string[]>, whatIf = false) =>
    call('runs.reconcile', {
      model: 'trades',
      date,
      whatIf,
      files: Object.entries(files).map(([name, rows]) => ({
        source: name.split('-')[0],
        path: file(`${name}.csv`, rows),
      })),
    });
  const packs = (kind: string) => db.prepare("SELECT id FROM packs WHERE outline ->> 'kind' = ?").pluck().all(kind);
  return { run, db, packs };
}

/** All that a table says, whatever its dictionaries. */
const contentOf = (table: Table) => ({
  origins: table.origins,
  forms: [...table.columns].map(([field, column]) => [field, column.kind, 'scale' in column && column.scale]),
  rows: Array.from(table.lines, (line, row) =>
    [
      table.originOf[row],
      line,
      ...[table.faults, ...table.columns.values()].map((cells) => cellText(cells, row)),
    ].join(),
  ),
});

const DATE = '2026-06-01';

test('a what-if stores no rows again, and a corrected file only its own', async () => {
  const { run, packs } = desk();
  const [a, b, c] = ['A', 'B', 'C'].map((prefix) => trades(DATE, prefix, 20));
  const files = { 'internal-a': a, 'internal-b': b, 'internal-c': c, external: trades(DATE, 'A', 19) };
  expect((await run(DATE, files)).matchers[0].counts).toMatchObject({ reconciled: 19 });
  expect(packs('file rows')).toHaveLength(4);
  await run(DATE, files, true);
  expect([packs('file rows').length, packs('run result').length]).toEqual([4, 1]);
  // The correction is a row longer and has more places, which moves the rows after it and the whole column's scale.
  await run(DATE, { ...files, 'internal-a': trades(DATE, 'A', 21, () => '30.125') });
  expect(packs('file rows')).toHaveLength(5);
});

test.each([
  ['a changed', "UPDATE pack_chunks SET bytes = x'00' WHERE pack = ?"],
  ['a missing', 'DELETE FROM packs WHERE id = ?'],
])('verify finds %s part of a run, without replaying it', async (_, sql) => {
  const { run, db, packs } = desk();
  await run(DATE, { internal: trades(DATE, 'A', 3), external: trades(DATE, 'B', 3) });
  await run('2026-06-02', { internal: trades('2026-06-02', 'C', 3), external: trades('2026-06-02', 'D', 3) });
  db.exec('PRAGMA foreign_keys = OFF; DROP TRIGGER pack_chunks_no_update; DROP TRIGGER packs_no_delete');
  for (const kind of ['file rows', 'carried rows']) {
    db.exec('BEGIN').prepare(sql).run(packs(kind).at(-1));
    const { problems } = await verify(db, { run: 2, hashesOnly: true }, () => {});
    expect(problems.map(({ text }) => text)).toEqual(['Run 2: Its stored rows are not what the log says.']);
    db.exec('ROLLBACK');
  }
});

/** A source's table from some files, as a run reads it. */
async function tablesOf(...sources: string[][][]): Promise<Table[]> {
  const { run, db } = desk();
  const tables = [];
  for (const files of sources) {
    const own = Object.fromEntries(files.map((rows, place) => [`internal-${place}`, rows]));
    const { run: number } = await run(DATE, { ...own, external: [HEADER] }, true);
    tables.push((await loadRun(db, number)).result.tables.get('internal') as Table);
  }
  return tables;
}

const blankDb = () => new Database(':memory:').exec(MIGRATIONS.join('\n'));

test('a table comes back as it was, whatever its files hold and in whatever order its rows are', async () => {
  const prices = [['1.25', '', 'x'], ['300', '0'], [], ['', ''], ['-0.5', '7.000001'], ['12345678901234567890.5']];
  const parts = await tablesOf(...prices.map((own, file) => [trades(DATE, `F${file}`, own.length, (row) => own[row])]));
  const db = blankDb();
  const narrow = joinTables(parts.slice(0, -1));
  for (const table of [narrow, joinTables(parts), parts[2], tableOfRows(narrow, sequence(narrow.rowCount).reverse())]) {
    const { stored, packs } = await packByFiles(table);
    for (const pack of packs) savePack(db, pack);
    expect(contentOf(await openByFiles(db, stored))).toEqual(contentOf(table));
  }
});

test('carried rows come back as they were, and those that stay open are not stored again each day', async () => {
  const [days, each] = [48, 20];
  const [all] = await tablesOf(Array.from({ length: days }, (_, day) => trades(DATE, `D${day}-`, each)));
  const db = blankDb();
  const size = () => Number(db.prepare('SELECT sum(length(bytes)) FROM pack_chunks').pluck().get());
  const sizes = [0];
  let previous: string | undefined;
  for (let day = 1; day <= days; day++) {
    // Each day a few old rows are settled, and on some days the order is another.
    const open = sequence(day * each).filter((row) => (row * 7919) % 500 >= day);
    const table = withUsedOrigins(tableOfRows(all, day % 13 === 0 ? open.reverse() : open));
    const pack = await packCarried(db, table, previous);
    savePack(db, pack);
    previous = pack.sha256;
    if (day % 16 === 0) sizes.push(size());
    if (day % 16 > 1 && day % 13 > 1) continue;
    expect(contentOf(await openCarried(db, previous))).toEqual(contentOf(table));
  }
  expect(sizes[3] - sizes[2]).toBeLessThan(1.5 * sizes[1]);

  // The same file and line with other cells is another row.
  const [reread] = await tablesOf([trades(DATE, 'D0-', days * each, (row) => `${row}.5`)]);
  const pack = await packCarried(db, reread, previous);
  savePack(db, pack);
  expect(contentOf(await openCarried(db, pack.sha256))).toEqual(contentOf(reread));
});

test('with breaks left open, later runs store about what the first did, and a corrected row stores little', async () => {
  const { run, db } = desk();
  const size = () =>
    db
      .prepare(
        `SELECT sum(length(outline) + (SELECT total(length(bytes)) FROM pack_chunks WHERE pack = id)) FROM packs
         WHERE outline ->> 'kind' IN ('run result', 'file rows', 'carried rows')`,
      )
      .pluck()
      .get();
  const runDay = (day: number, price?: (row: number) => string) => {
    const [date, prefix] = [`2026-06-${10 + day}`, String.fromCharCode(65 + day)];
    return run(date, { internal: trades(date, prefix, 300), external: trades(date, prefix, 150, price) });
  };
  const sizes = [];
  for (let day = 0; day < 12; day++) {
    await runDay(day);
    if (day % 4 === 3) sizes.push(size());
  }
  expect(sizes[2] - sizes[1]).toBeLessThan(1.5 * sizes[0]);
  await runDay(1, (row) => `${row === 7 ? 19 : 20 + ((row * 37) % 91)}.5`);
  expect(size() - sizes[2]).toBeLessThan(sizes[2] / 10);
});
