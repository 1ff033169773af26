import type { SourceFile } from '../../base/files/source-file.ts';
import { planOnly } from '../../engine/bundle.ts';
import { Place } from '../../base/place.ts';
import type { ModelBundle } from '../../engine/models/schema.ts';
import type { Problem } from '../../base/problem.ts';
import { indexesWhere } from '../../base/tables/arrays.ts';
import { cellText, type FieldType } from '../../base/tables/column.ts';
import { columnOf, type Origin, type Table } from '../../base/tables/table.ts';
import type { Db } from '../../store/workspace.ts';
import { environmentOf } from '../runs/environment.ts';
import { loadSourceFiles } from '../runs/sources.ts';
import { readingOf } from './fit.ts';
import { orProblem } from './glance.ts';
import { withLayout, type Correction } from './layout.ts';
import { isNeeded } from './suggest.ts';

export interface SampleRow {
  line: number;
  /** Canonical, one for each field. */
  cells: string[];
  fault: string;
}

/** A whole file as a run would read it. */
export interface Reading {
  fields: { name: string; type: FieldType; needed: boolean; header?: string; constant?: string; formula?: string }[];
  /** Absent if the file is refused. */
  read?: Pick<Origin, 'member' | 'dateOrder' | 'decimalMark'> & {
    rowCount: number;
    invalidCount: number;
    rows: SampleRow[];
    invalid: SampleRow[];
    warnings: string[];
  };
  problem?: Problem;
}

const ROWS_SHOWN = 30;

function samplesOf(table: Table, warnings: string[]): Reading['read'] {
  const sample = (row: number): SampleRow => ({
    line: table.lines[row],
    cells: [...table.columns.keys()].map((field) => cellText(columnOf(table, field), row)),
    fault: cellText(table.faults, row),
  });
  const invalid = indexesWhere(table.rowCount, (row) => table.faults.codes[row] !== 0);
  const [{ member, dateOrder, decimalMark }] = table.origins;
  return {
    member,
    dateOrder,
    decimalMark,
    warnings,
    rowCount: table.rowCount,
    invalidCount: invalid.length,
    rows: Array.from(table.lines.subarray(0, ROWS_SHOWN), (_, row) => sample(row)),
    invalid: Array.from(invalid.subarray(0, ROWS_SHOWN), sample),
  };
}

export async function readAs(db: Db, bundle: ModelBundle, file: SourceFile, correction: Correction): Promise<Reading> {
  const { options, columns } = correction;
  const usual = await planOnly(bundle, bundle.model.name);
  const model = columns.length > 0 && withLayout(bundle.model, usual, correction);
  const plan = model ? await planOnly({ ...bundle, model }, model.name) : usual;
  const source = new Place(plan.name).find('source', correction.source, plan.sources);
  const [tried] = readingOf(source, file.name, options);
  // Were the corrected layout not to fit, another that does would hide it.
  const layouts = model ? source.layouts.slice(0, 1) : source.layouts;
  const { value, problem } = await orProblem(() =>
    loadSourceFiles([{ file, options }], { ...source, layouts }, plan, environmentOf(db, plan)),
  );
  const origin = value?.table.origins[0];
  const layout = model ? layouts[0] : tried.find(({ name }) => name === (origin?.layout ?? correction.layout));
  const headers = new Map(origin?.headers);
  const fields = (layout ?? tried[0]).fields.map((field) => ({
    name: field.name,
    type: field.type,
    needed: isNeeded({ ...field, constant: undefined, mayBeAbsent: source.fields.get(field.name)?.mayBeAbsent }),
    header: headers.get(field.name),
    constant: field.constant,
    formula: field.formula,
  }));
  return { fields, read: value && samplesOf(value.table, value.warnings), problem };
}
