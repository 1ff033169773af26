import { expect } from 'vitest';
import { loadTable } from '../../core/read/fields/load.ts';
import { sourceFileOf } from '../source-file.ts';
import { matchAll } from '../../core/engine/matching/run.ts';
import { withCarried } from '../../core/engine/matching/sides.ts';
import { summarize } from '../../core/engine/matching/summary.ts';
import { planModel } from '../../core/engine/models/plan.ts';
import { cellText } from '../../core/base/tables/column.ts';
import { checkWithTwin } from '../../core/engine/twin/check.ts';

export const DATE = '2026-06-02';

export const rule = (name, master, more = {}) => ({ function: name, master: master.split(' '), ...more });

export const fieldsOf = (types, more = {}) => ({
  fields: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type, ...more }])),
});

/** The last column keeps a row of blanks from being an empty line. */
export const csvOf = (headers, rows) =>
  [[...headers, 'note'], ...rows.map((row) => [...headers.map((header) => row[header] ?? ''), 'x'])]
    .map((cells) => `${cells.map((cell) => `"${cell}"`).join(',')}\n`)
    .join('');

/** `content` is rows as objects, or the text of each of several files. */
async function tableOf(plan, name, content) {
  const { fields, layouts } = plan.sources.get(name);
  const texts = typeof content[0] === 'string' ? content : [csvOf([...fields.keys()], content)];
  const inputs = await Promise.all(texts.map(async (text) => ({ file: await sourceFileOf(`${name}.csv`, text) })));
  return (await loadTable(inputs, { layouts, timezone: plan.timezone })).table;
}

/** Runs the engine on a model of one matcher, and requires the twin to agree with it. */
export async function run(model, ours, theirs, { carried = {}, ...more } = {}) {
  const options = { date: DATE, onlyThatDay: false, ...more };
  const plan = planModel(model, 'model.json', options.scripts?.functions);
  const [{ name, source }] = plan.matchers;
  const names = { master: plan.master.name, matcher: source.name };
  const today = {
    master: await tableOf(plan, names.master, ours),
    matcher: await tableOf(plan, names.matcher, theirs),
  };
  const earlier = {};
  for (const side of Object.keys(carried)) earlier[side] = await tableOf(plan, names[side], carried[side]);
  const tables = new Map(Object.entries(today).map(([side, table]) => [names[side], table]));
  const whole = matchAll(plan, tables, { ...options, carried: new Map([[name, earlier]]) });
  expect(checkWithTwin(plan, whole, options)).toEqual([]);

  const [result] = whole.matchers;
  const byRow = (side, textOf) => Array.from(today[side].lines, (_, row) => textOf(result[side].indexOf(row)));
  const statusOn = (line) => result.statuses[result.status[line]];
  const cellsOf = (side) => {
    const table = withCarried(today[side], earlier[side]);
    return (row) =>
      row < 0 ? null : Object.fromEntries([...table.columns].map(([field, column]) => [field, cellText(column, row)]));
  };
  const [masterCells, matcherCells] = [cellsOf('master'), cellsOf('matcher')];
  return {
    plan,
    whole,
    options,
    result,
    ...summarize(result, plan.alerts),
    statuses: (side) => byRow(side, statusOn),
    passes: (side) => byRow(side, (line) => result.passes[result.pass[line]]),
    /** Everything that the outputs are made from, with values in place of row numbers. */
    lines: () =>
      Array.from(result.group, (group, line) => ({
        group,
        status: statusOn(line),
        pass: result.passes[result.pass[line]],
        master: masterCells(result.master[line]),
        matcher: matcherCells(result.matcher[line]),
        gaps: result.gaps.map((gaps) => cellText(gaps, line)),
        impact: result.impact && cellText(result.impact, line),
        reason: cellText(result.reasons, line),
      })),
  };
}
