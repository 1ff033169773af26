import { FIXED_STATUSES, type MatcherResult, type RunResult } from '../../engine/matching/result.ts';
import { withCarried } from '../../engine/matching/sides.ts';
import type { Plan, Side } from '../../engine/models/plan-types.ts';
import { csvPieces } from '../../present/output/csv.ts';
import type { Sheet } from '../../present/output/sheet.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { originName, type Table } from '../../base/tables/table.ts';
import { labelled, wholeNumbers } from './lines.ts';

const placeColumns = (source: string, table: Table): Sheet['columns'] => [
  { title: 'source', data: labelled([source], new Uint8Array(table.rowCount)) },
  { title: 'file', data: labelled(table.origins.map(originName), table.originOf) },
  { title: 'line', data: wholeNumbers(table.lines) },
];

function sideSheet(result: MatcherResult, side: Side, source: string, today: Table, firstGroup: number): Sheet {
  const table = withCarried(today, result.carried[side]);
  const lineOf = new Int32Array(table.rowCount).fill(-1);
  const rows = result[side];
  for (let line = 0; line < rows.length; line++) if (rows[line] >= 0) lineOf[rows[line]] = line;
  const every = new Uint8Array(table.rowCount);
  return {
    lines: indexesWhere(table.rowCount, (row) => lineOf[row] >= 0),
    columns: [
      { title: 'matcher', data: labelled([result.name], every) },
      ...placeColumns(source, table),
      { title: 'status', data: labelled(result.statuses, result.status), rows: lineOf },
      { title: 'group', data: wholeNumbers(result.group, firstGroup), rows: lineOf },
      { title: 'pass', data: labelled(result.passes, result.pass), rows: lineOf },
    ],
  };
}

/** A calculation's input rows, which are in no matcher. One that is in a charge is `calculated`. */
function inputSheet(source: string, table: Table, uses: Uint8Array): Sheet {
  const every = new Uint8Array(table.rowCount);
  const blank = labelled([''], every);
  return {
    lines: table.rowCount,
    columns: [
      { title: 'matcher', data: blank },
      ...placeColumns(source, table),
      {
        title: 'status',
        data: labelled(
          FIXED_STATUSES.map((name, code) => (code === 0 ? 'calculated' : name)),
          uses,
        ),
      },
      { title: 'group', data: blank },
      { title: 'pass', data: blank },
    ],
  };
}

/** Each input row once for each matcher, in the order of its file; then those that a calculation read. */
export function* lineagePieces(plan: Plan, { tables, matchers, uses }: RunResult): Generator<Uint8Array> {
  let firstGroup = 1;
  let headers = 0;
  for (const result of matchers) {
    for (const [side, source] of [
      ['master', plan.master.name],
      ['matcher', result.source],
    ] as const) {
      const table = tables.get(source);
      if (table) yield* csvPieces(sideSheet(result, side, source, table, firstGroup)).drop(Math.min(headers++, 1));
    }
    firstGroup += (result.group.at(-1) ?? -1) + 1;
  }
  for (const [source, own] of uses ?? []) {
    const table = tables.get(source);
    if (table) yield* csvPieces(inputSheet(source, table, own)).drop(1);
  }
}
