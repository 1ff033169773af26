import { Cache } from '../../base/cache.ts';
import { oncePer } from '../../base/once.ts';
import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { monthEnd, monthStart } from '../../engine/grain/lines.ts';
import { planOfRecipe } from '../../recon/calculated/output.ts';
import { loadCalculation } from '../../recon/calculated/store.ts';
import { isNetted } from '../../recon/netting/deals.ts';
import { netsOf, type Net } from '../../recon/netting/nets.ts';
import { environmentOf } from '../../recon/runs/environment.ts';
import { loadSources, storedInputs } from '../../recon/runs/sources.ts';
import { loadRun } from '../../recon/runs/store.ts';
import type { Db } from '../../store/workspace.ts';

/** A stored run or calculation of a model that nets. */
export interface NettingRecord {
  kind: 'run' | 'calculation';
  id: number;
}

export interface ListedRecord extends NettingRecord {
  model: string;
  /** A run's business date. */
  date: string | null;
  /** The desk's name, if the model has it. */
  desk: string | null;
  /** The first and last day calculated. */
  from: string;
  to: string;
}

const NETTING = `recipe -> '$.bundle.model.calculation.netting'`;

/** The runs that count, latest business date first; then the calculations by month, newest first. */
export const nettingRecords = (db: Db): ListedRecord[] =>
  [
    `SELECT 'run' AS kind, id, model, date, ${NETTING} ->> 'from' AS desk,
       outcome ->> '$.calculated.from' AS "from", outcome ->> '$.calculated.to' AS "to"
     FROM runs WHERE id IN (SELECT max(id) FROM runs WHERE what_if = 0 GROUP BY model, date)
       AND "from" IS NOT NULL AND ${NETTING} IS NOT NULL ORDER BY date DESC, id DESC`,
    `SELECT 'calculation' AS kind, id, outcome ->> 'model' AS model, NULL AS date, ${NETTING} ->> 'from' AS desk,
       outcome ->> 'from' AS "from", outcome ->> 'to' AS "to"
     FROM calculations WHERE outcome ->> 'by' = 'month' AND ${NETTING} IS NOT NULL ORDER BY id DESC`,
  ].flatMap((sql) => db.prepare<[], ListedRecord>(sql).all());

/** Calculations of deals by day or hour. They have no nets. */
export const finerCalculations = (db: Db) =>
  db
    .prepare<[], { id: number; entry: number; from: string; to: string }>(
      `SELECT id, entry, outcome ->> 'from' AS "from", outcome ->> 'to' AS "to"
       FROM calculations WHERE outcome ->> 'by' <> 'month' AND ${NETTING} IS NOT NULL ORDER BY id`,
    )
    .all();

/** As `2026-11`. */
export function monthsIn({ from, to }: Pick<ListedRecord, 'from' | 'to'>): string[] {
  const months: string[] = [];
  for (let day = monthStart(dayOfIso(from)); day <= dayOfIso(to); day = monthEnd(day) + 1)
    months.push(isoDate(day).slice(0, 7));
  return months;
}

async function readNets(db: Db, { kind, id }: NettingRecord): Promise<Net[]> {
  if (kind === 'run') {
    const { plan, result, recipe } = await loadRun(db, id);
    const ground = { tables: result.tables, result: result.matchers[0], period: recipe.period };
    return isNetted(plan) ? netsOf({ plan, ...ground }) : [];
  }
  const { recipe, rows } = await loadCalculation(db, id);
  const plan = planOfRecipe(recipe);
  const environment = environmentOf(db, plan, recipe.pins?.entry ?? 0);
  const { tables } = await loadSources({ ...plan, matchers: [] }, storedInputs(db, recipe.inputs), environment);
  return isNetted(plan) ? netsOf({ plan, tables: tables.set(plan.master.name, rows), period: recipe.period }) : [];
}

const RECORDS_KEPT = 40;
const kept = oncePer<Db, Cache<Promise<Net[]>>>(() => new Cache(RECORDS_KEPT));

export async function netsIn(db: Db, record: NettingRecord, month: string): Promise<Net[]> {
  const nets = await kept(db).get({ key: `${record.kind} ${record.id}` }, () => readNets(db, record));
  return nets.filter((net) => net.month.startsWith(month));
}
