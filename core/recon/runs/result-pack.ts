import type { Table } from '../../base/tables/table.ts';
import type { Carried, MatcherResult, RunResult } from '../../engine/matching/result.ts';
import { int32s, list, named, number, optional, record, text, uint8s, type Codec } from '../../store/codec.ts';
import { packKind } from '../../store/pack-kind.ts';
import { loadPack, type Pack } from '../../store/packs.ts';
import { numberColumn, table, textColumn } from '../../store/table-codecs.ts';
import type { Db } from '../../store/workspace.ts';
import { openCarried, packCarried } from './stored-carried.ts';
import { openByFiles, packedTable, tableByFiles, type TableByFiles } from './stored-tables.ts';

type Sides<Rows> = { [Side in keyof Carried]?: Rows };
type MatcherWith<Rows> = Omit<MatcherResult, 'carried'> & { carried: Sides<Rows> };

/** A result with each table, and each side's carried rows, in the given form. */
type ResultWith<Source, Rows> = Omit<RunResult, 'tables' | 'matchers'> & {
  tables: Map<string, Source>;
  matchers: MatcherWith<Rows>[];
};

type StoredResult = ResultWith<TableByFiles | Table, string | Table>;

function resultWith<Source, Rows>(source: Codec<Source>, rows: Codec<Rows>): Codec<ResultWith<Source, Rows>> {
  const matcher = record<MatcherWith<Rows>>({
    name: ['name', text],
    source: ['source', text],
    lineCount: ['lineCount', number],
    master: ['master', int32s],
    matcher: ['matcher', int32s],
    group: ['group', int32s],
    status: ['status', uint8s],
    statuses: ['statuses', list(text)],
    pass: ['pass', uint8s],
    passes: ['passes', list(text)],
    loose: ['loose', uint8s],
    gaps: ['gaps', list(numberColumn)],
    impact: ['impact', optional(numberColumn)],
    reasons: ['reasons', textColumn],
    causes: ['causes', optional(textColumn)],
    givenUp: ['givenUp', optional(record({ master: ['master', int32s], matcher: ['matcher', int32s] }))],
    carried: [
      'carried',
      record<Sides<Rows>>({ master: ['master', optional(rows)], matcher: ['matcher', optional(rows)] }),
    ],
  });
  return record<ResultWith<Source, Rows>>({
    tables: ['tables', named(source)],
    matchers: ['matchers', list(matcher)],
    uses: ['uses', optional(named(uint8s))],
  });
}

/** It names its tables and carried rows by hash. In format 1 it held them. */
const RESULT_PACK = packKind<ResultWith<TableByFiles, string>, ResultWith<Table, Table>>({
  kind: 'run result',
  version: 1,
  codec: resultWith(tableByFiles, text),
  format1: resultWith(table, table),
});

async function mapResult<A, B, C, D>(
  result: ResultWith<A, B>,
  mapTable: (source: A) => Promise<C>,
  mapCarried: (rows: B, matcher: string, side: keyof Carried) => Promise<D>,
): Promise<ResultWith<C, D>> {
  const mapMatcher = async (matcher: MatcherWith<B>): Promise<MatcherWith<D>> => {
    const carried: Sides<D> = {};
    for (const side of ['master', 'matcher'] as const) {
      const rows = matcher.carried[side];
      if (rows !== undefined) carried[side] = await mapCarried(rows, matcher.name, side);
    }
    return { ...matcher, carried };
  };
  const [tables, matchers] = await Promise.all([
    Promise.all(Array.from(result.tables, async ([name, source]) => [name, await mapTable(source)] as const)),
    Promise.all(result.matchers.map(mapMatcher)),
  ]);
  return { ...result, tables: new Map(tables), matchers };
}

/** A model's run of one business date. */
interface RunPlace {
  model: string;
  date: string;
}

/** The hash of a side's carried rows in the last run of an earlier date that counts and has the matcher. */
async function carriedBefore(db: Db, { model, date }: RunPlace, matcher: string, side: keyof Carried) {
  const id = db
    .prepare<[string, string, string], number>(
      `SELECT pack FROM runs WHERE model = ? AND what_if = 0 AND date < ?
       AND EXISTS (SELECT 1 FROM json_each(outcome, '$.matchers') WHERE value ->> 'name' = ?)
       ORDER BY date DESC, id DESC LIMIT 1`,
    )
    .pluck()
    .get(model, date, matcher);
  const earlier = id === undefined ? undefined : await RESULT_PACK.unpack(loadPack(db, id));
  const rows = earlier?.matchers.find(({ name }) => name === matcher)?.carried[side];
  return typeof rows === 'string' ? rows : undefined;
}

/** Do this before the transaction. */
export async function packResult(db: Db, place: RunPlace, result: RunResult): Promise<Pack> {
  const parts: Pack[] = [];
  const stored = await mapResult(
    result,
    async (source) => {
      const { stored, packs } = await packedTable(source);
      parts.push(...packs);
      return stored;
    },
    async (rows, matcher, side) => {
      const packed = await packCarried(db, rows, await carriedBefore(db, place, matcher, side));
      parts.push(packed);
      return packed.sha256;
    },
  );
  return RESULT_PACK.pack(stored, parts);
}

/** Without the inputs of a calculation, and without a side's carried rows if none is on a line. */
function withoutIdleRows(result: StoredResult, master: string): StoredResult {
  const matchers = result.matchers.map((own) => {
    const ifOnLine = (side: keyof Carried, source: string) => {
      const ownCount = result.tables.get(source)?.rowCount ?? 0;
      return own[side].some((row) => row >= ownCount) ? own.carried[side] : undefined;
    };
    return { ...own, carried: { master: ifOnLine('master', master), matcher: ifOnLine('matcher', own.source) } };
  });
  const matched = [master, ...matchers.map(({ source }) => source)];
  return { ...result, tables: new Map(result.tables.entries().filter(([name]) => matched.includes(name))), matchers };
}

const withRows = (db: Db, result: StoredResult): Promise<RunResult> =>
  mapResult(
    result,
    async (source) => ('files' in source ? openByFiles(db, source) : source),
    async (rows) => (typeof rows === 'string' ? openCarried(db, rows) : rows),
  );

export const openResult = async (db: Db, pack: number): Promise<RunResult> =>
  withRows(db, await RESULT_PACK.unpack(loadPack(db, pack)));

/** Enough to show each line, but not to replay the run. `master` names the master's table. */
export const openLines = async (db: Db, pack: number, master: string): Promise<RunResult> =>
  withRows(db, withoutIdleRows(await RESULT_PACK.unpack(loadPack(db, pack)), master));
