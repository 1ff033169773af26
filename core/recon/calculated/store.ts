import { hash } from 'node:crypto';
import { ADVICE, refuse } from '../../base/problem.ts';
import type { Table } from '../../base/tables/table.ts';
import type { Grain } from '../../engine/grain/schema.ts';
import type { Change } from '../../store/audit.ts';
import { record } from '../../store/codec.ts';
import { packKind } from '../../store/pack-kind.ts';
import { loadPack, savePack, type Pack } from '../../store/packs.ts';
import { table } from '../../store/table-codecs.ts';
import type { Db } from '../../store/workspace.ts';
import type { Outcome, Recipe } from '../runs/run.ts';

/** Both have the master's fields. */
export interface CalculatedTables {
  /** At the grain that was asked for. */
  rows: Table;
  /** By day. If the model rounds by month, a day's amount keeps its fractions of a cent. */
  daily: Table;
}

export const CALCULATION_PACK = packKind<CalculatedTables>({
  kind: 'calculation',
  version: 1,
  codec: record<CalculatedTables>({ rows: ['rows', table], daily: ['daily', table] }),
});

export interface CalculationOutcome extends Pick<Outcome, 'modelVersion' | 'files' | 'warnings'> {
  model: string;
  /** The first and last day calculated. */
  from: string;
  to: string;
  by: Grain;
  rows: number;
  /** Null if there is a gap. */
  total: string | null;
  /** How many of the rows' amounts are blank. */
  gaps: number;
}

export interface CalculationSummary extends CalculationOutcome {
  /** Null if it was not stored. */
  calculation: number | null;
}

export type CalculationRecipe = Omit<Recipe, 'onlyThatDay'>;

export interface CalculationRow {
  id: number;
  pack: number;
  entry: number;
  outcome: string;
  recipe: string;
}

/** A calculation's audit entry. Its hashes bind the row and the result to the chain. */
export function calculationDetail(
  { id, outcome, recipe }: Omit<CalculationRow, 'pack' | 'entry'>,
  result: string,
): object {
  const { model, from, to, total } = JSON.parse(outcome) as CalculationOutcome;
  const hashes = { outcome: hash('sha256', outcome), recipe: hash('sha256', recipe), result };
  return { calculation: id, model, from, to, total, ...hashes };
}

export function saveCalculation(
  { db, log }: Change,
  made: CalculationOutcome,
  from: CalculationRecipe,
  pack: Pack,
): number {
  const id = db.prepare<[], number>('SELECT coalesce(max(id), 0) + 1 FROM calculations').pluck().get() ?? 1;
  const [outcome, recipe] = [JSON.stringify(made), JSON.stringify(from)];
  const entry = log('calculation', calculationDetail({ id, outcome, recipe }, pack.sha256));
  db.prepare('INSERT INTO calculations VALUES (?, ?, ?, ?, ?)').run(id, savePack(db, pack), entry, outcome, recipe);
  return id;
}

const summaryOf = ({
  id,
  outcome,
}: Pick<CalculationRow, 'id' | 'outcome'>): CalculationSummary & { calculation: number } => ({
  calculation: id,
  ...(JSON.parse(outcome) as CalculationOutcome),
});

/** Newest first. */
export const listCalculations = (db: Db): ReturnType<typeof summaryOf>[] =>
  db.prepare<[], CalculationRow>('SELECT id, outcome FROM calculations ORDER BY id DESC').all().map(summaryOf);

export interface StoredCalculation extends CalculatedTables {
  summary: CalculationSummary;
  recipe: CalculationRecipe;
}

const rowOf = (db: Db, id: number): CalculationRow =>
  db.prepare<[number], CalculationRow>('SELECT * FROM calculations WHERE id = ?').get(id) ??
  refuse({ code: 'calculation.unknown', cause: `There is no calculation ${id}.`, remedy: ADVICE.calculations });

export const recipeOfCalculation = (db: Db, id: number): CalculationRecipe =>
  JSON.parse(rowOf(db, id).recipe) as CalculationRecipe;

export async function loadCalculation(db: Db, id: number): Promise<StoredCalculation> {
  const row = rowOf(db, id);
  const tables = await CALCULATION_PACK.unpack(loadPack(db, row.pack));
  return { summary: summaryOf(row), recipe: JSON.parse(row.recipe) as CalculationRecipe, ...tables };
}
