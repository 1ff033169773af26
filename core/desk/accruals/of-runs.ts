import { Cache } from '../../base/cache.ts';
import { oncePer } from '../../base/once.ts';
import { counted } from '../../base/problem.ts';
import { BLANK, cellText } from '../../base/tables/column.ts';
import { columnOf, integersOf, numbersOf, originName, type Table } from '../../base/tables/table.ts';
import { dayOfIso } from '../../base/values/days.ts';
import { fixedText } from '../../base/values/units.ts';
import { isOfMissingRows } from '../../engine/calculation/warnings.ts';
import { monthEnd, monthStart, statementLines, textReader, type StatementLine } from '../../engine/grain/lines.ts';
import { NO_GRAIN, type GrainPlan } from '../../engine/grain/schema.ts';
import { settleVersions } from '../../engine/matching/grain/overlaps.ts';
import { DUPLICATE, INVALID, SUPERSEDED, type MatcherResult } from '../../engine/matching/result.ts';
import { loadRun } from '../../recon/runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { daysBetween, entryRecency, gatheredBy, sumOrGap, type AccrualFigure } from './figures.ts';

type Found = Pick<AccrualFigure, 'item' | 'days' | 'basis' | 'amount'>;

export interface SourceFigures {
  figures: AccrualFigure[];
  warnings: string[];
}

/** A day with no rows is a calculated zero and no gap, so its warning must reach whoever accrues it. */
export const missingRowDoubts = (source: string, warnings: readonly string[]): string[] =>
  warnings.filter(isOfMissingRows).map((text) => `In ${source}, ${text}`);

const CHARGE_CODE = 'charge_code';

/** A model that keeps its lines by more than the charge code still has the bill's items. */
export const itemFields = (keys: readonly string[]): readonly string[] =>
  keys.includes(CHARGE_CODE) ? [CHARGE_CODE] : keys;

export function itemReader(table: Table, keys: readonly string[]): (row: number) => string {
  const read = textReader(table, itemFields(keys));
  return (row) => read(row).replaceAll('\n', ' ');
}

/** The ISO's side of a run. Its monthly bill counts even where the run compared the reports behind it instead. */
function stated(table: Table, result: MatcherResult, grain: GrainPlan, amount: string): [Found[], string[]] {
  const status = new Uint8Array(table.rowCount);
  result.matcher.forEach((row, line) => void (row >= 0 && row < status.length && (status[row] = result.status[line])));
  const isBill = ({ grain: own, billedThrough, from, to, origin }: StatementLine): boolean =>
    own === 'month' &&
    billedThrough !== undefined &&
    from === monthStart(from) &&
    to === monthEnd(from) &&
    table.origins[origin].format !== 'pjm-weekly-bill';
  const all = statementLines(table, new Uint8Array(table.rowCount), grain, amount);
  const standing = new Set(
    all.filter((one) => !one.isAdjustment && (isBill(one) || ![DUPLICATE, SUPERSEDED].includes(status[one.row]))),
  );
  const rivals = new Set(settleVersions([...standing], (lines) => lines.forEach((one) => standing.delete(one))));
  const [itemOf, { scale }] = [itemReader(table, grain.line), numbersOf(table, amount)];
  const amountOf = (one: StatementLine): string | null =>
    one.amount === undefined || status[one.row] === INVALID || rivals.has(one) ? null : fixedText(one.amount, scale);
  const named = [...standing].filter(({ row }) => itemOf(row) !== '');
  const found = gatheredBy(named, (one) => [itemOf(one.row), isBill(one), one.from, one.to]).map((own): Found => {
    const [first] = own;
    const [item, days] = [itemOf(first.row), daysBetween(first.from, first.to)];
    return { item, days, basis: isBill(first) ? 'billed' : 'statement', amount: sumOrGap(own.map(amountOf)) };
  });
  const unplaced = table.rowCount - all.length + standing.size - named.length;
  const invoices = table.origins.filter(({ format }) => format === 'x12-810').map(originName);
  const warnings = [
    unplaced > 0 && `${counted(unplaced, 'row has', 'rows have')} no readable day or item, and no accrual.`,
    invoices.length > 0 &&
      `each line of ${invoices.join(', ')} is taken for the first day of its period alone. If it covers more, other figures for those days count them twice.`,
  ];
  return [found, warnings.filter((text) => text !== false)];
}

