import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { int32s, list, optional, record, risingInt32s, text } from '../../core/store/codec.ts';
import { packKind } from '../../core/store/pack-kind.ts';
import { pack } from '../../core/store/packs.ts';
import { refusalOf } from '../bureau.ts';

const codec = record({ title: ['name', text], rows: ['rows', risingInt32s], tags: ['tags', optional(list(text))] });
const NOTES = packKind({ kind: 'notes', version: 2, codec });
const rows = Int32Array.of(5, 6, -1, 2 ** 31 - 1, -(2 ** 31));

test('a field that is renamed in memory reads what was stored under the old name', async () => {
  const renamed = record({ heading: ['name', text], rows: ['rows', risingInt32s] });
  const stored = await NOTES.pack({ title: 'June', rows, scratch: 'not stored' });
  expect(stored.outline).not.toContain('scratch');
  expect(await packKind({ kind: 'notes', version: 2, codec: renamed }).unpack(stored)).toEqual({
    heading: 'June',
    rows,
  });
});

test('an earlier version, and a pack of format 1, are read by codecs of their own', async () => {
  const old = (name: string) => record({ title: [name, text], rows: ['lines', int32s] });
  const notes = packKind({ kind: 'notes', version: 2, codec, earlier: { 1: old('label') }, format1: old('caption') });
  for (const content of [
    { kind: 'notes', version: 1, value: { label: 'June', lines: rows } },
    { caption: 'June', lines: rows },
  ])
    expect(await notes.unpack(await pack(content))).toEqual({ title: 'June', rows });
});

const value = { name: 'June', rows };

test.each([
  [value, 'workspace.pack', 'names no kind'],
  [{ version: 2, value }, 'workspace.pack', 'names no kind'],
  [{ kind: 'prices', version: 2, value }, 'workspace.pack', 'but this is "prices"'],
  [{ kind: 'notes', value }, 'workspace.pack', 'names no version'],
  [{ kind: 'notes', version: 3, value }, 'workspace.newer', 'version 3'],
  [{ kind: 'notes', version: 2, value: { rows } }, 'workspace.pack', 'name: text was expected'],
])('pack %# is refused', async (content, code, cause) => {
  expect(await refusalOf(NOTES.unpack(await pack(content)))).toMatchObject({
    code,
    cause: expect.stringContaining(cause),
  });
});

test('the stored workspace of format 2 has an example of each kind of pack', () => {
  const db = new Database(join(import.meta.dirname, '../fixtures/format-2.tieout'), { readonly: true });
  const kinds = db.prepare("SELECT DISTINCT outline ->> 'kind' FROM packs").pluck().all();
  const chained = db.prepare("SELECT count(*) FROM packs WHERE outline ->> '$.value.turn' > 1").pluck().get();
  db.close();
  expect(kinds).toEqual(
    expect.arrayContaining(['run result', 'file rows', 'carried rows', 'queue', 'calculation', 'ledger entry']),
  );
  expect(kinds).toEqual(expect.arrayContaining(['search terms', 'search lines']));
  expect(chained).toBeGreaterThan(0);
});
