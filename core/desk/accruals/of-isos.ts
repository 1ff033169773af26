import { dayOfIso, isoDate } from '../../base/values/days.ts';
import { latestByDay } from '../../recon/calculated/by-day.ts';
import { listCalculations, loadCalculation } from '../../recon/calculated/store.ts';
import { staleCalculationWarning } from '../../recon/stale-runs.ts';
import type { Db } from '../../store/workspace.ts';
import { entryRecency, gatheredBy, PJM, sumOrGap, type AccrualFigure } from './figures.ts';
import { figuresOfRuns, itemFields, itemReader, missingRowDoubts, type SourceFigures } from './of-runs.ts';

const UNNAMED = 'Unnamed ISO';
const PJM_ITEM = /^[12]\d{3}$/;

async function figuresOfCalculations(db: Db, days: readonly number[]): Promise<AccrualFigure[]> {
  const entries = new Map(
    db
      .prepare<[], [number, number]>(
        `SELECT id, entry FROM calculations WHERE recipe -> '$.bundle.model.calculation.netting' IS NULL`,
      )
      .raw()
      .all(),
  );
  if (entries.size === 0) return [];
  const rows = (await latestByDay(db, isoDate(days[0]), isoDate(days[days.length - 1])))
    .filter(({ calculation }) => entries.has(calculation))
    .map((row) => ({
      ...row,
      item: itemFields(Object.keys(row.keys))
        .map((field) => row.keys[field])
        .join(' '),
    }));
  const used = new Map(rows.map(({ calculation, keys }) => [calculation, keys]));
  const about = new Map<number, Pick<AccrualFigure, 'doubts' | 'scope'>>();
  for (const { calculation, warnings, files } of listCalculations(db)) {
    const keys = used.get(calculation);
    if (!keys) continue;
    const { daily } = await loadCalculation(db, calculation);
    const itemOf = itemReader(daily, Object.keys(keys));
    about.set(calculation, {
      doubts: [
        ...missingRowDoubts(`calculation ${calculation}`, warnings),
        ...staleCalculationWarning(db, calculation),
      ],
      scope: { items: new Set(Array.from({ length: daily.rowCount }, (_, row) => itemOf(row))), files },
    });
  }
  return gatheredBy(rows, ({ calculation, item, day }) => [calculation, item, day]).map((own) => {
    const [{ calculation, iso, item, day }] = own;
    return {
      party: iso?.toUpperCase(),
      item,
      days: [dayOfIso(day)],
      basis: 'calculated',
      amount: sumOrGap(own.map(({ amount }) => amount)),
      source: `calculation ${calculation}`,
      recency: entryRecency(entries.get(calculation) ?? 0),
      ...about.get(calculation),
    };
  });
}

/** A plain table names no ISO, but its items do. Under another name its charges would count a second time. */
function likelyParty(own: readonly AccrualFigure[], all: readonly AccrualFigure[]): string {
  const items = new Set(own.map(({ item }) => item));
  const known = all.find(({ party, item }) => party !== undefined && items.has(item));
  return known?.party ?? (own.every(({ item }) => PJM_ITEM.test(item)) ? PJM : UNNAMED);
}

/** Every figure that runs and stored calculations have for an ISO's days. */
export async function figuresOfIsos(db: Db, days: readonly number[]): Promise<SourceFigures> {
  const runs = await figuresOfRuns(db, days);
  const all = [...runs.figures, ...(await figuresOfCalculations(db, days))];
  const unnamed = all.filter(({ party }) => party === undefined);
  const guesses = new Map(
    gatheredBy(unnamed, ({ source }) => [source]).map((own) => [own[0].source, likelyParty(own, all)]),
  );
  const doubts = gatheredBy([...guesses], ([, party]) => [party]).map((own) => {
    const [sources, party] = [own.map(([source]) => source).join(', '), own[0][1]];
    return party === UNNAMED
      ? `No ISO is named in ${sources}, so those items are listed under "${UNNAMED}". Check that no other line has the same charges.`
      : `No ISO is named in ${sources}. By its charge codes, it is taken to be ${party}.`;
  });
  return {
    figures: all.map((one) => ({ ...one, party: one.party ?? guesses.get(one.source) })),
    warnings: [...runs.warnings, ...doubts],
  };
}
