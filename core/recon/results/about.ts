import { recipeOf, runOfDay, runSummary, type StoredRun } from '../runs/store.ts';
import type { Db } from '../../store/workspace.ts';
import type { Origin } from '../../base/tables/table.ts';

export interface ReadFile extends Origin {
  source: string;
  rows: number;
  /** What the user said of it, such as its encoding. */
  options: object;
}

/** Every file of a run, or member of one, and how it was read. */
export function filesRead({ result, recipe }: StoredRun): ReadFile[] {
  return [...result.tables].flatMap(([source, { origins, originOf }]) => {
    const rows = new Int32Array(origins.length);
    for (let row = 0; row < originOf.length; row++) rows[originOf[row]]++;
    return origins.map((origin, at) => {
      const input = recipe.inputs.find((one) => one.source === source && one.sha256 === origin.sha256);
      return { ...origin, source, rows: rows[at], options: input?.options ?? {} };
    });
  });
}

/** Whether running the date again with its stored files would read just the files of this run. */
export function hasFilesOfDay(db: Db, run: number): boolean {
  const { model, date } = runSummary(db, run);
  const counting = runOfDay(db, model, date);
  const filesOf = (one: number): string => JSON.stringify(recipeOf(db, one).inputs);
  return counting !== null && filesOf(counting) === filesOf(run);
}
