import { ADVICE, refuse } from '../../base/problem.ts';
import type { Table } from '../../base/tables/table.ts';
import { showMonth } from '../../base/values/display.ts';
import type { Plan } from '../../engine/models/plan-types.ts';
import type { Db } from '../../store/workspace.ts';
import { DISPUTED, standingOf } from '../breaks/standing.ts';
import type { Queues } from './update.ts';
import { loadRun, runOfDay } from '../runs/store.ts';
import { isNetted, type NettedPlan } from '../netting/deals.ts';
import { placeReader } from '../netting/nets.ts';

const MOST_NAMED = 5;

/** The counterparties' months that a table's rows are about, in words. */
function monthsOf(plan: NettedPlan, table: Table | undefined, counts = (_row: number) => true): Set<string> {
  const { line: [party] = [], day = '' } = plan.matchers[0].grain ?? {};
  if (!table?.columns.has(party) || !table.columns.has(day)) return new Set();
  const placeOf = placeReader(plan, table);
  const places = [...table.lines.keys()].filter(counts).map(placeOf);
  const whole = places.filter((place) => place.party !== '' && place.month !== '');
  return new Set(whole.map((place) => `${place.party} for ${showMonth(place.month)}`));
}

function disputedMonths(plan: NettedPlan, { latest, annotations }: Queues): string[] {
  const { state } = standingOf(latest, annotations);
  return latest.sections.flatMap(({ exceptions }, section) =>
    [exceptions.master, exceptions.matcher].flatMap(({ table, owner }) => [
      ...monthsOf(plan, table, (row) => state[latest.breakOf[section][owner[row]]] === DISPUTED),
    ]),
  );
}

const someOf = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : '');

interface NewRun {
  plan: Plan;
  date: string;
  tables: ReadonlyMap<string, Table>;
  /** It drops a file by name. */
  isDeliberate: boolean;
}

/**
 * Warns of invoices that the run before had and this one lacks. A date's new run withdraws the breaks of the rows that
 * it lacks, so one that would take away a disputed invoice by oversight is refused.
 */
export async function leftOutInvoices(db: Db, queues: Queues, run: NewRun): Promise<string[]> {
  const { plan, date, tables, isDeliberate } = run;
  const before = queues.rows.findLast((row) => row.date <= date)?.date;
  if (!isNetted(plan) || before === undefined) return [];
  const { plan: earlier, result, summary } = await loadRun(db, runOfDay(db, plan.name, before) ?? 0);
  if (!isNetted(earlier)) return [];
  const [billed, dealt] = [plan.matchers[0].source, plan.master].map(({ name }) => monthsOf(plan, tables.get(name)));
  const had = monthsOf(earlier, result.tables.get(earlier.matchers[0].source.name));
  const replaces = before === date;
  const lacking = [...had].filter((month) => !billed.has(month) && (replaces || dealt.has(month)));
  if (lacking.length === 0) return [];
  const disputed = new Set(replaces && !isDeliberate ? disputedMonths(plan, queues) : []);
  const atStake = lacking.filter((month) => disputed.has(month));
  if (atStake.length > 0) {
    refuse({
      code: 'checkout.leftOut',
      cause: `This run would replace run ${summary.run}, and lacks an invoice that is in dispute: ${someOf(atStake)}.`,
      remedy: ADVICE.keepInvoices,
    });
  }
  return [
    `Run ${summary.run} had invoices that this run lacks, so their deals count as not invoiced: ${someOf(lacking)}. Give each run all of the month's invoices so far.`,
  ];
}
