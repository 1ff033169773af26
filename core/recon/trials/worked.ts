import { refuse } from '../../base/problem.ts';
import { rowScope } from '../../engine/formulas/columns.ts';
import { compile } from '../../engine/formulas/compile.ts';
import { partsOf, type Expression } from '../../engine/formulas/expression.ts';
import { spell } from '../../engine/formulas/operations.ts';
import { Lack } from '../../engine/formulas/value.ts';
import type { Db } from '../../store/workspace.ts';
import { lateFieldAt, type FormulaCell } from '../results/fields.ts';
import { openMatcher } from '../results/opened.ts';
import { environmentOfRun } from '../runs/environment.ts';
import { openRun } from '../runs/store.ts';

export interface WorkedFormula {
  formula: string;
  /** With the row's values in place of the names. */
  filled: string;
  /** What the tables, calendars and pinned prices gave. */
  found: string[];
}

const READS_DATA = new Set(['PRICE', 'HOURS', 'INBLOCK']);

/** How a formula came to one cell of a stored run. */
export async function workedFormula(db: Db, { run, matcher, side, row, field }: FormulaCell): Promise<WorkedFormula> {
  const stored = await openRun(db, run);
  const opened = openMatcher(stored, matcher);
  const { expression, field: { formula } = {} } = lateFieldAt(opened, side, field, row) ?? {};
  if (!expression || formula === undefined)
    refuse({ code: 'results.line', cause: `Run ${run} has no such formula.`, remedy: 'Choose a row of its results.' });
  const scope = rowScope(opened.sides[side], environmentOfRun(db, stored), { row, start: 0, seconds: 0 });
  const written = (part: Expression): string => {
    const value = compile(part, scope)();
    if (value instanceof Lack) return 'no value';
    if (value === null) return 'blank';
    return typeof value === 'string' ? `"${value.replaceAll('"', '""')}"` : spell(value, part.type);
  };
  const parts = partsOf(expression);
  const names = new Map(parts.flatMap((part) => (part.kind === 'name' ? [[part.at, part] as const] : [])));
  const filled = [...names.values()]
    .toSorted((a, b) => b.at - a.at)
    .reduce(
      (text, name) => text.slice(0, name.at) + written(name).replace(/^-.*/, '($&)') + text.slice(name.end),
      formula,
    );
  const found = parts.flatMap((part) => {
    if (part.kind === 'lookup')
      return `LOOKUP(${[part.table, ...part.args.map(written)].join(', ')}) = ${written(part)}`;
    return part.kind === 'call' && READS_DATA.has(part.name)
      ? `${part.name}(${part.args.map(written).join(', ')}) = ${written(part)}`
      : [];
  });
  const bare = (text: string): string => text.replace(/^\s*=\s*/, '');
  return { formula: bare(formula), filled: bare(filled), found: [...new Set(found)] };
}
