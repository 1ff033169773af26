import { AGE_BANDS, breakGridOf } from '../../recon/review/grid/grid.ts';
import { groupsOf, tallyOf, type Group } from '../../recon/review/groups.ts';
import { signOffs, type SignOff } from '../../recon/breaks/sign-offs.ts';
import { isOutstanding } from '../../recon/breaks/standing.ts';
import { worklistOf, type Worklist } from '../../recon/queue/worklist.ts';
import type { RunSummary } from '../../recon/runs/run.ts';
import { listRuns } from '../../recon/runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import { gathered, indexesWhere } from '../../base/tables/arrays.ts';
import type { Tally } from '../../base/values/display.ts';

/** The run that counts for one date, in brief. */
export interface DayReport extends Pick<RunSummary, 'run' | 'date' | 'alert'> {
  rates: { name: string; breakRate: string }[];
  signOff?: SignOff;
}

export interface PartyAlert extends Group {
  /** How many of its breaks the latest date's runs found or changed. With none, the alert is a repeat. */
  news: number;
}

export interface Overview {
  days: DayReport[];
  outstanding: Tally;
  ageing: (Tally & { band: string })[];
  alerts: PartyAlert[];
  partyCount: number;
  causes: Group[];
}

const MOST_CAUSES = 8;

/** The log's entry for the last run before a date's first. Whatever a later run changed is that date's news. */
const lastEntryBefore = (db: Db, model: string, date: string): number =>
  db
    .prepare<[{ model: string; date: string }], number | null>(
      `SELECT max(entry) FROM runs WHERE model = :model AND what_if = 0
       AND id < (SELECT min(id) FROM runs WHERE model = :model AND what_if = 0 AND date = :date)`,
    )
    .pluck()
    .get({ model, date }) ?? 0;

function alertsOf(list: Worklist, lines: Int32Array, since: number): Pick<Overview, 'alerts' | 'partyCount'> {
  const { order } = breakGridOf(list);
  const { groups, all } = groupsOf(list, lines, ['counterparty']);
  const fresh = lines.filter((line) => list.breaks.changed[order[line]] >= since);
  const news = new Map(
    groupsOf(list, fresh, ['counterparty'], Infinity).groups.map(({ values, count }) => [values[0], count]),
  );
  return { alerts: groups.map((group) => ({ ...group, news: news.get(group.values[0]) ?? 0 })), partyCount: all };
}

/** A model's days, and its queue as it stands now. */
export async function overviewOf(db: Db, model: string): Promise<Overview> {
  const signed = signOffs(db).filter((one) => one.model === model);
  const counting = listRuns(db, model).filter(({ whatIf }) => !whatIf);
  const days = Array.from(Map.groupBy(counting, ({ date }) => date).values(), ([{ run, date, alert, matchers }]) => ({
    run,
    date,
    alert,
    rates: matchers.map(({ name, breakRate }) => ({ name, breakRate })),
    signOff: signed.find((one) => one.date === date),
  })).sort((a, b) => a.date.localeCompare(b.date));
  const list = await worklistOf(db, model);
  const { order } = breakGridOf(list);
  const lines = indexesWhere(order.length, (line) => isOutstanding(list.state[order[line]]));
  const bands = groupsOf(list, lines, ['band']).groups;
  const explained = groupsOf(list, lines, ['cause', 'evidence', 'unexplained']).groups.filter(
    ({ values }) => values[0] !== '',
  );
  return {
    days,
    outstanding: tallyOf([{ list, breaks: gathered(order, lines) }]),
    ageing: Array.from(AGE_BANDS.keys(), (band) => ({
      count: 0,
      net: '0.00',
      gross: '0.00',
      unknown: 0,
      ...bands.find(({ values }) => values[0] === band),
      band,
    })),
    ...alertsOf(list, lines, lastEntryBefore(db, model, days.at(-1)?.date ?? '')),
    causes: explained.slice(0, MOST_CAUSES),
  };
}
