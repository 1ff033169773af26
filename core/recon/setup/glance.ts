import type { ReadOptions } from '../../read/fields/field.ts';
import type { SourceFile } from '../../base/files/source-file.ts';
import type { RawTable } from '../../read/rows/raw-table.ts';
import { readTables } from '../../read/open/read.ts';
import { Refusal, type Problem } from '../../base/problem.ts';

/** Some work's result, or why it was refused: for a screen that shows the rest all the same. */
export async function orProblem<T>(work: () => T | Promise<T>): Promise<{ value?: T; problem?: Problem }> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.problem };
    throw error;
  }
}

/** The first rows of each table in a file, with every column as text. */
export const glanceAt = (file: SourceFile, options: ReadOptions): Promise<RawTable[]> =>
  readTables(file, { ...options, layouts: [], glance: true, allSheets: true });

/** The options that are set. */
export const given = <T extends object>(options: T): Partial<T> =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Partial<T>;
