import { Cache } from '../../base/cache.ts';
import { oncePer } from '../../base/once.ts';
import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import { rankRows } from '../../base/tables/ranks.ts';
import { pickRows } from '../../base/tables/reshape.ts';
import { combineKeys } from '../../base/tables/sort.ts';
import { columnOf, type Origin, type Table } from '../../base/tables/table.ts';
import { list, number, optional, record, risingInt32s, text, uint16s } from '../../store/codec.ts';
import { packKind } from '../../store/pack-kind.ts';
import type { Pack } from '../../store/packs.ts';
import { origin } from '../../store/table-codecs.ts';
import type { Db } from '../../store/workspace.ts';
import { bareRows, joinBareRows, mapColumns, type BareRows } from './stored-rows.ts';

/**
 * A run's carried rows are mostly those of the run before. So its pack adds only the rows and files that a chain of
 * earlier packs lacks, and picks its table from all that the chain has added.
 */
interface CarriedLink {
  /** Counts the runs since one that had nothing to build on, from 1. */
  turn: number;
  /** The hash of the link before. */
  base?: string;
  addedRows: BareRows;
  addedOrigins: Origin[];
  rows: Int32Array;
  origins: Int32Array;
  originOf: Uint16Array;
}

const CARRIED_PACK = packKind({
  kind: 'carried rows',
  version: 1,
  codec: record<CarriedLink>({
    turn: ['turn', number],
    base: ['base', optional(text)],
    addedRows: ['addedRows', bareRows],
    addedOrigins: ['addedOrigins', list(origin)],
    rows: ['rows', risingInt32s],
    origins: ['origins', risingInt32s],
    originOf: ['originOf', uint16s],
  }),
});

/** What later links need of an earlier one. */
type Addition = Pick<CarriedLink, 'turn' | 'base' | 'addedRows' | 'addedOrigins'> & { sha256: string };
type Chain = Addition[];

/** Neighbouring runs share nearly all of their chains. This is enough for the longest of both sides of two matchers. */
const LINKS_KEPT = 128;
const keptAdditions = oncePer<Db, Cache<Promise<Addition>>>(() => new Cache(LINKS_KEPT));

const additionOf = (db: Db, sha256: string): Promise<Addition> =>
  keptAdditions(db).get({ key: sha256 }, async () => {
    const { turn, base, addedRows, addedOrigins } = await CARRIED_PACK.open(db, sha256);
    return { turn, base, addedRows, addedOrigins, sha256 };
  });

/** Oldest first. */
async function chainTo(db: Db, last: string | undefined): Promise<Chain> {
  const chain: Chain = [];
  // A changed file could lead round in a circle.
  for (let sha256 = last; sha256 && !chain.some((link) => link.sha256 === sha256); sha256 = chain[0].base)
    chain.unshift(await additionOf(db, sha256));
  return chain;
}

const STRIDE = 16;

/**
 * Every 16th link builds on the one 16 turns back, every 256th on the one 256 back, and so on. So a chain stays a few
 * dozen links long, and a row that is carried for years is stored three or four times.
 */
function baseTurn(turn: number): number {
  let step = 1;
  while (turn % (step * STRIDE) === 0) step *= STRIDE;
  return turn - step;
}

const pickBareRows = (from: BareRows, rows: Int32Array): BareRows => ({
  columns: mapColumns(from, (column) => pickRows(column, rows)),
  lines: gathered(from.lines, rows),
  faults: pickRows(from.faults, rows),
});

const formOf = ({ columns }: BareRows): string =>
  JSON.stringify(Array.from(columns, ([field, column]) => [field, column.kind, 'scale' in column && column.scale]));

/** For each row of the table, a row of the chain that is the same in every cell, or -1. Nothing if too few are. */
function rowsIn(chain: Chain, table: Table): { rows: Int32Array; knownCount: number } | undefined {
  if (chain.length === 0 || formOf(chain[0].addedRows) !== formOf(table)) return undefined;
  const known = joinBareRows(chain.map(({ addedRows }) => addedRows));
  const knownCount = known.lines.length;
  // Opening a few rows must not mean reading many that have been settled.
  if (knownCount > 4 * table.rowCount) return undefined;
  const { ranks } = combineKeys(
    [
      rankRows({ kind: 'hour', values: known.lines }, { kind: 'hour', values: table.lines }),
      rankRows(known.faults, table.faults),
      ...Array.from(table.columns, ([field, column]) => rankRows(columnOf(known, field), column)),
    ],
    knownCount + table.rowCount,
  );
  const rowOfRank = new Map(
    ranks
      .subarray(0, knownCount)
      .entries()
      .map(([row, rank]) => [rank, row]),
  );
  return { rows: ranks.subarray(knownCount).map((rank) => rowOfRank.get(rank) ?? -1), knownCount };
}

const keyOf = (file: Origin): string => JSON.stringify(origin.write(file));

/** `previous` is the hash of the same side's carried rows in the run of the date before, if it had any. */
export async function packCarried(db: Db, table: Table, previous: string | undefined): Promise<Pack> {
  const earlier = await chainTo(db, previous);
  const next = (earlier.at(-1)?.turn ?? 0) + 1;
  const candidates = earlier.filter(({ turn }) => turn <= baseTurn(next));
  const found = rowsIn(candidates, table);
  const chain = found ? candidates : [];

  const rows = found?.rows ?? new Int32Array(table.rowCount).fill(-1);
  const added = indexesWhere(table.rowCount, (row) => rows[row] < 0);
  added.forEach((row, place) => (rows[row] = (found?.knownCount ?? 0) + place));

  const knownOrigins = chain.flatMap(({ addedOrigins }) => addedOrigins);
  const places = new Map(knownOrigins.map((file, place) => [keyOf(file), place]));
  const addedOrigins: Origin[] = [];
  const origins = Int32Array.from(
    table.origins,
    (file) => places.get(keyOf(file)) ?? knownOrigins.length + addedOrigins.push(file) - 1,
  );

  const base = chain.at(-1)?.sha256;
  const turn = found || baseTurn(next) === 0 ? next : 1;
  const addedRows = pickBareRows(table, added);
  const link = { turn, base, addedRows, addedOrigins, rows, origins, originOf: table.originOf };
  return CARRIED_PACK.pack(link, base ? [base] : []);
}

export async function openCarried(db: Db, sha256: string): Promise<Table> {
  const last = await CARRIED_PACK.open(db, sha256);
  const { rows, origins, originOf } = last;
  const chain = [...(await chainTo(db, last.base)), last];
  const knownOrigins = chain.flatMap(({ addedOrigins }) => addedOrigins);
  return {
    rowCount: rows.length,
    ...pickBareRows(joinBareRows(chain.map(({ addedRows }) => addedRows)), rows),
    origins: Array.from(origins, (place) => knownOrigins[place]),
    originOf,
  };
}
