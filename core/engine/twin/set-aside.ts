import type { SourcePlan } from '../models/plan-types.ts';
import { isBlank } from '../../base/tables/column.ts';
import type { Table } from '../../base/tables/table.ts';
import { compareCells, isFree, settleAlone, typeOf, type Row } from './rows.ts';

function settleVersions(sameId: readonly Row[], source: SourcePlan): void {
  const seen = new Set<string>();
  for (const row of sameId.filter(isFree)) {
    const values = JSON.stringify(row.cells);
    if (seen.has(values)) settleAlone(row, 'duplicate');
    seen.add(values);
  }
  const { version } = source;
  if (version === undefined) return;
  const order = (a: Row, b: Row): number => compareCells(typeOf(source, version), a.cells[version], b.cells[version]);
  const highest = sameId.reduce((best, row) => (order(row, best) > 0 ? row : best));
  for (const row of sameId) if (isFree(row) && order(row, highest) < 0) settleAlone(row, 'superseded');
}

/** Only the files show that a row is marked rightly, but it must at least equal a row of an earlier one. */
function resentRows(rows: readonly Row[], { repeats, originOf }: Table): Set<Row> {
  if (!repeats) return new Set();
  const equals = [...Map.groupBy(rows, ({ cells }) => JSON.stringify(cells)).values()];
  return new Set(
    equals.flatMap(([first, ...later]) =>
      later.filter(({ number }) => repeats[number] && originOf[number] > originOf[first.number]),
    ),
  );
}

/** Settles the rows that are invalid, repeated, superseded, or not of the `date` that was asked for. */
export function setAside(rows: readonly Row[], table: Table, source: SourcePlan, date: string | undefined): void {
  const files = table.origins.map(({ sha256, member }) => `${sha256} ${member}`);
  const isRepeat = files.map((file, index) => files.indexOf(file) < index);
  const resent = resentRows(rows, table);
  for (const row of rows) {
    if (isRepeat[table.originOf[row.number]] || resent.has(row)) settleAlone(row, 'duplicate');
    else if (!isBlank(table.faults, row.number)) settleAlone(row, 'invalid');
  }
  const { id, day } = source;
  if (id !== undefined) {
    for (const [value, sameId] of Map.groupBy(rows, ({ cells }) => cells[id]))
      if (value !== '' && sameId.length > 1) settleVersions(sameId, source);
  }
  if (day === undefined || date === undefined) return;
  for (const row of rows) if (isFree(row) && ![date, ''].includes(row.cells[day])) settleAlone(row, 'excluded');
}