/** Our side of a calculated run. What it kept by month covers the days that have no row of their own. */
function calculated(table: Table, grain: GrainPlan, amount: string, period: { from: string; to: string }): Found[] {
  const [itemOf, days] = [itemReader(table, grain.line), integersOf(table, grain.day)];
  const isMonthly = (row: number): boolean =>
    ['month', NO_GRAIN].includes(cellText(columnOf(table, grain.into), row).split(' ')[0]);
  const totalOf = (rows: number[]) => sumOrGap(rows.map((row) => cellText(columnOf(table, amount), row) || null));
  const covered = daysBetween(dayOfIso(period.from), dayOfIso(period.to));
  const dated = [...days.keys()].filter((row) => days[row] !== BLANK);
  return gatheredBy(dated, (row) => [itemOf(row), monthStart(days[row])]).flatMap((rows) => {
    const spans = Map.groupBy(rows, (row) => (isMonthly(row) ? undefined : days[row]));
    const rest = covered.filter((day) => monthStart(day) === monthStart(days[rows[0]]) && !spans.has(day));
    return Array.from(spans, ([day, own]): Found => {
      return {
        item: itemOf(own[0]),
        days: day === undefined ? rest : [day],
        basis: 'calculated',
        amount: totalOf(own),
      };
    }).filter((one) => one.days.length > 0);
  });
}

const isoOfFiles = ({ origins }: Table): string | undefined =>
  origins.map(({ format }) => /^(pjm|miso|ercot|caiso)-/.exec(format)?.[1].toUpperCase()).find(Boolean);

async function readRun(db: Db, run: number, entry: number): Promise<SourceFigures> {
  const { plan, result, summary } = await loadRun(db, run);
  const all: SourceFigures = { figures: [], warnings: [] };
  const [source, master] = [`run ${run}`, result.tables.get(plan.master.name)];
  for (const { grain, compare, source: theirs } of plan.matchers) {
    const [table, own] = [result.tables.get(theirs.name), result.matchers.find((one) => one.source === theirs.name)];
    if (!grain || !table || !own) continue;
    const party = plan.calculation?.iso?.toUpperCase() ?? isoOfFiles(table);
    const [found, warnings] = stated(table, own, grain, compare[0].matcher);
    const ours = master && summary.calculated ? calculated(master, grain, compare[0].master, summary.calculated) : [];
    const doubts = missingRowDoubts(source, summary.warnings);
    const files = summary.files.filter((file) => file.source !== theirs.name);
    const scope = { items: new Set(ours.map(({ item }) => item)), files };
    for (const one of [...found, ...ours.map((figure) => ({ ...figure, doubts, scope }))]) {
      const recency = (one.basis === 'calculated' ? '' : summary.date) + entryRecency(entry);
      all.figures.push({ ...one, party, source, recency });
    }
    all.warnings.push(...warnings.map((text) => `In ${source}, ${text}`));
  }
  return all;
}

const RUNS_KEPT = 500;
const kept = oncePer<Db, Cache<Promise<SourceFigures>>>(() => new Cache(RUNS_KEPT));

/** What the runs that count, of models that compare an ISO's statements, say of some days. */
export async function figuresOfRuns(db: Db, days: readonly number[]): Promise<SourceFigures> {
  const runs = db.prepare<[], { id: number; entry: number }>(
    `SELECT id, entry FROM runs WHERE id IN (SELECT max(id) FROM runs WHERE what_if = 0 GROUP BY model, date)
       AND recipe -> '$.bundle.model.calculation.netting' IS NULL
       AND EXISTS (SELECT 1 FROM json_each(recipe, '$.bundle.model.matchers') WHERE value -> 'grain' IS NOT NULL)`,
  );
  const found: SourceFigures[] = [];
  for (const { id, entry } of runs.all()) {
    const { figures, warnings } = await kept(db).get({ key: id }, () => readRun(db, id, entry));
    const own = figures.filter((one) => days.includes(one.days[0]));
    if (own.length > 0) found.push({ figures: own, warnings });
  }
  return { figures: found.flatMap((one) => one.figures), warnings: found.flatMap((one) => one.warnings) };
}
