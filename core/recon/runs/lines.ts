import { endOfGroup } from '../../engine/matching/lines.ts';
import type { MatcherResult, RunResult } from '../../engine/matching/result.ts';
import type { Plan, Side } from '../../engine/models/plan-types.ts';
import type { SheetColumn } from '../../present/output/sheet.ts';
import { joined } from '../../base/tables/arrays.ts';
import { blankColumn, type Column, type NumberColumn, type TextColumn } from '../../base/tables/column.ts';
import { joinColumns, joinTexts } from '../../base/tables/reshape.ts';
import { columnOf, joinTables, type Table } from '../../base/tables/table.ts';
import { TextBuilder, textColumn } from '../../base/tables/text-builder.ts';

/** A text column in which row `n` is `labels[indexes[n]]`. */
export function labelled(labels: readonly string[], indexes: Uint8Array | Uint16Array | Int32Array): TextColumn {
  const column = textColumn(labels);
  const codes = new Int32Array(indexes.length);
  for (let i = 0; i < codes.length; i++) codes[i] = column.codes[indexes[i]];
  return { ...column, codes };
}

/** A number column of whole numbers, such as lines. */
export function wholeNumbers(values: Int32Array, plus = 0): NumberColumn {
  const units = new Float64Array(values.length);
  for (let i = 0; i < units.length; i++) units[i] = values[i] + plus;
  return { kind: 'decimal', scale: 0, units };
}

/** "2 of 3" on each line of a result that has several. */
export function partsOf({ group }: MatcherResult): TextColumn {
  const builder = new TextBuilder();
  const codes = new Int32Array(group.length);
  for (let start = 0, end = 0; start < group.length; start = end) {
    end = endOfGroup(group, start);
    for (let line = start; end - start > 1 && line < end; line++)
      codes[line] = builder.codeOf(`${line - start + 1} of ${end - start}`);
  }
  return { ...builder.finish(), codes };
}

/** A source's rows, those carried forward included, and the one that is on each line of the run. */
function sourceLines({ tables, matchers }: RunResult, source: string, side: Side): { table?: Table; rows: Int32Array } {
  const today = tables.get(source);
  const parts = today ? [today] : [];
  let carriedBefore = 0;
  const rows = matchers.map((result) => {
    if (!today || (side === 'matcher' && result.source !== source)) return new Int32Array(result.lineCount).fill(-1);
    const [carried, shift] = [result.carried[side], carriedBefore];
    if (!carried?.rowCount) return result[side];
    parts.push(carried);
    carriedBefore += carried.rowCount;
    return result[side].map((row) => (row < today.rowCount ? row : row + shift));
  });
  return { table: today && joinTables(parts), rows: joined(rows) };
}

/** The columns of a run's outputs, over every line of one matcher after another. They depend on the model alone. */
export function lineColumns(plan: Plan, run: RunResult): SheetColumn[] {
  const texts = (title: string, of: (result: MatcherResult) => TextColumn): SheetColumn => ({
    title,
    data: joinTexts(run.matchers.map(of)),
  });
  const numbers = (of: (result: MatcherResult) => NumberColumn | undefined): Column =>
    joinColumns(run.matchers.map((result) => of(result) ?? blankColumn('decimal', result.lineCount)));
  const comparisonsOf = (matcher: string): string[] =>
    plan.matchers.flatMap(({ name, compare }) => (name === matcher ? compare.map((one) => one.name) : []));

  const fields = [...new Set([plan.master, ...plan.matchers.map(({ source }) => source)])].flatMap((source) => {
    const { table, rows } = sourceLines(run, source.name, source === plan.master ? 'master' : 'matcher');
    return [...source.fields.values()]
      .filter(({ output }) => output !== false)
      .map(({ name, type }) => ({
        title: `${source.name}_${name}`,
        data: table ? columnOf(table, name) : blankColumn(type, 0),
        rows,
      }));
  });
  const withGaps = plan.matchers.flatMap(({ compare }) => compare).filter(({ how }) => how !== 'equal');
  const gaps = [...new Set(withGaps.map(({ name }) => name))].map((comparison) => ({
    title: `${comparison}_gap`,
    data: numbers(({ name, gaps: all }) => all[comparisonsOf(name).indexOf(comparison)]),
  }));
  return withDistinctTitles([
    texts('matcher', ({ name, lineCount }) => labelled([name], new Uint8Array(lineCount))),
    texts('match_status', ({ statuses, status }) => labelled(statuses, status)),
    texts('pass', ({ passes, pass }) => labelled(passes, pass)),
    texts('part', partsOf),
    ...fields,
    ...gaps,
    { title: 'impact', data: numbers(({ impact }) => impact), fixed: true },
    texts('reason', ({ reasons }) => reasons),
  ]);
}

/** A source `match` with a field `status` must not hide the column of that name. */
function withDistinctTitles(columns: readonly SheetColumn[]): SheetColumn[] {
  const taken = new Set<string>();
  return columns.map((column) => {
    let { title } = column;
    while (taken.has(title)) title += '_';
    taken.add(title);
    return { ...column, title };
  });
}
